package dev.unknot.compare.input;

import dev.unknot.check.answer.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement from a user's file.
 *
 * @param source the file and line
 * @param values for its markers; null if none are given
 */
public record Entry(String name, String source, String sql, @Nullable List<Value> values) {}
