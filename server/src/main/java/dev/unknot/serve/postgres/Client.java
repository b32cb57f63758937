package dev.unknot.serve.postgres;

import dev.unknot.run.Activity;
import dev.unknot.run.Runner;
import dev.unknot.serve.postgres.lent.LentConnection;
import dev.unknot.serve.postgres.query.Requests;
import dev.unknot.serve.postgres.relay.Link;
import dev.unknot.serve.postgres.relay.SessionState;
import dev.unknot.serve.postgres.wire.Fields;
import dev.unknot.serve.postgres.wire.Inlet;
import dev.unknot.serve.postgres.wire.Message;
import dev.unknot.serve.postgres.wire.Refusal;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.BufferUnderflowException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One connection to the port, from its first byte until both of its sockets are closed. */
final class Client implements Closeable {
  private static final Logger LOG = Logger.getLogger(Client.class.getName());
  private static final int TLS_HANDSHAKE = 0x16;
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private final PostgresPort port;
  private final Socket accepted;
  private final Socket outgoing = new Socket();
  private Socket speaking;
  private volatile @Nullable Link link;
  private volatile byte[] key = {};

  Client(PostgresPort port, Socket accepted) {
    this.port = port;
    this.accepted = accepted;
    this.speaking = accepted;
  }

  /** Returns when the connection has ended. */
  void serve() {
    Future<?> loginLimit = Alarms.close(this, port.config.loginTime());
    try {
      accepted.setTcpNoDelay(true);
      accepted.setKeepAlive(true);
      Startup startup = greet();
      if (startup.code == Startup.CANCEL) {
        port.cancel(startup.key());
      } else if (port.tls != null && !(speaking instanceof SSLSocket)) {
        throw new Refusal("28000", "this server requires TLS; connect with sslmode=require");
      } else {
        admit(startup, loginLimit);
      }
    } catch (Refusal refusal) {
      refuse(refusal);
    } catch (BufferUnderflowException e) {
      refuse(new Refusal("08P01", "invalid message format"));
    } catch (IOException | SQLException e) {
      LOG.log(Level.FINE, "A connection has ended", e);
    } finally {
      loginLimit.cancel(false);
      close();
    }
  }

  /** Passes a cancel request on, if it is for this client's session. */
  void cancel(byte[] given) {
    Link linked = link;
    if (linked != null && java.security.MessageDigest.isEqual(key, given)) {
      linked.cancel();
    }
  }

  /** Whether closing it now would cut a statement or a transaction short. */
  boolean isBusy() {
    Link linked = link;
    return linked != null && linked.isBusy();
  }

  /** Ends the connection with an error, or without if the client does not read. */
  void refuse(Refusal refusal) {
    Future<?> limit = Alarms.close(this, LAST_WORDS);
    try {
      Link linked = link;
      if (linked == null) {
        refusal.response().writeTo(speaking.getOutputStream());
      } else {
        linked.reply(refusal.response()::writeTo);
      }
    } catch (IOException ignored) {
      // It has gone.
    }
    limit.cancel(false);
    close();
  }

  /** Closes what is beneath TLS, which never waits. */
  @Override
  public void close() {
    IOUtils.closeQuietly(accepted, outgoing);
  }

  /** Settles the encryption, and gives the packet that follows. */
  private Startup greet() throws IOException {
    java.io.PushbackInputStream in = new java.io.PushbackInputStream(accepted.getInputStream());
    int first = in.read();
    if (first < 0) {
      throw new EOFException();
    } else if (first == TLS_HANDSHAKE && port.tls != null) {
      return secure(port.tls, new byte[] {TLS_HANDSHAKE});
    }
    in.unread(first);
    Startup startup = Startup.read(in);
    for (int asked = 0;
        asked < 2 && (startup.code == Startup.TLS || startup.code == Startup.GSS);
        asked++) {
      if (startup.code == Startup.TLS && port.tls != null) {
        accepted.getOutputStream().write('S');
        return secure(port.tls, new byte[0]);
      }
      accepted.getOutputStream().write('N');
      startup = Startup.read(in);
    }
    return startup;
  }

  private Startup secure(SSLSocketFactory tls, byte[] consumed) throws IOException {
    SSLSocket secure =
        (SSLSocket) tls.createSocket(accepted, new ByteArrayInputStream(consumed), true);
    SSLParameters parameters = secure.getSSLParameters();
    parameters.setApplicationProtocols(new String[] {"postgresql"});
    secure.setSSLParameters(parameters);
    speaking = secure;
    return Startup.read(secure.getInputStream());
  }

  private void admit(Startup startup, Future<?> loginLimit) throws IOException, SQLException {
    Map<String, String> parameters = startup.parameters();
    String user = parameters.getOrDefault("user", "");
    String asked = parameters.getOrDefault("database", "");
    Upstream upstream = port.upstream(asked.isEmpty() ? user : asked);
    if (parameters.containsKey("replication")
        && !Set.of("false", "off", "no", "0").contains(parameters.get("replication"))) {
      throw new Refusal("0A000", "replication connections must go to the database itself");
    } else if (!port.sessions.tryAcquire()) {
      throw new Refusal("53300", "sorry, too many clients already (limit.pg-connections)");
    }
    try {
      Socket toDatabase = upstream.connect(outgoing);
      OutputStream clientOut = new BufferedOutputStream(speaking.getOutputStream(), Peer.BUFFER);
      OutputStream databaseOut =
          new BufferedOutputStream(toDatabase.getOutputStream(), Peer.BUFFER);
      Peer client = peer(speaking, clientOut, port.config.messageSize(), databaseOut);
      Peer database = peer(toDatabase, databaseOut, Integer.MAX_VALUE, clientOut);
      databaseOut.write(startup.bytes());
      databaseOut.flush();
      SessionState state = new SessionState();
      Login login = new Login(client, database, isLocal());
      if (login.run(state)) {
        loginLimit.cancel(false);
        key = login.key();
        Link linked =
            new Link(
                state,
                clientOut,
                databaseOut,
                () -> upstream.cancel(key),
                () -> closeIfGone(client));
        link = linked;
        Alarms.daemon("unknot-pg-replies", () -> relayReplies(linked, database)).start();
        Activity activity = new Activity(port.memory);
        if (parameters.containsKey("options") || parameters.containsKey("search_path")) {
          activity.changedSession();
        }
        LentConnection session =
            new LentConnection(linked, new Fields(key).int32(), port.spoolSize);
        // Plans hold a user's rights, so only the sessions of one user share them.
        String owner = upstream.name + " as " + user;
        Runner.Opened opened =
            Runner.open(session.jdbc(), owner, upstream.settings, port.memory, activity);
        linked.reply(Message.ready('I')::writeTo);
        new Requests(client.in(), linked, session, activity, opened).relay();
      }
    } finally {
      port.sessions.release();
    }
  }

  private static Peer peer(Socket socket, OutputStream out, int longest, Flushable other)
      throws IOException {
    return new Peer(socket, new Inlet(socket.getInputStream(), Peer.BUFFER, longest, other), out);
  }

  /** The two addresses that PostgreSQL's own defaults take for this host. */
  private boolean isLocal() {
    InetAddress address = accepted.getInetAddress();
    return address.isLoopbackAddress()
        && (address instanceof java.net.Inet6Address
            || address.getHostAddress().equals("127.0.0.1"));
  }

  private void closeIfGone(Peer client) {
    try {
      accepted.setSoTimeout(1);
      try {
        if (client.in().endsSoon()) {
          close();
        }
      } finally {
        accepted.setSoTimeout(0);
      }
    } catch (SocketTimeoutException expected) {
      // It is waiting for its answer.
    } catch (IOException e) {
      close();
    }
  }

  private void relayReplies(Link linked, Peer database) {
    try {
      linked.relayReplies(database.in());
    } catch (Refusal refusal) {
      refuse(refusal);
    } catch (IOException e) {
      LOG.log(Level.FINE, "A session has ended", e);
    } finally {
      close();
    }
  }
}
