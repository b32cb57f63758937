package dev.unknot.dialect;

import java.sql.Connection;
import java.sql.SQLException;

/** Makes one transaction of several statements, on a connection that is in autocommit mode. */
public final class OwnTransaction implements Writes.Hold {
  private final Connection raw;

  public OwnTransaction(Connection raw) throws SQLException {
    this.raw = raw;
    raw.setAutoCommit(false);
  }

  @Override
  public void keep() throws SQLException {
    raw.commit();
    raw.setAutoCommit(true);
  }

  @Override
  public void undo() throws SQLException {
    // Going back to autocommit mode would commit, so it must not follow a rollback that failed.
    raw.rollback();
    raw.setAutoCommit(true);
  }
}
