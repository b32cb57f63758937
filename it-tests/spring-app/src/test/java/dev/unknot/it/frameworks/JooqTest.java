package dev.unknot.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jooq.impl.DSL.all;
import static org.jooq.impl.DSL.avg;
import static org.jooq.impl.DSL.coalesce;
import static org.jooq.impl.DSL.count;
import static org.jooq.impl.DSL.exists;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.max;
import static org.jooq.impl.DSL.multiset;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.notExists;
import static org.jooq.impl.DSL.select;
import static org.jooq.impl.DSL.selectCount;
import static org.jooq.impl.DSL.selectOne;
import static org.jooq.impl.DSL.sum;
import static org.jooq.impl.DSL.table;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.senders.Coverage;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.ResultQuery;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.jooq.tools.jdbc.JDBCUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** jOOQ's own SQL, rewritten wherever that is valid, against the database's own driver. */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.unknot.it.Database#allAvailable")
class JooqTest {
  private static final Table<?> CUSTOMER = table(name("customer"));
  private static final Field<Integer> ID = field(name("customer", "id"), Integer.class);
  private static final Field<String> NAME = field(name("customer", "name"), String.class);
  private static final Table<?> PURCHASE = table(name("purchase"));
  private static final Field<Integer> BUYER = field(name("purchase", "buyer"), Integer.class);
  private static final Field<BigDecimal> AMOUNT =
      field(name("purchase", "amount"), SQLDataType.DECIMAL(10, 2));
  private static final Field<LocalDate> PLACED = field(name("purchase", "placed"), LocalDate.class);
  private static final Condition THEIRS = BUYER.eq(ID);
  private static final BigDecimal LARGE = new BigDecimal("30.50");

  private static Scratch scratch;
  private static DataSource raw;
  private static Tap tap;
  private static Coverage coverage;
  private static DSLContext jooq;

  @Parameter Database database;

  @BeforeParameterizedClassInvocation
  static void createAndFillThroughUnknot(Database database) throws SQLException {
    scratch = database.scratch();
    coverage = new Coverage(scratch);
    Connection forced = scratch.forced();
    raw = new SingleConnectionDataSource(scratch.raw(), true);
    tap = new Tap(new SingleConnectionDataSource(forced, true));
    jooq = DSL.using(tap, JDBCUtils.dialect(forced));
    jooq.createTable(CUSTOMER)
        .column(ID, SQLDataType.INTEGER.notNull())
        .column(NAME, SQLDataType.VARCHAR(20))
        .primaryKey(ID)
        .execute();
    jooq.createTable(PURCHASE).columns(BUYER, AMOUNT, PLACED).execute();
    for (int i = 1; i <= 12; i++) {
      jooq.insertInto(CUSTOMER, ID, NAME).values(i, "name " + i).execute();
    }
    for (int i = 1; i <= 40; i++) {
      jooq.insertInto(PURCHASE, BUYER, AMOUNT, PLACED)
          .values(
              i % 13 == 0 ? null : i * i % 11,
              BigDecimal.valueOf(i * 725 % 9000, 2),
              LocalDate.of(2024, 1, 1).plusDays(i))
          .execute();
    }
  }

  @AfterParameterizedClassInvocation
  static void drop() throws SQLException {
    scratch.close();
  }

  @Test
  void findsTheDialectThroughUnknot() throws SQLException {
    assertThat(jooq.dialect()).isEqualTo(JDBCUtils.dialect(scratch.raw()));
  }

  @Test
  void scalarSubqueriesWithoutAliases() {
    assertRewrittenAlike(
        jooq.select(
                ID,
                field(selectCount().from(PURCHASE).where(THEIRS)),
                field(select(max(PLACED)).from(PURCHASE).where(THEIRS)))
            .from(CUSTOMER)
            .orderBy(ID));
  }

  @Test
  void boundValuesAndPaging() {
    Field<BigDecimal> spent =
        field(select(sum(AMOUNT)).from(PURCHASE).where(THEIRS, AMOUNT.gt(LARGE)));
    assertRewrittenAlike(
        jooq.select(NAME, coalesce(spent, BigDecimal.ZERO).as("spent"))
            .from(CUSTOMER)
            .where(NAME.likeIgnoreCase("%ME%"))
            .orderBy(field(name("spent")).desc(), ID)
            .limit(4)
            .offset(2));
  }

  @Test
  void seekPaging() {
    assertRewrittenAlike(
        jooq.select(NAME, selectCount().from(PURCHASE).where(THEIRS).asField("n"))
            .from(CUSTOMER)
            .orderBy(NAME, ID)
            .seek("name 11", 11)
            .limit(5));
  }

  @Test
  void existenceUnderOr() {
    LocalDate day = LocalDate.of(2024, 2, 5);
    assertRewrittenAlike(
        jooq.select(ID)
            .from(CUSTOMER)
            .where(exists(selectOne().from(PURCHASE).where(THEIRS, PLACED.gt(day))))
            .or(notExists(selectOne().from(PURCHASE).where(THEIRS)))
            .orderBy(ID));
  }

  @Test
  void quantifiedComparison() {
    assertRewrittenAlike(
        jooq.select(ID)
            .from(CUSTOMER)
            .where(field(select(avg(AMOUNT)).from(PURCHASE).where(THEIRS)).gt(LARGE))
            .orderBy(ID));
    if (database != Database.SQLITE) {
      Field<BigDecimal> limit = ID.cast(BigDecimal.class);
      assertRewrittenAlike(
          jooq.select(ID)
              .from(CUSTOMER)
              .where(limit.lt(all(select(AMOUNT).from(PURCHASE).where(THEIRS))))
              .orderBy(ID));
    }
  }

  @Test
  void latestRowOfEachUnderABoundLimit() {
    Field<BigDecimal> latest =
        select(AMOUNT)
            .from(PURCHASE)
            .where(THEIRS)
            .orderBy(PLACED.desc())
            .limit(1)
            .asField("latest");
    ResultQuery<?> query = jooq.select(ID, latest).from(CUSTOMER).orderBy(ID);
    assertRewrittenAlike(query);
  }

  @Test
  void severalAggregatesOfOneTable() {
    assertRewrittenAlike(
        jooq.select(
            select(count().filterWhere(AMOUNT.gt(LARGE))).from(PURCHASE).asField("large"),
            select(max(AMOUNT)).from(PURCHASE).where(BUYER.in(1, 3)).asField("most"),
            select(max(PLACED)).from(PURCHASE).asField("latest")));
  }

  @Test
  void derivedTableWithColumnList() {
    Table<?> totals =
        select(BUYER, count()).from(PURCHASE).groupBy(BUYER).asTable("totals", "buyer", "n");
    assertRewrittenAlike(
        jooq.select(ID, totals.field("n"))
            .from(CUSTOMER.join(totals).on(ID.eq(totals.field("buyer", Integer.class))))
            .where(ID.between(1, 5))
            .orderBy(ID));
  }

  @Test
  void nestedCollections() throws SQLException {
    assumeFalse(database.isMySqlFamily(), "jOOQ sends several statements at once there");
    assertAlike(
        jooq.select(
                ID,
                multiset(
                        select(PLACED)
                            .from(PURCHASE)
                            .where(THEIRS, AMOUNT.eq(new BigDecimal("7.25"))))
                    .as("days"))
            .from(CUSTOMER)
            .orderBy(ID));
  }

  @Test
  void functionsAndEmulations() throws SQLException {
    for (Field<?> value :
        List.of(
            DSL.year(PLACED),
            DSL.dayOfWeek(PLACED),
            DSL.localDateAdd(PLACED, 3),
            DSL.localDateDiff(PLACED, LocalDate.of(2024, 1, 1)),
            DSL.round(AMOUNT, 1),
            DSL.nvl(BUYER, 0),
            DSL.greatest(BUYER, DSL.inline(3)),
            DSL.iif(AMOUNT.gt(LARGE), 1, 0),
            DSL.concat(BUYER.cast(String.class), "!"),
            DSL.choose(BUYER).when(1, "one").otherwise("other"),
            field(BUYER.isDistinctFrom(4)),
            DSL.rank().over().partitionBy(BUYER).orderBy(AMOUNT.desc().nullsLast()),
            sum(AMOUNT).over().orderBy(PLACED).rowsPreceding(2),
            field(select(DSL.boolOr(NAME.contains("1"))).from(CUSTOMER).where(THEIRS)),
            field(
                DSL.row(BUYER, BUYER)
                    .in(select(ID, ID).from(CUSTOMER).where(NAME.startsWith("name 1")))))) {
      assertAlike(
          jooq.select(PLACED, value.as("v"))
              .from(PURCHASE)
              .where(BUYER.isNotNull())
              .orderBy(PLACED));
    }
  }

  @Test
  void sortedNestedCollections() throws SQLException {
    assumeFalse(database != Database.POSTGRES, "only there can the order be stated");
    assertRewrittenAlike(
        jooq.select(
                ID,
                multiset(select(PLACED, AMOUNT).from(PURCHASE).where(THEIRS).orderBy(PLACED.desc()))
                    .as("bought"))
            .from(CUSTOMER)
            .orderBy(ID));
  }

  private static void assertRewrittenAlike(ResultQuery<?> query) {
    List<String> expected = tap.rowsFrom(raw, rows(query));
    assertThat(tap.rewriting(rows(query))).isEqualTo(expected);
  }

  /** For a query that must be planned, and may go out as written. */
  private static void assertAlike(ResultQuery<?> query) throws SQLException {
    assertThat(tap.planning(coverage, rows(query))).isEqualTo(tap.rowsFrom(raw, rows(query)));
  }

  private static Supplier<List<Object[]>> rows(ResultQuery<?> query) {
    return () -> query.fetch().stream().map(Record::intoArray).toList();
  }
}
