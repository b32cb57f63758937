package dev.unknot.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.ConnectionEvent;
import javax.sql.ConnectionEventListener;
import javax.sql.StatementEvent;
import javax.sql.StatementEventListener;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;

/** Wraps the handles of an XA connection. Its events name the wrapper, which is what pools hold. */
final class ProxyXAConnection implements XAConnection {
  private final XAConnection raw;
  private final SourceConnections connections;
  private final List<ConnectionRelay> connectionRelays = new CopyOnWriteArrayList<>();
  private final List<StatementRelay> statementRelays = new CopyOnWriteArrayList<>();

  ProxyXAConnection(XAConnection raw, SourceConnections connections) {
    this.raw = raw;
    this.connections = connections;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return connections.wrap(raw.getConnection());
  }

  @Override
  public XAResource getXAResource() throws SQLException {
    return raw.getXAResource();
  }

  @Override
  public void close() throws SQLException {
    raw.close();
  }

  @Override
  public void addConnectionEventListener(ConnectionEventListener listener) {
    ConnectionRelay relay = new ConnectionRelay(this, listener);
    raw.addConnectionEventListener(relay);
    connectionRelays.add(relay);
  }

  @Override
  public void removeConnectionEventListener(ConnectionEventListener listener) {
    for (ConnectionRelay relay : connectionRelays) {
      if (relay.listener.equals(listener) && connectionRelays.remove(relay)) {
        raw.removeConnectionEventListener(relay);
        return;
      }
    }
  }

  @Override
  public void addStatementEventListener(StatementEventListener listener) {
    StatementRelay relay = new StatementRelay(this, listener);
    raw.addStatementEventListener(relay);
    statementRelays.add(relay);
  }

  @Override
  public void removeStatementEventListener(StatementEventListener listener) {
    for (StatementRelay relay : statementRelays) {
      if (relay.listener.equals(listener) && statementRelays.remove(relay)) {
        raw.removeStatementEventListener(relay);
        return;
      }
    }
  }

  private record ConnectionRelay(XAConnection source, ConnectionEventListener listener)
      implements ConnectionEventListener {
    @Override
    public void connectionClosed(ConnectionEvent event) {
      listener.connectionClosed(new ConnectionEvent(source, event.getSQLException()));
    }

    @Override
    public void connectionErrorOccurred(ConnectionEvent event) {
      listener.connectionErrorOccurred(new ConnectionEvent(source, event.getSQLException()));
    }
  }

  private record StatementRelay(XAConnection source, StatementEventListener listener)
      implements StatementEventListener {
    @Override
    public void statementClosed(StatementEvent event) {
      listener.statementClosed(relayed(event));
    }

    @Override
    public void statementErrorOccurred(StatementEvent event) {
      listener.statementErrorOccurred(relayed(event));
    }

    private StatementEvent relayed(StatementEvent event) {
      return new StatementEvent(source, event.getStatement(), event.getSQLException());
    }
  }
}
