package dev.unknot.check.answer;

import java.sql.PreparedStatement;
import java.sql.SQLException;

/** What is bound to one marker. */
public interface Bound {
  void bind(PreparedStatement statement, int marker) throws SQLException;

  /** The value as a literal would spell it, without quotes. */
  String text();
}
