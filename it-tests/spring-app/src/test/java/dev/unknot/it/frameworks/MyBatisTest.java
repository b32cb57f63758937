package dev.unknot.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mybatis.dynamic.sql.SqlBuilder.count;
import static org.mybatis.dynamic.sql.SqlBuilder.countDistinct;
import static org.mybatis.dynamic.sql.SqlBuilder.equalTo;
import static org.mybatis.dynamic.sql.SqlBuilder.exists;
import static org.mybatis.dynamic.sql.SqlBuilder.isEqualTo;
import static org.mybatis.dynamic.sql.SqlBuilder.isGreaterThan;
import static org.mybatis.dynamic.sql.SqlBuilder.isIn;
import static org.mybatis.dynamic.sql.SqlBuilder.isLikeCaseInsensitive;
import static org.mybatis.dynamic.sql.SqlBuilder.isNotIn;
import static org.mybatis.dynamic.sql.SqlBuilder.isNull;
import static org.mybatis.dynamic.sql.SqlBuilder.max;
import static org.mybatis.dynamic.sql.SqlBuilder.notExists;
import static org.mybatis.dynamic.sql.SqlBuilder.on;
import static org.mybatis.dynamic.sql.SqlBuilder.select;
import static org.mybatis.dynamic.sql.SqlBuilder.selectDistinct;
import static org.mybatis.dynamic.sql.SqlBuilder.sum;

import com.github.pagehelper.Page;
import com.github.pagehelper.PageHelper;
import com.github.pagehelper.PageInterceptor;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.cases.CaseFile;
import dev.unknot.it.senders.Coverage;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.apache.ibatis.builder.xml.XMLMapperBuilder;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.RowBounds;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mybatis.dynamic.sql.SqlColumn;
import org.mybatis.dynamic.sql.SqlTable;
import org.mybatis.dynamic.sql.render.RenderingStrategies;
import org.mybatis.dynamic.sql.select.SelectModel;
import org.mybatis.dynamic.sql.util.Buildable;
import org.mybatis.dynamic.sql.util.mybatis3.CommonSelectMapper;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** What MyBatis, its Dynamic SQL and PageHelper generate, against the database's own driver. */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.unknot.it.Database#allAvailable")
class MyBatisTest {
  private static final String MAPPER = "/back-office-mapper.xml";

  private static Scratch scratch;
  private static DataSource raw;
  private static Tap tap;
  private static Coverage coverage;
  private static SqlSessionFactory factory;

  @Parameter Database database;

  @BeforeParameterizedClassInvocation
  static void start(Database database) throws SQLException, IOException {
    scratch = database.scratch();
    scratch.execute(CaseFile.load("senders/schema.sql").setupOn(database));
    coverage = new Coverage(scratch);
    raw = new SingleConnectionDataSource(scratch.raw(), true);
    tap = new Tap(new SingleConnectionDataSource(scratch.forced(), true));
    Configuration configuration =
        new Configuration(new Environment("test", new JdbcTransactionFactory(), tap));
    PageInterceptor pages = new PageInterceptor();
    pages.setProperties(new Properties());
    configuration.addInterceptor(pages);
    configuration.addMapper(CommonSelectMapper.class);
    try (InputStream xml = MyBatisTest.class.getResourceAsStream(MAPPER)) {
      new XMLMapperBuilder(xml, configuration, MAPPER, configuration.getSqlFragments()).parse();
    }
    factory = new SqlSessionFactoryBuilder().build(configuration);
  }

  @AfterParameterizedClassInvocation
  static void drop() throws SQLException {
    scratch.close();
  }

  /** Each way to fill in the form gives three texts: the whole list, its count and a page. */
  @ParameterizedTest
  @ValueSource(strings = {"searchOrders", "searchPeople", "searchProducts", "salesByProduct"})
  void searchFormsArePlanned(String statement) throws SQLException {
    for (Map<String, Object> form : filledForms()) {
      assertAlike(session -> session.selectList(statement, form));
      assertAlike(session -> secondPage(session, statement, form));
    }
  }

  @Test
  void pagesOfSubqueriesAreRewritten() {
    Supplier<List<?>> work = inSession(session -> secondPage(session, "searchPeople", Map.of()));
    assertThat(tap.rewriting(work)).isEqualTo(tap.rowsFrom(raw, work));
  }

  @Test
  void aListOfPairsOverAView() {
    Map<String, Object> pairs = Map.of("pairs", new TreeMap<>(Map.of(1, 2, 2, 3, 3, 1)));
    assertRewrittenAlike(session -> session.selectList("ordersByPairs", pairs));
  }

  @Test
  void nestedResultsAndCursors() {
    assertRewrittenAlike(session -> session.selectList("peopleWithOrders"));
    assertRewrittenAlike(
        session -> {
          List<Object> rows = new ArrayList<>();
          session.selectCursor("searchPeople", Map.of(), new RowBounds(1, 3)).forEach(rows::add);
          return rows;
        });
  }

  /** The outer result stays open while one statement runs again for each of its rows. */
  @ParameterizedTest
  @EnumSource
  void nestedSelects(ExecutorType executor) {
    Supplier<List<?>> work =
        inSession(executor, session -> session.selectList("peopleWithProducts"));
    assertThat(tap.rewriting(work)).isEqualTo(tap.rowsFrom(raw, work));
  }

  @ParameterizedTest
  @EnumSource
  void writes(ExecutorType executor) {
    Supplier<List<?>> work =
        inSession(
            executor,
            session ->
                List.of(
                    session.insert("review", new HashMap<>(Map.of("person", 5))),
                    session.update("markSilent", Map.of("bio", "Silent")),
                    session.selectList("bios")));
    assertThat(tap.rowsOf(work))
        .isEqualTo(tap.rowsFrom(raw, work))
        .last()
        .asString()
        .containsOnlyOnce("Silent");
  }

  @Test
  void dynamicSql() throws SQLException {
    SqlTable people = SqlTable.of("people");
    SqlColumn<Integer> id = people.column("id");
    SqlColumn<String> name = people.column("name");
    SqlTable orders = SqlTable.of("orders");
    SqlColumn<Integer> buyer = orders.column("user_id");
    SqlColumn<BigDecimal> total = orders.column("total");
    BigDecimal large = new BigDecimal("11.00");
    var theirs = select(total).from(orders, "o").where(buyer, isEqualTo(id.qualifiedWith("u")));
    for (Buildable<SelectModel> query :
        List.<Buildable<SelectModel>>of(
            select(id).from(people, "u").where(exists(theirs)).orderBy(id).limit(2).offset(1),
            select(id)
                .from(people, "u")
                .where(notExists(theirs))
                .or(name, isLikeCaseInsensitive("%lee"))
                .orderBy(id),
            select(id)
                .from(people)
                .where(id, isNotIn(select(buyer).from(orders).where(total, isGreaterThan(large))))
                .orderBy(id),
            select(buyer).from(orders).where(total, isEqualTo(select(max(total)).from(orders))),
            selectDistinct(name)
                .from(people, "u")
                .join(orders, "o", on(buyer, equalTo(id)))
                .where(id, isIn(1, 2, 4))
                .orderBy(name),
            select(id)
                .from(people, "u")
                .leftJoin(orders, "o", on(buyer, equalTo(id)))
                .where(buyer, isNull()),
            select(buyer, sum(total).as("spent"), countDistinct(total).as("prices"))
                .from(orders)
                .groupBy(buyer)
                .having(count(), isGreaterThan(1L))
                .orderBy(buyer),
            select(id)
                .from(people)
                .where(id, isIn(4))
                .union()
                .select(buyer)
                .from(orders)
                .orderBy(id),
            select(count().as("n")).from(selectDistinct(buyer).from(orders), "buyers"))) {
      assertAlike(
          session ->
              session
                  .getMapper(CommonSelectMapper.class)
                  .selectMany(query.build().render(RenderingStrategies.MYBATIS3), TreeMap::new));
    }
  }

  private static List<Map<String, Object>> filledForms() {
    List<Map<String, Object>> forms = new ArrayList<>(List.of(Map.of()));
    Map.of(
            "statuses",
            List.of("paid", "open"),
            "least",
            new BigDecimal("4.00"),
            "keyword",
            "P",
            "sort",
            "o.total DESC")
        .forEach(
            (field, value) -> {
              for (Map<String, Object> without : List.copyOf(forms)) {
                Map<String, Object> with = new HashMap<>(without);
                with.put(field, value);
                forms.add(with);
              }
            });
    return forms;
  }

  private static List<?> secondPage(SqlSession session, String statement, Map<String, ?> form) {
    Page<Object> page =
        PageHelper.startPage(2, 2).doSelectPage(() -> session.selectList(statement, form));
    return List.of(page.getTotal(), List.copyOf(page));
  }

  private static void assertRewrittenAlike(Function<SqlSession, List<?>> work) {
    assertThat(tap.rewriting(inSession(work))).isEqualTo(tap.rowsFrom(raw, inSession(work)));
  }

  /** For work that must be planned, and may go out as written. */
  private static void assertAlike(Function<SqlSession, List<?>> work) throws SQLException {
    assertThat(tap.planning(coverage, inSession(work)))
        .isEqualTo(tap.rowsFrom(raw, inSession(work)));
  }

  private static Supplier<List<?>> inSession(Function<SqlSession, List<?>> work) {
    return inSession(ExecutorType.SIMPLE, work);
  }

  /** Closing a session rolls it back. */
  private static Supplier<List<?>> inSession(
      ExecutorType executor, Function<SqlSession, List<?>> work) {
    return () -> {
      try (SqlSession session = factory.openSession(executor)) {
        return work.apply(session);
      }
    };
  }
}
