package dev.unknot.check.shadow;

import dev.unknot.run.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * An execution that waits to be compared.
 *
 * @param millis how long the application waited for its result
 */
record Sample(
    Execution execution,
    double millis,
    Place place,
    SideDoor door,
    Settings settings,
    @Nullable Capture capture) {

  /** What the application has set through JDBC; null for what it has left alone. */
  record Place(@Nullable String catalog, @Nullable String schema) {}
}
