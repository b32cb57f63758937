package dev.unknot.serve.postgres.lent;

import dev.unknot.serve.postgres.wire.Column;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How the last statement of a text is run if its rows may go to the client.
 *
 * @param formats those of the result, as in a Bind
 * @param limit on its rows, or 0
 * @param undescribed the client's own text, if that is to be described in the same round trip
 * @param described told its columns
 */
public record Delivery(
    List<Integer> formats,
    int limit,
    @Nullable String undescribed,
    Consumer<List<Column>> described) {}
