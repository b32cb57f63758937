package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values, errors and metadata arrive as the database has them. */
class ValuesTest {
  @OnEachDatabase
  void commonTypesGoInAndComeOut(Database database) throws Exception {
    String binary =
        database == Database.POSTGRES
            ? "BYTEA"
            : database == Database.SQLITE ? "BLOB" : "VARBINARY(9)";
    String decimal = database == Database.SQLITE ? "1234.5678" : "12345678901234567890.0123456780";
    try (Scratch scratch = database.scratch()) {
      scratch.execute(
          "CREATE TABLE t (id INT, big BIGINT, d DECIMAL(30,10), f DOUBLE PRECISION, s VARCHAR(20),"
              + " c CHAR(5), b "
              + binary
              + ", ok BOOLEAN)");
      try (Served served = Served.of(scratch, Served.WRITABLE)) {
        for (String encoding : Endpoint.ENCODINGS) {
          try (Connection client = served.connect(encoding);
              PreparedStatement insert =
                  client.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?, ?)")) {
            Sql.run(client, "DELETE FROM t");
            Object[] values = {
              2,
              Long.MIN_VALUE,
              new BigDecimal(decimal),
              0.1 + 0.2,
              "é'<\uD83D\uDE00",
              "ab",
              new byte[] {0, -1, 7},
              true
            };
            for (int i = 0; i < values.length; i++) {
              insert.setObject(i + 1, i == 0 ? (Object) 1 : null);
            }
            insert.addBatch();
            for (int i = 0; i < values.length; i++) {
              insert.setObject(i + 1, values[i]);
            }
            insert.addBatch();
            assertThat(insert.executeBatch()).hasSize(2);

            ResultSet rows = client.createStatement().executeQuery("SELECT * FROM t ORDER BY id");
            rows.next();
            for (int i = 2; i <= values.length; i++) {
              assertThat(rows.getObject(i)).isNull();
            }
            rows.next();
            assertThat(rows.getObject(1)).isEqualTo(2);
            assertThat(rows.getObject(2)).isEqualTo(Long.MIN_VALUE);
            assertThat(rows.getBigDecimal(3)).isEqualTo(values[2]);
            assertThat(rows.getObject(4)).isEqualTo(values[3]);
            assertThat(rows.getString(5)).isEqualTo(values[4]);
            assertThat(rows.getString(6))
                .isEqualTo(Sql.one(scratch.raw(), "SELECT c FROM t WHERE id = 2"));
            assertThat(rows.getBytes(7)).containsExactly(0, -1, 7);
            assertThat(rows.getBoolean(8)).isTrue();
          }
        }
      }
    }
  }

  @Test
  void timesDoNotDependOnTheServersZone() throws Exception {
    List<Scratch> scratches = new ArrayList<>();
    List<String> config = new ArrayList<>(List.of("limit.frame-rows=100"));
    for (Database database : Database.allAvailable()) {
      if (database != Database.SQLITE) {
        Scratch scratch = Sql.withNumbers(database);
        scratches.add(scratch);
        // The child has no access to this JVM's memory.
        String url =
            database == Database.H2
                ? "jdbc:h2:mem:zone;INIT=CREATE TABLE IF NOT EXISTS numbers AS SELECT x n FROM"
                    + " SYSTEM_RANGE(1, 1000)"
                : scratch.url();
        config.add("database." + database.id() + ".url=" + url);
        config.add("database." + database.id() + ".pool-size=1");
      }
    }
    try (Child child =
        Child.serve(
            List.of("-Duser.timezone=America/New_York", "-XX:TieredStopAtLevel=1"),
            config.toArray(String[]::new))) {
      for (Scratch scratch : scratches) {
        String type = scratch.database().isMySqlFamily() ? "DATETIME(3)" : "TIMESTAMP(3)";
        // New York has no such hour on that day.
        String sql =
            "SELECT CAST('2024-03-10 02:30:00.125' AS "
                + type
                + "), DATE '1500-01-01', TIME '23:59:58', CAST(? AS "
                + type
                + "), CAST(? AS DATE) FROM numbers";
        try (Connection client =
                DriverManager.getConnection(child.jdbcUrl("/" + scratch.database().id()));
            PreparedStatement query = client.prepareStatement(sql)) {
          query.setTimestamp(1, Timestamp.valueOf("2024-07-01 00:00:01.5"));
          query.setDate(2, java.sql.Date.valueOf("2024-02-29"));
          Answer answer = Answer.read(query.executeQuery());
          assertThat(answer.rows()).hasSize(1000);
          assertThat(Set.copyOf(answer.rows()))
              .as(scratch.database().id())
              .containsExactly(
                  List.of(
                      Timestamp.valueOf("2024-03-10 02:30:00.125"),
                      java.sql.Date.valueOf("1500-01-01"),
                      Time.valueOf("23:59:58"),
                      Timestamp.valueOf("2024-07-01 00:00:01.5"),
                      java.sql.Date.valueOf("2024-02-29")));
          assertThat(Sql.one(client, "SELECT CAST('2024-03-10 02:30:00.125' AS " + type + ")"))
              .isEqualTo("2024-03-10 02:30:00.125");
        }
      }
    } finally {
      for (Scratch scratch : scratches) {
        scratch.close();
      }
    }
  }

  @OnEachDatabase
  void otherTypesArriveAsTheDatabasesText(Database database) throws Exception {
    String uuid = "'123e4567-e89b-12d3-a456-426614174000'";
    List<String> values =
        switch (database) {
          case H2 ->
              List.of(
                  "UUID " + uuid,
                  "JSON '{\"a\":[1]}'",
                  "INTERVAL '3' DAY",
                  "CAST('x' AS CLOB)",
                  "TIMESTAMP WITH TIME ZONE '2024-01-01 10:00:00.123456+05:30'",
                  "ARRAY[1.50, 15]",
                  "ARRAY[ARRAY[1], ARRAY[2]]",
                  "ROW(1, 'a')",
                  "NULL");
          case POSTGRES ->
              List.of(
                  uuid + "::uuid",
                  "'{\"a\":[1]}'::jsonb",
                  "'1 mon 2 days'::interval",
                  "'<a/>'::xml",
                  "'2024-01-01 10:00:00.123456+05:30'::timestamptz",
                  "'10:00+02'::timetz",
                  "ARRAY[1.50, 15]",
                  "ARRAY[[1], [2]]",
                  "B'101'",
                  "1234.5::money");
          case MYSQL, MARIADB ->
              List.of("JSON_OBJECT('a', 1)", "CAST(18446744073709551615 AS UNSIGNED)", "NULL");
          case SPARK -> List.of("array(1, 2)", "map('a', 1)");
          case SQLITE -> List.of("json('[1]')", "DATE('2024-01-01')", "9007199254740993");
        };
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch)) {
      Connection raw = scratch.raw();
      for (String encoding : Endpoint.ENCODINGS) {
        try (Connection client = served.connect(encoding)) {
          for (String value : values) {
            assertThat(Sql.one(client, "SELECT " + value))
                .as(value)
                .isEqualTo(Sql.one(raw, "SELECT " + value));
          }
        }
      }
    }
  }

  @OnEachDatabase
  void mySqlsOwnTypesKeepTheirValues(Database database) throws Exception {
    assumeTrue(database.isMySqlFamily());
    try (Scratch scratch = database.scratch()) {
      scratch.execute(
          "CREATE TABLE t (a TINYINT UNSIGNED, b INT UNSIGNED, y YEAR, bits BIT(9), flag BIT(1),"
              + " span TIME)",
          "INSERT INTO t VALUES (255, 4294967295, 2024, b'100000001', 1, '100:00:00')");
      try (Served served = Served.of(scratch);
          Connection client = served.connect()) {
        ResultSet row = client.createStatement().executeQuery("SELECT a, b, y, bits, flag FROM t");
        row.next();
        assertThat(List.of(row.getLong(1), row.getLong(2), row.getLong(3)))
            .containsExactly(255L, 4294967295L, 2024L);
        assertThat(row.getBytes(4)).containsExactly(1, 1);
        assertThat(row.getBoolean(5)).isTrue();
        assertThat(Sql.state(() -> Sql.one(client, "SELECT span FROM t"))).isEqualTo("22008");
      }
    }
  }

  @OnEachDatabase
  void flatArraysAreArrays(Database database) throws Exception {
    assumeTrue(database == Database.H2 || database == Database.POSTGRES);
    try (Scratch scratch = database.scratch();
        Served served = Served.of(scratch)) {
      for (String encoding : Endpoint.ENCODINGS) {
        try (Connection client = served.connect(encoding)) {
          ResultSet row =
              client
                  .createStatement()
                  .executeQuery("SELECT ARRAY[15, NULL], ARRAY['a,b', 'c'], ARRAY[5000000000]");
          row.next();
          assertThat((Object[]) row.getArray(1).getArray()).containsExactly(15, null);
          assertThat((Object[]) row.getArray(2).getArray()).containsExactly("a,b", "c");
          assertThat((Object[]) row.getArray(3).getArray()).containsExactly(5000000000L);
        }
      }
    }
  }

  @Test
  void postgresTakesWhatTheProtocolLeavesUntyped() throws Exception {
    String uuid = "123e4567-e89b-12d3-a456-426614174000";
    try (Scratch scratch = Sql.postgres();
        Served served = Served.of(scratch, Served.WRITABLE);
        Connection client = served.connect()) {
      // Describing the statement fails at first, which must not abort the transaction.
      client.setAutoCommit(false);
      Sql.run(client, "DELETE FROM numbers WHERE n > 3");
      PreparedStatement query =
          client.prepareStatement(
              "SELECT COUNT(*), 'NaN'::numeric FROM numbers WHERE (? IS NULL OR n = ?) AND '"
                  + uuid
                  + "'::uuid = ? AND n = ANY (?)");
      query.setNull(1, Types.INTEGER);
      query.setNull(2, Types.INTEGER);
      query.setString(3, uuid);
      query.setArray(4, client.createArrayOf("INTEGER", new Object[] {2, 3, 4}));
      ResultSet row = query.executeQuery();
      row.next();
      assertThat(row.getInt(1)).isEqualTo(2);
      assertThat(row.getDouble(2)).isNaN();
      assertThat(Sql.state(() -> Sql.one(client, "SELECT 'infinity'::date"))).isEqualTo("22008");
      client.rollback();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "typed, 2024-01-01 10:00:00.123456, 2024-01-01 10:00:00+02",
    "utc, 2024-01-01 10:00:00.123456, 2024-01-01 08:00:00.000 UTC",
    "millis, 2024-01-01 10:00:00.123, 2024-01-01 08:00:00.000 UTC",
    "text, 2024-01-01 10:00:00.123456, 2024-01-01 10:00:00+02"
  })
  void timestampsFollowTheSetting(String setting, String plain, String zoned) throws Exception {
    try (Scratch scratch = Database.H2.scratch();
        Served served = Served.of(scratch, "database.db.timestamps=" + setting);
        Connection client = served.connect()) {
      assertThat(Sql.one(client, "SELECT TIMESTAMP '2024-01-01 10:00:00.123456'")).isEqualTo(plain);
      assertThat(Sql.one(client, "SELECT TIMESTAMP WITH TIME ZONE '2024-01-01 10:00:00+02'"))
          .isEqualTo(zoned);
    }
  }

  @OnEachDatabase
  void noTimeSilentlyLosesDigits(Database database) throws Exception {
    assumeTrue(database != Database.SQLITE);
    try (Scratch scratch = database.scratch();
        Served served = Served.of(scratch, "limit.frame-rows=1")) {
      scratch.execute(
          "CREATE TABLE times (id INT PRIMARY KEY, stamp %s(6), clock TIME(6))"
              .formatted(database.isMySqlFamily() ? "DATETIME" : "TIMESTAMP"),
          "INSERT INTO times VALUES (1, '2024-01-01 10:00:00.123', '10:00:00.123'), (2, '2024-01-01 10:00:00.123456', '10:00:00.123456')");
      for (String encoding : Endpoint.ENCODINGS) {
        try (Connection client = served.connect(encoding)) {
          PreparedStatement one =
              client.prepareStatement("SELECT stamp, clock FROM times WHERE id = ?");
          one.setInt(1, 1);
          ResultSet row = one.executeQuery();
          assertThat(row.next()).isTrue();
          assertThat(row.getObject(1)).isEqualTo(Timestamp.valueOf("2024-01-01 10:00:00.123"));
          one.setInt(1, 2);
          row = one.executeQuery();
          assertThat(row.next()).isTrue();
          assertThat(row.getObject(1)).isEqualTo("2024-01-01 10:00:00.123456");
          assertThat(row.getObject(2)).isEqualTo("10:00:00.123456");
          ResultSet late =
              client.createStatement().executeQuery("SELECT id, stamp FROM times ORDER BY id");
          assertThat(Sql.state(() -> Sql.readInOrder(late, 1))).isEqualTo("22008");
        }
      }
    }
  }

  @Test
  void inUtcAZonedTimestampIsItsInstantToAClientInUtc() throws Exception {
    try (Scratch scratch = Sql.postgres();
        Served served = Served.of(scratch, "database.db.timestamps=utc");
        Connection client = DriverManager.getConnection(served.jdbcUrl(";timeZone=UTC"))) {
      assertThat(Answer.of(client, "SELECT '2024-01-01 10:00+02'::timestamptz").rows().get(0))
          .containsExactly(Timestamp.from(Instant.parse("2024-01-01T08:00:00Z")));
    }
  }

  @Test
  void sqliteNeverGarblesALateValueOfAnotherType() throws Exception {
    try (Scratch scratch = Sql.withNumbers(Database.SQLITE);
        Served served = Served.of(scratch, "limit.frame-rows=10");
        Connection client = served.connect()) {
      Answer wide =
          Answer.of(
              client, "SELECT CASE n WHEN 1000 THEN 5000000000 ELSE n END FROM numbers ORDER BY n");
      assertThat(wide.rows().get(999)).containsExactly(5000000000L);
      assertThat(
              Sql.state(
                  () ->
                      Answer.of(
                          client,
                          "SELECT CASE n WHEN 1000 THEN 1.5 ELSE n END FROM numbers ORDER BY n")))
          .isEqualTo("22000");
    }
  }

  @OnEachDatabase
  void errorsKeepTheirCodesAndCarryNoTrace(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch, Served.WRITABLE)) {
      SQLException expected = Answer.of(scratch.raw(), "SELECT nothing_here").failure();
      for (String encoding : Endpoint.ENCODINGS) {
        try (Connection client = served.connect(encoding)) {
          client.setReadOnly(encoding.equals("json"));
          var actual =
              (org.apache.calcite.avatica.AvaticaSqlException)
                  Answer.of(client, "SELECT nothing_here").failure();
          assertThat(actual.getSQLState()).isEqualTo(expected.getSQLState());
          assertThat(actual.getErrorCode()).isEqualTo(expected.getErrorCode());
          assertThat(actual.getStackTraces()).allMatch(String::isEmpty);
          assertThat(actual.getRemoteServer()).isNull();
        }
      }
    }
  }

  @OnEachDatabase
  void listsWhatTheRawDriverLists(Database database) throws Exception {
    try (Scratch scratch = Sql.withNumbers(database);
        Served served = Served.of(scratch, "limit.statements=2");
        Connection client = served.connect()) {
      Connection raw = scratch.raw();
      String catalog = raw.getCatalog();
      String table = database == Database.H2 ? "NUMBERS" : "numbers";
      DatabaseMetaData ours = client.getMetaData();
      DatabaseMetaData theirs = raw.getMetaData();
      assertThat(column(ours.getTables(catalog, null, table, new String[] {"TABLE"}), "TABLE_NAME"))
          .containsExactly(table);
      assertThat(column(ours.getColumns(catalog, null, table, "%"), "DATA_TYPE"))
          .containsExactly("" + Types.INTEGER);
      assertThat(column(ours.getSchemas(), "TABLE_SCHEM"))
          .isEqualTo(column(theirs.getSchemas(), "TABLE_SCHEM"));
      assertThat(column(ours.getTableTypes(), "TABLE_TYPE"))
          .isEqualTo(column(theirs.getTableTypes(), "TABLE_TYPE"));
      assertThat(column(ours.getTypeInfo(), "TYPE_NAME"))
          .isEqualTo(column(theirs.getTypeInfo(), "TYPE_NAME"));
      assertThat(column(ours.getCatalogs(), "TABLE_CAT").contains(catalog))
          .isEqualTo(catalog != null);
      assertThat(ours.getSQLKeywords()).isEqualTo(theirs.getSQLKeywords());
    }
  }

  private static List<String> column(ResultSet rows, String label) throws SQLException {
    List<String> values = new ArrayList<>();
    while (rows.next()) {
      values.add(rows.getString(label));
    }
    return values;
  }
}
