package dev.unknot.it.jdbc;

import static dev.unknot.it.jdbc.Shop.COUNTS;
import static dev.unknot.it.jdbc.Shop.explain;
import static dev.unknot.it.jdbc.Shop.firstColumn;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.UnknotDriver;
import dev.unknot.api.Listener;
import dev.unknot.api.Statistics;
import dev.unknot.it.Database;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.management.Attribute;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MonitoringTest {
  private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

  @Test
  void listenersAndCountersSeeARewriteButNoValue() throws SQLException {
    String sql = COUNTS.replace("ORDER", "/* secret */ WHERE c.name <> '%s' AND c.id < 4711 ORDER");
    List<Listener.Event> events = new ArrayList<>();
    Listener broken =
        event -> {
          throw new IllegalStateException("a listener's own fault");
        };
    Listener listener = events::add;
    Statistics before = Statistics.current();
    Listener.add(broken);
    Listener.add(listener);
    try (Shop shop = new Shop(Database.H2)) {
      firstColumn(query(shop.forced, sql.formatted("secret")));
      firstColumn(query(shop.forced, sql.formatted("other secret")));
      firstColumn(query(shop.scratch.unknot(), COUNTS));
    } finally {
      Listener.remove(broken);
      Listener.remove(listener);
    }
    Statistics after = Statistics.current();
    assertThat(after.seen() - before.seen()).isEqualTo(3);
    assertThat(after.rewritten() - before.rewritten()).isEqualTo(2);
    assertThat(after.declined().get("no gain expected"))
        .isEqualTo(before.declined().get("no gain expected") + 1);
    assertThat(events).extracting(Listener.Event::kind).containsOnly(Listener.Kind.REWRITE);
    assertThat(events.get(1).statement()).contains("WHERE c.name <> ? AND c.id < ? ORDER BY");
    assertThat(events.toString()).doesNotContain("secret", "4711");
  }

  @Test
  void theBeanShowsTheTopStatementsAndSwitchesRewritingOff() throws Exception {
    try (Shop shop = Shop.large(Database.H2)) {
      Connection connection = shop.forced;
      firstColumn(query(connection, COUNTS));
      ObjectName name = new ObjectName("dev.unknot:type=Driver");
      awaitBackgroundWork();
      assertThat((Long) SERVER.getAttribute(name, "Rewritten")).isPositive();
      assertNothingIsEstimated(connection);
      assertThat(SERVER.getAttribute(name, "TimeSavedMillis"))
          .isEqualTo(Statistics.current().timeSaved().toMillis());
      assertThat((CompositeData[]) SERVER.getAttribute(name, "TopStatements"))
          .extracting(top -> top.get("statement"))
          .contains(COUNTS);
      SERVER.setAttribute(name, new Attribute("Enabled", false));
      try {
        assertThat(isRewritten(query(connection, COUNTS + " LIMIT 1"))).isFalse();
        assertThat(explain(connection, COUNTS).reason()).contains("switched off");
      } finally {
        SERVER.setAttribute(name, new Attribute("Enabled", true));
      }
      assertThat(isRewritten(query(connection, COUNTS + " LIMIT 1"))).isTrue();
    }
  }

  /** In {@code always} the original never runs. */
  private static void assertNothingIsEstimated(Connection forced) throws SQLException {
    Statistics before = Statistics.current();
    firstColumn(query(forced, COUNTS));
    Statistics after = Statistics.current();
    assertThat(entry(after).executions()).isGreaterThan(entry(before).executions());
    assertThat(entry(after).originalMeasured()).isFalse();
    assertThat(entry(after).originalTime()).isZero();
    assertThat(after.timeSaved()).isEqualTo(before.timeSaved());
  }

  private static Statistics.Entry entry(Statistics of) {
    return of.top().stream().filter(top -> top.statement().equals(COUNTS)).findAny().orElseThrow();
  }

  @Test
  void flightRecorderGetsAnEventForARewrite() throws Exception {
    try (Shop shop = new Shop(Database.H2);
        Events rewrites = new Events(Listener.Kind.REWRITE, "dev.unknot.Rewrite")) {
      firstColumn(query(shop.forced, COUNTS));
      assertThat(rewrites.recorded("statement")).containsExactly(COUNTS);
    }
  }

  @Test
  void aRegisteredBeanDoesNotKeepItsClassLoader() throws Exception {
    ObjectName all = new ObjectName("dev.unknot:*");
    try (Shop shop = new Shop(Database.H2)) {
      firstColumn(query(shop.forced, COUNTS));
    }
    awaitBackgroundWork();
    int mostBeans = Integer.MAX_VALUE;
    for (int deployment = 0; deployment < 2; deployment++) {
      WeakReference<ClassLoader> loader = deployAndRegister();
      int beans = SERVER.queryNames(all, null).size();
      assertThat(beans).as("the last copy's is gone").isBetween(2, mostBeans);
      mostBeans = beans;
      for (int i = 0; i < 10 && loader.get() != null; i++) {
        System.gc();
      }
      assertThat(loader.get()).isNull();
    }
  }

  private static WeakReference<ClassLoader> deployAndRegister() throws Exception {
    URL driver = UnknotDriver.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {driver}, ClassLoader.getPlatformClassLoader())) {
      Method start =
          loader.loadClass("dev.unknot.run.monitor.Management").getMethod("startIfCheap");
      start.invoke(null);
      awaitBackgroundWork();
      return new WeakReference<>(loader);
    }
  }

  private static void awaitBackgroundWork() throws InterruptedException {
    for (String name : List.of("unknot-start", "unknot-jmx")) {
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getName().equals(name)) {
          thread.join();
        }
      }
    }
  }
}
