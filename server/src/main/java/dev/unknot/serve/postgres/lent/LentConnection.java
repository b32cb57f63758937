package dev.unknot.serve.postgres.lent;

import dev.unknot.dialect.postgres.LikePgjdbc;
import dev.unknot.serve.postgres.relay.Link;
import dev.unknot.serve.postgres.wire.Bind;
import dev.unknot.serve.postgres.wire.Column;
import dev.unknot.serve.postgres.wire.Message;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGStatement;
import org.postgresql.core.TransactionState;
import org.postgresql.jdbc.AutoSave;

/**
 * The session as a connection in autocommit mode, on which the client may have sent a BEGIN. It
 * uses names of its own, and so leaves the client's unnamed statement and portal alone.
 */
public final class LentConnection implements LikePgjdbc {
  private static final String NAME = "unknot";

  /** Planning a shorter statement costs too little to keep it. */
  private static final int WORTH_KEEPING = 200;

  private static final int MOST_KEPT = 32;

  private final Link link;
  private final int process;
  private final long spoolSize;

  /** By text. A statement keeps its name, whether or not the session has it just now. */
  private final Map<String, String> names = new HashMap<>();

  private final Set<String> prepared = new HashSet<>();
  private final List<Result> open = new ArrayList<>();
  private int statementsDropped;

  /** The types of a statement's parameters, and its columns. */
  public record Described(List<Integer> parameterTypes, List<Column> columns) {}

  /**
   * The session of a link.
   *
   * @param process the number that the client was greeted with
   * @param spoolSize the most bytes that one result may have
   */
  public LentConnection(Link link, int process, long spoolSize) {
    this.link = link;
    this.process = process;
    this.spoolSize = spoolSize;
  }

  public Connection jdbc() {
    return Facade.of(this, Connection.class, LikePgjdbc.class);
  }

  /** Sends messages whose replies are of no use. False if an error of the client's came first. */
  public boolean run(Message... messages) throws SQLException {
    Trip trip = new Trip(link, spoolSize);
    trip.messages.addAll(List.of(messages));
    return trip.run();
  }

  /** Describes the statement of a Bind; null if an error of the client's came first. */
  public @Nullable Described describe(Bind bind) throws SQLException {
    Trip trip = new Trip(link, spoolSize);
    if (bind.portal().isEmpty()) {
      trip.messages.add(Message.naming('C', 'P', ""));
    }
    trip.messages.add(Message.naming('D', 'S', bind.statement()));
    return trip.run() ? new Described(trip.parameterTypes(), trip.results.get(0).columns()) : null;
  }

  /** Leaves a result to the caller, to outlast {@link #release}. */
  public void handOver(Result result) {
    open.remove(result);
  }

  /** Frees the results that the engine has left open. */
  public void release() throws IOException {
    for (Result result : open) {
      result.close();
    }
    open.clear();
  }

  /** A statement for a text whose rows may go to the client. */
  public Statement twin(@Nullable String prepared, Delivery delivery) {
    return statement(prepared, delivery);
  }

  public Statement createStatement() {
    return statement(null, null);
  }

  public PreparedStatement prepareStatement(String sql) {
    return statement(sql, null);
  }

  private PreparedStatement statement(@Nullable String sql, @Nullable Delivery delivery) {
    return Facade.of(
        new LentStatement(this, sql, delivery), PreparedStatement.class, PGStatement.class);
  }

  /** Runs statements in one round trip, and gives a result for each. */
  List<Result> execute(List<Texts.Numbered> statements, boolean keeps, @Nullable Delivery delivery)
      throws SQLException {
    if (statementsDropped != link.state().statementsDropped()) {
      statementsDropped = link.state().statementsDropped();
      prepared.clear();
    }
    Trip trip = new Trip(link, spoolSize);
    int last = statements.size() - 1;
    for (Texts.Numbered statement : statements.subList(0, last)) {
      add(trip, statement, keeps, List.of(), 0);
    }
    String undescribed = delivery == null ? null : delivery.undescribed();
    if (undescribed != null) {
      // As the unnamed statement, which a simple query drops, as it does the unnamed portal.
      trip.messages.add(parse("", undescribed, List.of()));
      trip.messages.add(Message.naming('D', 'S', ""));
      trip.messages.add(Message.naming('C', 'S', ""));
      trip.messages.add(Message.naming('C', 'P', ""));
    }
    add(
        trip,
        statements.get(last),
        keeps,
        delivery == null ? List.of() : delivery.formats(),
        delivery == null ? 0 : delivery.limit());
    trip.messages.add(Message.naming('C', 'P', NAME));
    trip.messages.add(Message.naming('C', 'S', NAME));
    try {
      trip.run();
    } catch (SQLException e) {
      prepared.clear();
      throw e;
    } finally {
      open.addAll(trip.results);
    }
    if (delivery != null && undescribed != null) {
      delivery.described().accept(trip.results.remove(last).columns());
    }
    return trip.results;
  }

  private void add(
      Trip trip, Texts.Numbered statement, boolean keeps, List<Integer> resultFormats, int limit) {
    String sql = statement.sql();
    if (keeps && sql.length() >= WORTH_KEEPING && names.size() < MOST_KEPT) {
      names.putIfAbsent(sql, NAME + " " + names.size());
    }
    String name = keeps ? names.getOrDefault(sql, NAME) : NAME;
    // A failure may have left either of them behind.
    trip.messages.add(Message.naming('C', 'P', NAME));
    if (name.equals(NAME) || prepared.add(name)) {
      trip.messages.add(Message.naming('C', 'S', name));
      trip.messages.add(parse(name, sql, statement.arguments()));
    }
    List<Integer> formats = new ArrayList<>();
    List<byte @Nullable []> values = new ArrayList<>();
    for (Argument argument : statement.arguments()) {
      formats.add(argument.format);
      values.add(argument.bytes);
    }
    trip.messages.add(new Bind(NAME, name, formats, values, resultFormats).message());
    trip.messages.add(Message.naming('D', 'P', NAME));
    trip.messages.add(Message.of('E').name(NAME).int32(limit).build());
  }

  private static Message parse(String name, String sql, List<Argument> arguments) {
    Message.Builder parse = Message.of('P').name(name).text(sql).int16(arguments.size());
    arguments.forEach(argument -> parse.int32(argument.type));
    return parse.build();
  }

  public boolean getAutoCommit() {
    return true;
  }

  public boolean isClosed() {
    return !link.isTracked();
  }

  public DatabaseMetaData getMetaData() {
    return Facade.of(this, DatabaseMetaData.class);
  }

  public String getDriverName() {
    return "PostgreSQL's protocol";
  }

  public String getDatabaseProductName() {
    return "PostgreSQL";
  }

  public String getDatabaseProductVersion() {
    return link.state().parameter("server_version");
  }

  @Override
  public TransactionState getTransactionState() {
    return switch (link.state().status()) {
      case 'I' -> TransactionState.IDLE;
      case 'T' -> TransactionState.OPEN;
      default -> TransactionState.FAILED;
    };
  }

  @Override
  public AutoSave getAutosave() {
    return AutoSave.NEVER;
  }

  @Override
  public boolean getForceBinary() {
    return false;
  }

  @Override
  public int getBackendPID() {
    return process;
  }

  @Override
  public int getPrepareThreshold() {
    return 1;
  }
}
