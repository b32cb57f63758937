package dev.unknot.run.describe;

import dev.unknot.dialect.DriverKind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;

/**
 * The labels of a statement that change with its values, since the driver pastes those into the
 * text.
 *
 * @param sql the statement, limited to no rows
 * @param markers those that are left in it
 * @param form the rewrite's columns
 */
public record PastedLabels(String sql, List<Integer> markers, Description form) {

  /** The overlay for the values that the subject binds, at the cost of one round trip. */
  public Overlay overlay(Connection raw, Describer.Subject subject) throws SQLException {
    try (PreparedStatement statement = raw.prepareStatement(sql)) {
      subject.bindTo(statement);
      subject.watch(statement);
      Description original =
          Description.read(statement.executeQuery().getMetaData(), DriverKind.of(raw));
      return new Overlay(original, form, true, true);
    }
  }
}
