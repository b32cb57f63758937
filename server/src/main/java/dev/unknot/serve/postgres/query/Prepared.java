package dev.unknot.serve.postgres.query;

import dev.unknot.run.StatementText;
import dev.unknot.serve.postgres.lent.Texts;
import dev.unknot.serve.postgres.relay.Request;
import dev.unknot.serve.postgres.relay.SessionState;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A text of the client, and what it takes to execute it. As a request, it is the Parse of that
 * text.
 */
final class Prepared extends Request {
  /** These commit nothing that came before them, and leave the session in a transaction or fail. */
  private static final Pattern OPENS =
      Pattern.compile("(?i)\\s*+(BEGIN|START TRANSACTION|SAVEPOINT)\\b[\\w\\s,\"]*+;?\\s*+");

  /** Such a literal keeps the time at which its statement was parsed. */
  private static final Pattern PRESENT_TIME =
      Pattern.compile("(?i)['$][^'$]{0,20}\\b(now|today|tomorrow|yesterday)\\b");

  final String sql;
  final boolean opensTransaction;

  /** The text for the engine; null unless it is one query. */
  final Texts.@Nullable Marked query;

  final long template;
  private final SessionState session;

  /** The session's {@linkplain SessionState#reading reading}, once the database has parsed it. */
  private volatile @Nullable String parsedAs;

  private volatile boolean refused;

  /**
   * A text as it arrives.
   *
   * @param types those that the client has declared for its parameters
   */
  Prepared(String sql, List<Integer> types, SessionState session) {
    super('P');
    this.sql = sql;
    this.session = session;
    // A byte that is no UTF-8 would not come out as it went in.
    boolean isQuery = StatementText.isQuery(sql) && sql.indexOf(0xFFFD) < 0 && Texts.isSingle(sql);
    this.query = isQuery ? Texts.marked(sql) : null;
    this.opensTransaction = !isQuery && OPENS.matcher(sql).matches();
    // Other types can give a text another meaning. Lists of any length are still alike.
    long hash = query == null ? 0 : StatementText.template(query.sql());
    for (int i = 0; i < types.size(); i++) {
      boolean repeats = i > 0 && types.get(i).equals(types.get(i - 1));
      hash = repeats || types.get(i) == 0 ? hash : hash * 31 + types.get(i);
    }
    this.template = hash;
  }

  /** Whether its name, if any statement has it, belongs to another. */
  boolean isRefused() {
    return refused;
  }

  /** Whether the text, if it were sent now, would mean what the session has under its name. */
  boolean meansTheSame() {
    return session.reading().equals(parsedAs) && !PRESENT_TIME.matcher(sql).find();
  }

  @Override
  protected void answered(@Nullable String failure, long lastReady) {
    refused = failure != null;
    parsedAs = refused ? null : session.reading();
  }
}
