package dev.unknot.it.bench;

import dev.unknot.it.Database;
import dev.unknot.sample.SampleTable;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.rel2sql.RelToSqlConverter;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.DateRangeRules;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.dialect.H2SqlDialect;
import org.apache.calcite.sql.dialect.MysqlSqlDialect;
import org.apache.calcite.sql.dialect.PostgresqlSqlDialect;
import org.apache.calcite.sql.dialect.SparkSqlDialect;
import org.apache.calcite.sql.dialect.SqliteSqlDialect;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql2rel.RelDecorrelator;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.Frameworks;
import org.apache.calcite.tools.Planner;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** Calcite's decorrelation and pushdown of filters, written back in the database's dialect. */
final class CalcitePeer implements Peer {
  private static final int MOST_MATCHES = 1000;
  private static final List<RelOptRule> TO_CORRELATES =
      List.of(
          CoreRules.FILTER_SUB_QUERY_TO_CORRELATE,
          CoreRules.PROJECT_SUB_QUERY_TO_CORRELATE,
          CoreRules.JOIN_SUB_QUERY_TO_CORRELATE);
  private static final List<RelOptRule> PUSHDOWN =
      List.of(
          CoreRules.FILTER_INTO_JOIN,
          CoreRules.JOIN_CONDITION_PUSH,
          CoreRules.JOIN_PUSH_TRANSITIVE_PREDICATES,
          CoreRules.FILTER_PROJECT_TRANSPOSE,
          CoreRules.FILTER_AGGREGATE_TRANSPOSE,
          CoreRules.FILTER_SET_OP_TRANSPOSE,
          CoreRules.FILTER_MERGE,
          CoreRules.PROJECT_MERGE);

  /** Its counterparts of the rules for an indexed schema, a group at a time. */
  private static final List<List<RelOptRule>> FOR_APPLICATIONS =
      List.of(
          List.of(CoreRules.FILTER_REDUCE_EXPRESSIONS, DateRangeRules.FILTER_INSTANCE),
          List.of(CoreRules.JOIN_EXPAND_OR_TO_UNION_RULE),
          List.of(
              CoreRules.AGGREGATE_PROJECT_MERGE,
              CoreRules.PROJECT_MERGE,
              CoreRules.PROJECT_JOIN_REMOVE,
              CoreRules.PROJECT_JOIN_JOIN_REMOVE,
              CoreRules.AGGREGATE_JOIN_REMOVE,
              CoreRules.AGGREGATE_JOIN_JOIN_REMOVE,
              CoreRules.AGGREGATE_REMOVE,
              CoreRules.SORT_REMOVE_REDUNDANT,
              CoreRules.PROJECT_TO_SEMI_JOIN),
          List.of(CoreRules.AGGREGATE_JOIN_TRANSPOSE_EXTENDED),
          List.of(CoreRules.AGGREGATE_EXPAND_DISTINCT_AGGREGATES_TO_JOIN),
          List.of(
              CoreRules.SORT_PROJECT_TRANSPOSE,
              CoreRules.SORT_JOIN_TRANSPOSE,
              CoreRules.SORT_UNION_TRANSPOSE));

  @Override
  public String rewrite(String sql, List<SampleTable> tables, Database database, boolean indexed)
      throws Exception {
    boolean upper = database == Database.H2;
    SchemaPlus schema = Frameworks.createRootSchema(false);
    tables.forEach(table -> schema.add(spell(table.name(), upper), new Known(table, upper)));
    SqlParser.Config parser =
        SqlParser.config()
            .withConformance(SqlConformanceEnum.LENIENT)
            .withUnquotedCasing(upper ? Casing.TO_UPPER : Casing.TO_LOWER)
            .withCaseSensitive(false);
    try (Planner planner =
        Frameworks.getPlanner(
            Frameworks.newConfigBuilder().defaultSchema(schema).parserConfig(parser).build())) {
      RelNode plan = planner.rel(planner.validate(planner.parse(sql))).project();
      RelBuilder builder = RelFactories.LOGICAL_BUILDER.create(plan.getCluster(), null);
      plan = RelDecorrelator.decorrelateQuery(apply(TO_CORRELATES, plan), builder);
      plan = new RelFieldTrimmer(null, builder).trim(apply(PUSHDOWN, plan));
      for (List<RelOptRule> rules : indexed ? FOR_APPLICATIONS : List.<List<RelOptRule>>of()) {
        plan = apply(rules, plan);
      }
      SqlDialect dialect =
          switch (database) {
            case H2 -> H2SqlDialect.DEFAULT;
            case POSTGRES -> PostgresqlSqlDialect.DEFAULT;
            case MARIADB, MYSQL -> MysqlSqlDialect.DEFAULT;
            case SPARK -> SparkSqlDialect.DEFAULT;
            case SQLITE -> SqliteSqlDialect.DEFAULT;
          };
      return new RelToSqlConverter(dialect)
          .visitRoot(plan)
          .asStatement()
          .toSqlString(dialect)
          .getSql();
    }
  }

  private static RelNode apply(List<RelOptRule> rules, RelNode plan) {
    HepPlanner planner =
        new HepPlanner(
            HepProgram.builder().addMatchLimit(MOST_MATCHES).addRuleCollection(rules).build());
    planner.setRoot(plan);
    return planner.findBestExp();
  }

  private static String spell(String name, boolean upper) {
    return upper ? name.toUpperCase(Locale.ROOT) : name;
  }

  /** A table's columns and primary key. */
  private static final class Known extends AbstractTable {
    private final SampleTable table;
    private final boolean upper;

    Known(SampleTable table, boolean upper) {
      this.table = table;
      this.upper = upper;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      RelDataTypeFactory.Builder row = types.builder();
      for (SampleTable.Column column : table.columns()) {
        String[] parts = column.type().split("[(), ]+");
        SqlTypeName name = SqlTypeName.valueOf(parts[0]);
        RelDataType type =
            switch (parts.length) {
              case 1 -> types.createSqlType(name);
              case 2 -> types.createSqlType(name, Integer.parseInt(parts[1]));
              default ->
                  types.createSqlType(name, Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
            };
        row.add(spell(column.name(), upper), type).nullable(column.nullable());
      }
      return row.build();
    }

    @Override
    public Statistic getStatistic() {
      List<String> names = table.columns().stream().map(SampleTable.Column::name).toList();
      return Statistics.of(
          null,
          List.of(ImmutableBitSet.of(table.primaryKey().stream().map(names::indexOf).toList())),
          null,
          null);
    }
  }
}
