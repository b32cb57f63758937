package dev.unknot.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.api.Rule;
import dev.unknot.api.Rules;
import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Explanation;
import dev.unknot.it.answer.Query;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every Java block of the manual compiles, and the rule among them works. */
class JavaExamplesTest {
  private static final String IMPORTS =
      """
      import static org.assertj.core.api.Assertions.assertThat;
      import dev.unknot.*;
      import dev.unknot.api.*;
      import dev.unknot.it.*;
      import dev.unknot.it.answer.*;
      import java.sql.*;
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void compile() throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
    for (Page page : Page.all()) {
      for (String block : page.findAny("(?s)```java\n(.*?)```")) {
        String name = "Example" + arguments.size();
        Path source = folder.resolve(name + ".java");
        arguments.add(Files.writeString(source, IMPORTS + asClass(name, block)).toString());
      }
    }
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, arguments.toArray(String[]::new))).isZero();
  }

  /** A block is a class, a method or some statements. */
  private static String asClass(String name, String block) {
    if (block.contains("class ")) {
      return block;
    }
    String member = block.contains("void ") ? block : "void run() throws Exception {" + block + "}";
    return "class " + name + " { String user, password, sql; " + member + "}";
  }

  @Test
  void theCustomRuleAddsItsFilter() throws Exception {
    String sql = "SELECT id FROM orders WHERE placed > 1";
    try (Scratch scratch = Database.H2.scratch();
        URLClassLoader loader =
            new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      scratch.execute(
          "CREATE TABLE orders (id INT PRIMARY KEY, placed INT, shipped INT)",
          "INSERT INTO orders VALUES (1, 1, 2), (2, 3, 3)");
      Constructor<?> constructor = loader.loadClass("ShippedAfterPlaced").getDeclaredConstructor();
      constructor.setAccessible(true);
      Connection connection = connect(scratch, (Rule) constructor.newInstance());
      Explanation explanation = Explanation.of(connection, Query.of(sql));
      assertThat(explanation.rules()).isEqualTo("shipped-after-placed");
      assertThat(explanation.sql()).containsPattern("\"SHIPPED\" >= \\w+\\.\"PLACED\"");
      assertThat(Answer.of(connection, sql).rows()).isEqualTo(Answer.of(scratch.raw(), sql).rows());
    }
  }

  private static Connection connect(Scratch scratch, Rule rule) throws Exception {
    Rules.register(rule);
    try {
      return scratch.unknot("unknot.fallback=false");
    } finally {
      Rules.unregister(rule);
    }
  }
}
