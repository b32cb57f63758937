package dev.unknot.it.apps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.UnknotDriver;
import dev.unknot.it.Database;
import dev.unknot.it.Fork;
import dev.unknot.it.Scratch;
import dev.unknot.it.apps.Host.Layout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Class loaders and modules, each case in a JVM of its own. */
class DeploymentTest {
  /** It closes with its last connection, and leaves no shutdown hook to hold H2's loader. */
  private static final String H2_URL = "jdbc:unknot:h2:mem:visits;DB_CLOSE_ON_EXIT=FALSE";

  @TempDir static Path jars;

  @BeforeAll
  static void collectJars() throws Exception {
    Path unknot = Fork.origin(UnknotDriver.class);
    if (Files.isDirectory(unknot)) {
      tool("jar", "--create", "--file", jar("unknot"), "-C", unknot.toString(), ".");
    } else {
      Files.copy(unknot, Path.of(jar("unknot")));
    }
    Files.copy(Fork.origin(org.h2.Driver.class), Path.of(jar("h2")));
    Files.copy(Fork.origin(org.postgresql.Driver.class), Path.of(jar("postgres")));
  }

  @ParameterizedTest
  @CsvSource({
    "UNKNOT_IN_APPLICATION, H2",
    "UNKNOT_IN_APPLICATION, POSTGRES",
    "UNKNOT_IN_SERVER, H2",
    "UNKNOT_IN_SERVER_WITHOUT_CONTEXT, H2",
    "SIBLINGS_WITH_CONTEXT, POSTGRES"
  })
  void findsTheDriverAndLetsGoOnUndeploy(Layout layout, Database database) throws Exception {
    assumeTrue(database.available());
    try (Scratch scratch = database.scratch()) {
      assertSucceeds(host(layout, database, url(scratch)));
    }
  }

  @Test
  void loadsADriverThatIsOutOfReachOnlyIfItsJarIsNamed() throws Exception {
    assertThat(host(Layout.SIBLINGS, Database.H2, H2_URL).output())
        .contains("No JDBC driver accepts", "unknot.vendor.jar");
    assertSucceeds(host(Layout.SIBLINGS, Database.H2, H2_URL + ";unknot.vendor.jar=h2.jar"));
  }

  @Test
  void aUrlCannotNameAJarInAnotherFolder() {
    for (String name : List.of("../h2.jar", jar("h2"), "lib\\h2.jar", "C:h2.jar", "..")) {
      assertThatThrownBy(() -> DriverManager.getConnection(H2_URL + ";unknot.vendor.jar=" + name))
          .hasMessageContaining("without a folder");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRES"})
  void runsOnTheModulePath(Database database, @TempDir Path module) throws Exception {
    assumeTrue(database.available());
    String visitor = Visitor.class.getName().replace('.', '/') + ".class";
    Files.createDirectories(module.resolve(visitor).getParent());
    Files.copy(Fork.origin(Visitor.class).resolve(visitor), module.resolve(visitor));
    // As with any driver, the application does not name Unknot's module.
    Path descriptor =
        Files.writeString(module.resolve("module-info.java"), "module app { requires java.sql; }");
    tool("javac", descriptor.toString());
    String modules =
        String.join(
            System.getProperty("path.separator"),
            module.toString(),
            jar("unknot"),
            jar(database.id()));
    try (Scratch scratch = database.scratch()) {
      assertSucceeds(
          Fork.java("-p", modules, "-m", "app/" + Visitor.class.getName(), url(scratch)));
    }
  }

  private static Fork host(Layout layout, Database database, String url) throws Exception {
    return Fork.java(
        // The JDK's own caches hold classes softly.
        "-XX:SoftRefLRUPolicyMSPerMB=0",
        "-cp",
        Fork.origin(Host.class).toString(),
        Host.class.getName(),
        layout.name(),
        jar("unknot"),
        jar(database.id()),
        url);
  }

  private static String url(Scratch scratch) {
    return scratch.database() == Database.H2 ? H2_URL : scratch.unknotUrl();
  }

  private static void assertSucceeds(Fork run) {
    assertThat(run.exitCode()).as(run.output()).isZero();
  }

  private static String jar(String name) {
    return jars.resolve(name + ".jar").toString();
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
