package dev.unknot.it.fuzz;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Comparison;
import dev.unknot.it.answer.Comparison.Depth;
import dev.unknot.it.answer.Difference;
import dev.unknot.it.answer.ErrorKind;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import dev.unknot.it.cases.SparkSetup;
import dev.unknot.it.fuzz.generate.Schema;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A generated schema in a scratch database. */
final class Arena implements AutoCloseable {
  private final Schema schema;
  private final Scratch scratch;
  private final Referee referee;
  private Connection writer;
  private Scratch twin;
  private Connection twinConnection;

  Arena(Schema schema) throws SQLException {
    this.schema = schema;
    this.scratch = schema.database().scratchOnDefaults();
    try {
      scratch.execute(setup(schema).toArray(String[]::new));
      this.referee = new Referee(scratch, true);
    } catch (SQLException | RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  private static List<String> setup(Schema schema) {
    return schema.database() == Database.SPARK
        ? SparkSetup.respell(schema.setup())
        : schema.setup();
  }

  Schema schema() {
    return schema;
  }

  Referee referee() {
    return referee;
  }

  /** Replaces the rows with those of a schema that has the same tables. */
  void refill(Schema rows) throws SQLException {
    if (writer == null) {
      writer = scratch.raw();
    }
    run(
        writer,
        schema.database() == Database.SPARK
            ? rows.refill().stream()
                .map(sql -> sql.replace("DELETE FROM", "TRUNCATE TABLE"))
                .toList()
            : rows.refill());
  }

  /**
   * How the database's answer changes when it has the rows in another order, no indexes and fewer
   * optimizations. A change means that the database is wrong, or that the query leaves its answer
   * open; either way it is no oracle. An error that comes from the rows may well change.
   */
  Optional<Difference> secondOpinion(Query query, Answer original) throws SQLException {
    if (twin == null) {
      twin = schema.database().scratch();
      twinConnection = twin.raw();
      try {
        run(twinConnection, setup(schema.twin()));
      } catch (SQLSyntaxErrorException refusedView) {
        // H2 takes some views only with the keys. What reads them then gets no second opinion.
      }
      run(twinConnection, List.of(fewerOptimizations()));
    }
    Answer other = onTwin(query);
    if (other.failed() && ErrorKind.of(other.failure()) == ErrorKind.CONNECTION) {
      throw other.failure();
    }
    if (original.failed() || other.failed()) {
      return Optional.empty();
    }
    // MySQL and MariaDB can repeat a label, or lose an alias.
    return labels(original).equals(labels(other)) || !schema.database().isMySqlFamily()
        ? new Comparison(schema.database(), Depth.VALUES, query.ordered(), true)
            .between(original, other)
        : Optional.of(new Difference("labels", labels(original) + " or " + labels(other)));
  }

  /**
   * Each execution has a statement of its own, so that none can be answered from the one before.
   */
  private Answer onTwin(Query query) {
    List<Answer> answers =
        query.valueSets().stream()
            .map(
                values ->
                    Answer.of(
                        twinConnection,
                        new Query(query.sql(), values, query.prepared(), query.ordered())
                            .cutTo(query.maxRows())))
            .toList();
    return answers.get(0).followedBy(answers.subList(1, answers.size()));
  }

  private static List<String> labels(Answer answer) {
    return answer.columns().stream().map(Answer.Column::label).toList();
  }

  /** Whether the original text gains or loses its error when the database plans it otherwise. */
  boolean errorDependsOnPlan(Query query, Answer original) throws SQLException {
    secondOpinion(query, original);
    List<Answer> others = new ArrayList<>(List.of(onTwin(query)));
    List<String> knobs =
        schema.database() != Database.POSTGRES
            ? List.of()
            : List.of(
                "enable_hashjoin = off",
                "enable_nestloop = off",
                "enable_hashjoin = off; SET enable_mergejoin = off",
                "join_collapse_limit = 1; SET from_collapse_limit = 1");
    for (String knob : knobs) {
      try (Connection connection = scratch.raw()) {
        run(connection, List.of("SET jit = off; SET " + knob));
        others.add(Answer.of(connection, query));
      }
    }
    return others.stream().anyMatch(other -> !rowErrors(other).equals(rowErrors(original)));
  }

  private static List<Boolean> rowErrors(Answer answer) {
    return answer.executions().stream()
        .map(each -> each.failed() && ErrorKind.of(each.failure()).comesFromRows())
        .toList();
  }

  private String fewerOptimizations() {
    return switch (schema.database()) {
      case H2 -> "SET QUERY_TIMEOUT 20000";
      case POSTGRES ->
          "SELECT set_config(name, 'off', false) FROM pg_settings"
              + " WHERE name IN ('jit', 'enable_hashagg', 'enable_memoize')";
      case SPARK -> "SET spark.sql.autoBroadcastJoinThreshold = -1";
      case SQLITE -> "PRAGMA automatic_index = off";
      case MARIADB ->
          "SET optimizer_switch = 'semijoin=off,materialization=off,subquery_cache=off,"
              + "exists_to_in=off,derived_merge=off,derived_with_keys=off,split_materialized=off,"
              + "condition_pushdown_for_derived=off,condition_pushdown_for_subquery=off,"
              + "condition_pushdown_from_having=off,table_elimination=off', join_cache_level = 0";
      case MYSQL ->
          "SET optimizer_switch = 'semijoin=off,materialization=off,derived_merge=off,"
              + "derived_condition_pushdown=off,block_nested_loop=off'";
    };
  }

  private static void run(Connection connection, List<String> statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  @Override
  public void close() throws SQLException {
    try (scratch) {
      if (twin != null) {
        twin.close();
      }
    }
  }
}
