package dev.unknot.it.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.api.Listener;
import dev.unknot.api.Statistics;
import dev.unknot.api.UnknotMXBean;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.Scratch;
import dev.unknot.run.Explanation;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Ids, bans, pins and kept verdicts, on connections that stay open. */
@Timeout(120)
class ControlTest {
  /** On six rows, {@code auto} leaves it alone. */
  private static final String SQL = Fixture.CORRELATED + " WHERE id > 0";

  private static final String HEADER = "# Unknot's verdicts, version 1\n";

  @TempDir Path folder;

  /** The text of the rewrite that answered; empty if the original did. */
  private static String sent(Connection connection, String sql) throws SQLException {
    List<String> sent = new ArrayList<>(List.of(""));
    Listener listener =
        event -> sent.add(event.kind() == Listener.Kind.REWRITE ? event.detail() : "");
    Listener.add(listener);
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      int count = 0;
      while (rows.next()) {
        count++;
      }
      assertThat(count).isPositive();
    } finally {
      Listener.remove(listener);
    }
    return sent.get(sent.size() - 1);
  }

  private static Explanation explain(Connection connection, String sql) throws SQLException {
    return Explanation.read(connection.createStatement().executeQuery("EXPLAIN REWRITE " + sql));
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(50);
    }
  }

  @OnEachDatabase
  void theFileIsObeyedAsItChanges(Database database) throws Exception {
    Path file = folder.resolve("control");
    try (Scratch scratch = Fixture.create(database)) {
      Explanation offer = explain(scratch.forced(), SQL);
      assertThat(offer.sql()).endsWith("/* unknot:id " + offer.id() + " */");
      Connection approved =
          scratch.unknot("unknot.mode=approved", "unknot.fallback=false", "unknot.control=" + file);
      assertThat(sent(approved, SQL)).isEmpty();
      assertThat(explain(approved, SQL).reason()).contains("approved");

      Files.writeString(
          file,
          "\uFEFFversion 1\r\n pin  %s\t%s  # by ann\r\n".formatted(offer.id(), offer.form()));
      await(() -> !sent(approved, SQL).isEmpty());
      assertThat(sent(approved, SQL.replace("> 0", "> 3").toLowerCase(Locale.ROOT))).isNotEmpty();
      assertThat(sent(approved, SQL.replace(">", "<>"))).isEmpty();
      assertThat(explain(approved, SQL)).returns(offer.sql(), Explanation::sql);

      Files.writeString(file, "ban %s\npin %1$s %s".formatted(offer.id(), offer.form()));
      await(() -> sent(approved, SQL).isEmpty());
      assertThat(explain(approved, SQL).reason()).contains("banned");
    }
  }

  @Test
  void offAndAMistakeWinOverTheUrl() throws Exception {
    Path file = folder.resolve("control");
    try (Scratch scratch = Fixture.create(Database.H2)) {
      Connection forced = scratch.unknot("unknot.mode=always", "unknot.control=" + file);
      for (String text : List.of("OFF # incident 42", "bann 8d60ff12-3a73")) {
        await(() -> !sent(forced, SQL).isEmpty());
        Files.writeString(file, text);
        await(() -> sent(forced, SQL).isEmpty());
        assertThat(sent(forced, SQL + " AND grp > " + text.length() + " - 99")).isEmpty();
        assertThat(explain(forced, SQL).reason())
            .containsAnyOf("switched off", "line 1 is none of");
        Files.delete(file);
      }
    }
  }

  @Test
  void aPinnedFormIsStillProved() throws Exception {
    String lookup = "SELECT id, (SELECT note FROM ledger l WHERE l.id = i.id) AS n FROM item i";
    try (Scratch scratch = Fixture.create(Database.H2)) {
      scratch.execute("ALTER TABLE ledger ADD CONSTRAINT one UNIQUE (id)");
      Explanation offer = explain(scratch.forced(), lookup);
      Path file =
          Files.writeString(folder.resolve("control"), "pin " + offer.id() + " " + offer.form());
      Connection pinned = scratch.unknot("unknot.control=" + file);
      assertThat(sent(pinned, lookup)).isNotEmpty();
      scratch.execute(
          "ALTER TABLE ledger DROP CONSTRAINT one", "INSERT INTO ledger VALUES (1, 'twice')");
      assertThatThrownBy(() -> sent(pinned, lookup)).hasMessageContaining("more than one row");
    }
  }

  @Test
  void theBeanBansAndPins() throws Exception {
    try (Scratch scratch = Fixture.create(Database.H2)) {
      Connection auto = scratch.unknot();
      Connection forced = scratch.forced();
      Explanation offer = explain(forced, SQL);
      assertThat(sent(auto, SQL)).isEmpty();
      assertThat(sent(forced, SQL)).isNotEmpty();
      MBeanServer server = ManagementFactory.getPlatformMBeanServer();
      ObjectName name = new ObjectName("dev.unknot:type=Driver");
      await(() -> server.isRegistered(name));
      UnknotMXBean bean = JMX.newMXBeanProxy(server, name, UnknotMXBean.class);
      try {
        bean.pin(offer.id(), offer.form());
        assertThat(sent(auto, SQL)).isNotEmpty();
        bean.ban(offer.id());
        long banned = Statistics.current().declined().get("banned");
        assertThat(sent(forced, SQL)).isEmpty();
        assertThat(Statistics.current().declined()).containsEntry("banned", banned + 1);
        assertThat(bean.getOrders()).containsEntry(offer.id(), "ban");
        assertThatThrownBy(() -> bean.ban("SELECT 1")).hasMessageContaining("An id looks like");
      } finally {
        bean.release(offer.id());
      }
      assertThat(sent(forced, SQL)).isNotEmpty();
    }
  }

  private static Scratch large() throws SQLException {
    Scratch scratch = Database.H2.scratch();
    scratch.execute(
        "CREATE TABLE item AS SELECT CAST(x AS INT) id, CAST(x / 2 AS INT) grp FROM SYSTEM_RANGE(1, 1500)");
    return scratch;
  }

  @Test
  void whatWasLearntIsKeptWithoutValuesAndBesideWhatWasThere() throws Exception {
    String other = "00000000-0000\t1.000\t>2.000\tsome form";
    Path file = Files.writeString(folder.resolve("verdicts"), HEADER + "damaged\n" + other);
    try (Scratch scratch = large()) {
      Connection auto = scratch.unknot("unknot.verdicts=" + file);
      String sql = SQL + " AND id <> 4711";
      String id = explain(auto, sql).id();
      await(() -> sent(auto, sql) != null && Files.readString(file).contains(id));
      assertThat(Files.readString(file))
          .contains(other)
          .containsPattern(id + "\t[\\d.]+\t>?[\\d.]+\t(?!original)")
          .doesNotContain("4711");
    }
  }

  @Test
  void aKeptVerdictLeadsFromTheFirstRunAndABadOneCostsOnlySpeed() throws Exception {
    Explanation offer;
    try (Scratch scratch = large()) {
      offer = explain(scratch.unknot(), SQL);
      assertThat(offer.rewritten()).isTrue();
      assertThat(firstRun(scratch, HEADER + offer.id() + " 100 100 original")).isEmpty();
      assertThat(firstRun(scratch, HEADER + offer.id() + " 1 100 no such form")).isEmpty();
      assertThat(firstRun(scratch, "SELECT 'a script, named by mistake'")).isNotEmpty();
    }
    try (Scratch scratch = Fixture.create(Database.H2)) {
      String form = explain(scratch.forced(), SQL).form();
      assertThat(firstRun(scratch, "")).isEmpty();
      assertThat(firstRun(scratch, HEADER + offer.id() + " 1 5000 " + form)).isNotEmpty();
    }
  }

  private String firstRun(Scratch scratch, String verdicts) throws Exception {
    Path file = Files.writeString(Files.createTempFile(folder, "verdicts", ""), verdicts);
    String sent = sent(scratch.unknot("unknot.verdicts=" + file), SQL);
    assertThat(Files.readString(file)).isEqualTo(verdicts);
    return sent;
  }
}
