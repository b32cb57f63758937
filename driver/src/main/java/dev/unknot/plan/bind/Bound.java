package dev.unknot.plan.bind;

import dev.unknot.catalog.Name;
import dev.unknot.plan.Plan;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A statement's plan.
 *
 * @param labels the name of each output column, where the text gives it one
 * @param hazard why the plan may be written back but not rewritten; null if it may be
 * @param storage that of each output column; empty where temporary tables change no value
 * @param hasWith whether its text has a CTE, even one that the plan holds in its reader's place
 */
public record Bound(
    Plan plan,
    List<Optional<Name>> labels,
    @Nullable String hazard,
    List<Storage> storage,
    boolean hasWith) {}
