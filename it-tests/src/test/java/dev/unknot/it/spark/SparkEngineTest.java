package dev.unknot.it.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.unknot.catalog.Catalog.Routine;
import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Engines;
import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.TimeLimiter;
import dev.unknot.it.engine.Limited;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the engine learns from Spark. */
class SparkEngineTest extends OnSpark {
  private Connection raw;
  private Engine engine;

  @BeforeEach
  void connect() throws SQLException {
    raw = scratch.raw();
    engine = Engines.open(raw, scratch.url(), null).orElseThrow();
  }

  @Test
  void followsTheSession() throws SQLException {
    Engine.Session first = engine.session();
    assertThat(first.dialect().obstacle()).isNull();
    assertThat(first.dialect().has(Lexing.DOUBLE_QUOTED_STRINGS)).isTrue();
    assertThat(first.dialect().columnKey("A")).isEqualTo(first.dialect().columnKey("a"));
    execute(raw, "USE default");
    assertThat(engine.session().scope()).isNotEqualTo(first.scope());
    execute(
        raw,
        "SET spark.sql.caseSensitive = TRUE",
        "SET spark.sql.ansi.doubleQuotedIdentifiers = true",
        "SET spark.sql.legacy.timeParserPolicy = LEGACY");
    Dialect changed = engine.session().dialect();
    assertThat(changed.obstacle()).isNull();
    assertThat(changed.has(Lexing.DOUBLE_QUOTED_STRINGS)).isFalse();
    assertThat(changed.columnKey("A")).isNotEqualTo(changed.columnKey("a"));
    execute(raw, "SET spark.sql.legacy.setopsPrecedence.enabled = true");
    assertThat(engine.session().dialect().obstacle()).contains("setopsPrecedence");
  }

  @Test
  void readsTypesFormatsAndSizes() throws SQLException {
    execute(
        raw,
        "CREATE TABLE kinds (k INT, `# a b` DECIMAL(8,2), c CHAR(3), s STRING COLLATE UTF8_LCASE,"
            + " t TIMESTAMP, l ARRAY<INT>) USING parquet PARTITIONED BY (k)",
        "CREATE TABLE sheet (a INT) USING csv");
    assertThat(table("KINDS").fields())
        .map(f -> f.name() + " " + f.type().family() + " " + f.type().equalIsIdentical())
        .containsExactly(
            "# a b DECIMAL true",
            "c CHAR true",
            "s TEXT false",
            "t TIMESTAMP_TZ true",
            "l UNKNOWN false",
            "k INTEGER true");
    assertThat(table("sheet").kind()).isEqualTo(Table.Kind.VOLATILE);
    assertThat(table(scratch.name() + ".sale").identity()).isEqualTo(table("sale").identity());
    assertThat(table("sale").kind()).isEqualTo(Table.Kind.STORED);
    assertThat(table("sale").rows()).isBetween(5L, 1000L);
    execute(raw, "ANALYZE TABLE sale COMPUTE STATISTICS");
    assertThat(table("sale").rows()).isEqualTo(4);
    assertThat(engine.lookup(engine.session()).table(name("missing"))).isEmpty();
  }

  @Test
  void givesTheTextOfAViewOnlyWhereItMeansTheSame() throws SQLException {
    String text = "SELECT id FROM sale\nWHERE note <> \"\\\\\"";
    execute(raw, "CREATE VIEW kept AS " + text, "CREATE TEMPORARY VIEW passing AS " + text);
    assertThat(table("kept").viewDefinition()).isEqualTo(text);
    assertThat(table("passing").viewDefinition()).isEqualTo(text);
    execute(raw, "USE default");
    assertThat(table(scratch.name() + ".kept").viewDefinition()).isNull();
    execute(raw, "USE " + scratch.name(), "CREATE TEMPORARY VIEW sale AS SELECT 1 id, 'x' note");
    assertThat(table("kept").viewDefinition()).isNull();
  }

  @Test
  void noticesChangedAndHiddenTables() throws SQLException {
    execute(raw, "CREATE TABLE changing (a INT) USING parquet");
    for (String change :
        new String[] {
          "ALTER TABLE changing ADD COLUMN b INT",
          "CREATE TEMPORARY VIEW changing AS SELECT 1 a, 2 b"
        }) {
      Engine.Lookup lookup = engine.lookup(engine.session());
      lookup.table(name("changing"));
      assertThat(engine.stillHold(lookup.facts())).isTrue();
      execute(raw, change);
      assertThat(engine.stillHold(lookup.facts())).as(change).isFalse();
    }
  }

  @Test
  void tellsFunctionsApart() throws SQLException {
    execute(
        raw,
        "CREATE FUNCTION twice(x INT) RETURNS INT RETURN 2 * x",
        "CREATE FUNCTION noisy(x INT) RETURNS DOUBLE RETURN x + rand()",
        "CREATE FUNCTION compiled AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum'");
    Engine.Lookup lookup = engine.lookup(engine.session());
    assertThat(lookup.routine(name("sum"))).isEqualTo(Routine.NOT_USER_DEFINED);
    assertThat(lookup.routine(name("missing"))).isEqualTo(Routine.NOT_USER_DEFINED);
    assertThat(lookup.routine(name("twice"))).isEqualTo(Routine.STABLE_SCALAR);
    assertThat(lookup.routine(name("noisy"))).isEqualTo(Routine.VOLATILE_SCALAR);
    assertThat(lookup.routine(name("compiled"))).isEqualTo(Routine.UNKNOWN);
  }

  @Test
  void stopsAQueryAtItsBudget() throws SQLException {
    try (Statement statement = raw.createStatement()) {
      long budget = TimeUnit.MILLISECONDS.toNanos(100);
      assertThatThrownBy(() -> new Limited(engine.newLimiter(), statement).query(ENDLESS, budget))
          .isInstanceOf(TimeLimiter.Overrun.class);
      assertThat(rows(statement.executeQuery("SELECT 1"))).containsExactly("1");
    }
  }

  @Test
  void tellsARefusedCorrelationFromOtherFailures() {
    for (String refused :
        new String[] {
          "SELECT (SELECT SUM(b.qty * a.qty) FROM sale b) FROM sale a",
          "SELECT id, (SELECT COUNT(*) FROM sale b WHERE b.qty = a.id) FROM sale a GROUP BY id",
          "SELECT 1 FROM sale a WHERE EXISTS (SELECT 1 FROM sale b"
              + " WHERE EXISTS (SELECT 1 FROM sale c WHERE c.id = a.qty AND c.qty = b.id))"
        }) {
      assertThat(engine.refusesCorrelation(failure(refused))).as(refused).isTrue();
    }
    SQLException other = failure("SELECT CAST('[UNRESOLVED_COLUMN]' AS INT)");
    assertThat(engine.refusesCorrelation(other)).isFalse();
    assertThat(engine.allowsFallback(other)).isTrue();
  }

  private SQLException failure(String sql) {
    return catchThrowableOfType(SQLException.class, () -> rows(raw, sql));
  }

  private Table table(String name) throws SQLException {
    return engine.lookup(engine.session()).table(name(name)).orElseThrow();
  }

  private static QualifiedName name(String dotted) {
    return new QualifiedName(
        Arrays.stream(dotted.split("\\.")).map(part -> new Name(part, part)).toList());
  }
}
