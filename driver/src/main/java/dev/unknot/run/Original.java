package dev.unknot.run;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Runs the statement as it was written. */
@FunctionalInterface
public interface Original {
  /** Its rows; null if it has none to give. */
  @Nullable ResultSet run() throws SQLException;
}
