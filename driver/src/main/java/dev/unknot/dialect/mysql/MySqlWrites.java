package dev.unknot.dialect.mysql;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Queries;
import dev.unknot.dialect.Row;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.dialect.Version;
import dev.unknot.dialect.Writes;
import dev.unknot.run.settings.Target;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes to InnoDB, on MySQL and MariaDB. */
final class MySqlWrites implements Writes {
  private static final String TRIGGERS =
      """
      SELECT 1 FROM information_schema.TRIGGERS
      WHERE EVENT_OBJECT_SCHEMA = %s AND EVENT_OBJECT_TABLE = ? LIMIT 1
      """;

  private static final Pattern LOOKUP = Pattern.compile("const|.*ref.*|.*_subquery");
  private static final Pattern INNODB = Pattern.compile("\n\\) [^\n=]*ENGINE=InnoDB");

  /** A foreign key in SHOW CREATE TABLE that changes rows when their parent changes. */
  private static final Pattern CASCADE =
      Pattern.compile(" REFERENCES (.+?) \\(.*\\) ON .*(?:CASCADE|SET )");

  private final MySqlEngine engine;
  private final Queries queries;
  private final boolean mariaDb;
  private final boolean mariaDb10;

  MySqlWrites(MySqlEngine engine, Queries queries, Version version, boolean mariaDb) {
    this.engine = engine;
    this.queries = queries;
    this.mariaDb = mariaDb;
    this.mariaDb10 = mariaDb && !version.isAtLeast("11.1.1");
  }

  @Override
  public @Nullable String obstacleToPlanning(Engine.Session session) throws SQLException {
    return catalogueTakesSnapshot(session) && engine.mayBeInTransaction()
        ? "reading the catalogue would start its transaction's snapshot early, so it is planned"
            + " only as the first statement of one"
        : null;
  }

  /** Going back to before InnoDB joined the transaction also drops its snapshot. */
  @Override
  public <T> T planning(Engine.Session session, Engine.Work<T> work) throws SQLException {
    if (!catalogueTakesSnapshot(session)) {
      return work.run();
    }
    queries.several("SAVEPOINT unknot_write");
    try {
      return work.run();
    } finally {
      queries.several("ROLLBACK TO unknot_write");
      queries.several("RELEASE SAVEPOINT unknot_write");
    }
  }

  /** MySQL keeps its catalogue in InnoDB. Only SHOW CREATE TABLE reads it on the side. */
  private boolean catalogueTakesSnapshot(Engine.Session session) throws SQLException {
    return !mariaDb && session.snapshot() != Engine.Snapshot.CURRENT && engine.isInTransaction();
  }

  @Override
  public Target inspect(Verb verb, QualifiedName name, @Nullable Table table) throws SQLException {
    if (table == null) {
      return Target.declined("CREATE TABLE commits, so nothing keeps the facts true until it runs");
    }
    Concurrency concurrency = concurrency(verb);
    List<String> parts = parts(name);
    String triggers = TRIGGERS.formatted(parts.size() == 1 ? "DATABASE()" : "?");
    if (concurrency == null) {
      return Target.declined("with sql_safe_updates, the plan decides whether a write is allowed");
    } else if (!queries.prepared(triggers, parts.toArray(String[]::new)).isEmpty()) {
      return Target.declined(Target.TRIGGER);
    }
    Set<Mark> marks = EnumSet.of(Mark.CHECKS_EACH_ROW, Mark.WARNINGS_FAIL);
    if (mariaDb10) {
      marks.add(Mark.JOINS_ONLY_WHEN_TOLD);
    }
    if (verb == Verb.INSERT && numbersRows(parts)) {
      marks.add(Mark.NUMBERS_ROWS);
    }
    return new Target(concurrency, null, Set.of(), marks);
  }

  /** Where a look at the triggers would start a snapshot, a new one goes unnoticed. */
  @Override
  public boolean isStill(Target target, Verb verb, QualifiedName name, @Nullable Table table)
      throws SQLException {
    Concurrency now = concurrency(verb);
    return now == target.concurrency()
        && ((!mariaDb && now == Concurrency.LOCKS_RANGES)
            || Writes.super.isStill(target, verb, name, table));
  }

  /** Null under sql_safe_updates. */
  private @Nullable Concurrency concurrency(Verb verb) throws SQLException {
    String level = mariaDb10 ? "tx_isolation" : "transaction_isolation";
    Row session = queries.plain("SELECT @@" + level + ", @@sql_safe_updates LIMIT 1").get(0);
    if (session.isTrue(1)) {
      return null;
    } else if (!session.text(0).startsWith("READ-")) {
      return Concurrency.LOCKS_RANGES;
    }
    return verb == Verb.INSERT ? Concurrency.SNAPSHOT : Concurrency.LOCKS_ROWS;
  }

  private boolean numbersRows(List<String> table) throws SQLException {
    return queries.plain("SHOW COLUMNS FROM " + MySqlCatalog.quoted(table)).stream()
        .anyMatch(
            column ->
                column.lowerCase(5).contains("auto_increment")
                    || column.lowerCase(4).replace("current_timestamp(", "").contains("("));
  }

  /**
   * A subquery that runs for each row sees what the earlier rows have cascaded to, and one that
   * runs once does not. So no table that is read may hang on the target.
   */
  @Override
  public @Nullable String obstacleAmong(
      Verb verb, QualifiedName target, Collection<QualifiedName> tables) throws SQLException {
    Deque<List<String>> pending = new ArrayDeque<>();
    tables.forEach(table -> pending.add(parts(table)));
    Set<List<String>> seen = new HashSet<>(pending);
    while (!pending.isEmpty()) {
      List<String> table = pending.remove();
      String definition =
          queries.plain("SHOW CREATE TABLE " + MySqlCatalog.quoted(table)).get(0).text(1);
      // MySQL could not check a view again without starting a snapshot.
      if (!INNODB.matcher(definition).find()
          && !(mariaDb && definition.startsWith("CREATE ALGORITHM"))) {
        return "it reads a view, or a table that is not InnoDB's";
      }
      for (Matcher key = CASCADE.matcher(definition); verb != Verb.INSERT && key.find(); ) {
        List<String> parent = List.of(key.group(1).replaceAll("[`\"]", "").split("\\.", -1));
        if (parent.get(parent.size() - 1).equalsIgnoreCase(target.last().value())) {
          return "it cascades to a table that it reads";
        }
        boolean inSameSchema = parent.size() < table.size();
        parent = inSameSchema ? List.of(table.get(0), parent.get(0)) : parent;
        if (seen.add(parent)) {
          pending.add(parent);
        }
      }
    }
    return null;
  }

  private static List<String> parts(QualifiedName name) {
    return name.parts().stream().map(Name::value).toList();
  }

  @Override
  public Explained explain(String sql, TimeLimiter.Sender sender) throws SQLException {
    try (ResultSet plan = sender.send("EXPLAIN FORMAT=TRADITIONAL " + sql).getResultSet()) {
      plan.next();
      String type = plan.getString("type");
      boolean readsAll =
          "ALL".equals(type) || ("index".equals(type) && "PRIMARY".equals(plan.getString("key")));
      // One table is read by a range where a join would have a ref, over the same entries.
      String index = readsAll ? "" : plan.getString("key") + " " + "index".equals(type);
      String access = plan.getString("table") + " " + index;
      boolean onlyLooksUp = true;
      while (plan.next()) {
        onlyLooksUp &= LOOKUP.matcher(String.valueOf(plan.getString("type"))).matches();
      }
      return new Explained(Double.NaN, access, readsAll, onlyLooksUp);
    }
  }

  /** A COMMIT of ours would wipe out ROW_COUNT() and the warnings of the write. */
  @Override
  public Guard guard(boolean returnsRows) throws SQLException {
    return engine.checkHoldsOffDdl() ? Guard.LOCKS : Guard.NONE;
  }

  @Override
  public Hold hold(QualifiedName target) {
    return Hold.NONE;
  }
}
