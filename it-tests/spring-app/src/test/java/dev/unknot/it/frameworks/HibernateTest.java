package dev.unknot.it.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.api.Statistics;
import dev.unknot.example.Customer;
import dev.unknot.example.Purchase;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.senders.Coverage;
import jakarta.persistence.LockModeType;
import jakarta.persistence.criteria.CriteriaBuilder;
import jakarta.persistence.criteria.CriteriaQuery;
import jakarta.persistence.criteria.Root;
import jakarta.persistence.criteria.Subquery;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.boot.model.naming.PhysicalNamingStrategySnakeCaseImpl;
import org.hibernate.cfg.Configuration;
import org.hibernate.query.SelectionQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Hibernate's own SQL, rewritten wherever that is valid, against the database's own driver. */
@ParameterizedClass(name = "{0}")
@MethodSource("databases")
class HibernateTest {
  private static Scratch scratch;
  private static DataSource raw;
  private static Tap tap;
  private static Coverage coverage;
  private static SessionFactory factory;

  @Parameter Database database;

  /** Hibernate has no dialect of its own for SQLite. */
  static Stream<Database> databases() {
    return Database.allAvailable().stream().filter(database -> database != Database.SQLITE);
  }

  @BeforeParameterizedClassInvocation
  static void createAndFillThroughUnknot(Database database) throws SQLException {
    scratch = database.scratch();
    coverage = new Coverage(scratch);
    raw = new SingleConnectionDataSource(scratch.raw(), true);
    tap = new Tap(new SingleConnectionDataSource(scratch.forced(), true));
    Configuration configuration =
        new Configuration()
            .addAnnotatedClasses(Customer.class, Purchase.class)
            .setPhysicalNamingStrategy(new PhysicalNamingStrategySnakeCaseImpl())
            .setProperty("hibernate.hbm2ddl.auto", "create-only")
            .setProperty("hibernate.jdbc.batch_size", 16);
    configuration.getProperties().put("jakarta.persistence.nonJtaDataSource", tap);
    factory = configuration.buildSessionFactory();
    factory.inTransaction(HibernateTest::fill);
  }

  private static void fill(Session session) {
    List<Customer> customers = new ArrayList<>();
    for (int i = 1; i <= 12; i++) {
      Customer customer = new Customer("name " + i, i % 5 == 0 ? null : "city " + i % 3);
      session.persist(customer);
      customers.add(customer);
    }
    for (int i = 1; i <= 40; i++) {
      Customer buyer = i % 13 == 0 ? null : customers.get(i * i % 11);
      LocalDate placed = LocalDate.of(2024, 1, 1).plusDays(i * 17 % 60);
      session.persist(new Purchase(i, buyer, BigDecimal.valueOf(i * 731 % 9000, 2), placed));
    }
  }

  @AfterParameterizedClassInvocation
  static void drop() throws SQLException {
    factory.close();
    scratch.close();
  }

  @Test
  void generatedKeysAndBatchesArrived() {
    List<String> totals =
        tap.rowsFrom(
            raw,
            inTransaction(
                session ->
                    hql(
                            session,
                            "select max(c.id), (select count(*) from Purchase) from Customer c")
                        .list()));
    assertThat(totals).containsExactly("[Long 12, Long 40]");
  }

  @Test
  void validatesTheSchema() throws Exception {
    factory.getSchemaManager().validate();
    scratch.execute("ALTER TABLE purchase RENAME COLUMN placed TO gone");
    try {
      assertThatThrownBy(factory.getSchemaManager()::validate).hasMessageContaining("placed");
    } finally {
      scratch.execute("ALTER TABLE purchase RENAME COLUMN gone TO placed");
    }
  }

  @ParameterizedTest(name = "{1}")
  @CsvFileSource(resources = "/hql.txt", delimiterString = "=>", quoteCharacter = '"')
  void hql(String passesOn, String hql) {
    Function<Session, List<?>> query = session -> hql(session, hql).list();
    if (passesOn != null && (passesOn.equals("all") || passesOn.contains(database.id()))) {
      assertThat(tap.rowsOf(inTransaction(query)))
          .isEqualTo(tap.rowsFrom(raw, inTransaction(query)));
    } else {
      assertRewrittenAlike(query);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/hql-planned.txt", delimiterString = "=>", quoteCharacter = '"')
  void hqlIsPlanned(String hql) throws SQLException {
    Supplier<List<?>> work = inTransaction(session -> hql(session, hql).list());
    assertThat(tap.planning(coverage, work)).isEqualTo(tap.rowsFrom(raw, work));
  }

  @Test
  void loadsFormulasByKey() {
    assertRewrittenAlike(session -> List.of(session.find(Customer.class, 2L)));
    assertRewrittenAlike(session -> session.findMultiple(Customer.class, List.of(5L, 3L, 12L)));
  }

  @Test
  void pages() {
    for (int first : List.of(0, 5, 10)) {
      assertRewrittenAlike(
          session ->
              hql(session, "from Customer order by purchaseCount desc, id")
                  .setFirstResult(first)
                  .setMaxResults(5)
                  .list());
    }
  }

  @Test
  void countsTheRowsOfAQuery() {
    assertRewrittenAlike(
        session -> List.of(hql(session, "from Customer where spent > :amount").getResultCount()));
  }

  @Test
  void criteriaSubqueries() {
    assertRewrittenAlike(
        session -> {
          CriteriaBuilder builder = session.getCriteriaBuilder();
          CriteriaQuery<Purchase> query = builder.createQuery(Purchase.class);
          Root<Purchase> purchase = query.from(Purchase.class);
          Subquery<Double> usual = query.subquery(Double.class);
          Root<Purchase> other = usual.from(Purchase.class);
          usual
              .select(builder.avg(other.get("amount")))
              .where(
                  builder.equal(other.get("customer"), purchase.get("customer")),
                  builder.greaterThan(other.get("placed"), LocalDate.of(2024, 1, 9)));
          query
              .where(builder.gt(purchase.get("amount"), usual))
              .orderBy(builder.asc(purchase.get("id")));
          return session.createQuery(query).list();
        });
  }

  /** On InnoDB, only a lookup by an index in place of a whole table locks nothing new. */
  @ParameterizedTest(name = "{0}")
  @ValueSource(
      strings = {
        "delete from Customer c where c.id not in (select p.id from Purchase p where p.amount > 30)",
        "delete from Purchase p where p.id not in (select c.id from Customer c)",
        "update Purchase p set p.amount = 1 where p.id not in (select c.id from Customer c)",
        "update Customer c set c.city = 'none' where (select count(*) from Purchase p where p.customer = c) = 0"
      })
  void bulkWrites(String hql) {
    Supplier<List<?>> work =
        inTransaction(
            session ->
                List.of(
                    session.createMutationQuery(hql).executeUpdate(),
                    hql(session, "select id, city from Customer order by id").list().stream()
                        .map(row -> Arrays.toString((Object[]) row))
                        .toList(),
                    hql(session, "select sum(amount) + count(*) from Purchase").list()));
    List<String> expected = tap.rowsFrom(raw, work);
    long before = rewrittenWrites();

    assertThat(tap.rowsOf(work)).isEqualTo(expected);
    assertThat(rewrittenWrites() - before)
        .isEqualTo(database.isMySqlFamily() && !hql.endsWith("from Customer c)") ? 0 : 1);
  }

  /** The queries of that test have no subquery, and so no rewrite. */
  private static long rewrittenWrites() {
    return Statistics.current().rewritten();
  }

  @Test
  void lockingReadsPass() {
    Supplier<List<?>> work =
        inTransaction(
            session -> {
              session
                  .createMutationQuery(
                      "update Customer c set c.city = 'none' where c.purchases is empty")
                  .executeUpdate();
              return hql(session, "from Customer where city = 'none' order by id")
                  .setLockMode(LockModeType.PESSIMISTIC_WRITE)
                  .list();
            });
    assertThat(tap.rowsOf(work)).isEqualTo(tap.rowsFrom(raw, work));
  }

  private static SelectionQuery<Object> hql(Session session, String hql) {
    SelectionQuery<Object> query = session.createSelectionQuery(hql, Object.class);
    for (String name : query.getParameterMetadata().getNamedParameterNames()) {
      switch (name) {
        case "amount" -> query.setParameter(name, new BigDecimal("30.50"));
        case "day" -> query.setParameter(name, LocalDate.of(2024, 2, 1));
        case "cities" -> query.setParameterList(name, List.of("city 0", "city 2"));
        case "pattern" -> query.setParameter(name, "name 1%");
        default -> query.setParameter(name, 2);
      }
    }
    return query;
  }

  private static void assertRewrittenAlike(Function<Session, List<?>> work) {
    List<String> expected = tap.rowsFrom(raw, inTransaction(work));
    assertThat(tap.rewriting(inTransaction(work))).isEqualTo(expected);
  }

  private static Supplier<List<?>> inTransaction(Function<Session, List<?>> work) {
    return () ->
        factory.fromSession(
            session -> {
              session.beginTransaction();
              try {
                return work.apply(session);
              } finally {
                session.getTransaction().rollback();
              }
            });
  }
}
