package dev.unknot.it.rules;

import static dev.unknot.it.rules.Orders.explain;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.api.Rule;
import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import dev.unknot.it.answer.Explanation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Builds the guide's example as the guide says, and lets the driver find it in its jar. */
class ExampleJarTest {
  private static final String SOURCE = "../docs/example-rule";
  private static final String JOINS =
      " FROM orders o LEFT JOIN buyer b ON b.id = o.buyer LEFT JOIN buyer r ON r.id = b.referrer";

  private static URLClassLoader loader;

  @BeforeAll
  static void buildJar(@TempDir Path directory) throws Exception {
    URL driver = Rule.class.getProtectionDomain().getCodeSource().getLocation();
    String classes = directory.resolve("classes").toString();
    Path jar = directory.resolve("rule.jar");
    run(
        "javac",
        "-cp",
        Path.of(driver.toURI()).toString(),
        "-d",
        classes,
        SOURCE + "/example/DropUnusedJoins.java");
    run("jar", "cf", jar.toString(), "-C", classes, ".", "-C", SOURCE, "META-INF");
    loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, Rule.class.getClassLoader());
  }

  @AfterAll
  static void closeJar() throws Exception {
    loader.close();
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private static Connection connect(Orders orders, String setting) throws SQLException {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return orders.scratch.unknot(setting);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  @OnEachDatabase
  void dropsOnlyTheJoinsThatCannotMatter(Database database) throws SQLException {
    try (Orders orders = new Orders(database)) {
      Connection connection = connect(orders, "unknot.fallback=false");
      for (String sql : List.of("SELECT o.id" + JOINS, "SELECT COUNT(*)" + JOINS)) {
        Explanation explanation = explain(connection, sql);
        assertThat(explanation.rules()).as(explanation.reason()).isEqualTo("drop-unused-joins");
        assertThat(explanation.sql()).doesNotContain("JOIN");
        orders.assertRows(connection, sql, sql);
      }
      String one = "SELECT o.id, b.name" + JOINS;
      assertThat(explain(connection, one).sql()).containsOnlyOnce("JOIN");
      orders.assertRows(connection, one, one);
      for (String sql :
          List.of(
              "SELECT *" + JOINS,
              "SELECT o.id" + JOINS + " WHERE r.id IS NULL",
              "SELECT b.id FROM buyer b LEFT JOIN orders o ON o.buyer = b.id",
              "SELECT o.id FROM orders o JOIN buyer b ON b.id = o.buyer")) {
        assertThat(explain(connection, sql).rewritten()).as(sql).isFalse();
      }
      Connection disabled = connect(orders, "unknot.rules.disabled=drop-unused-joins");
      assertThat(explain(disabled, one).rewritten()).isFalse();
    }
  }
}
