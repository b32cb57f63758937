package dev.unknot.it.apps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.UnknotDriver;
import dev.unknot.cli.Main;
import dev.unknot.it.Fork;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

/** The jars that users get. */
class PackagingTest {
  private static Path driver;
  private static Path tool;

  @BeforeAll
  static void findJars() throws Exception {
    driver = Fork.origin(UnknotDriver.class);
    tool = Fork.origin(Main.class).resolveSibling("unknot.jar");
    assumeTrue(Files.isRegularFile(driver), "mvn verify builds the jars; mvn test does not");
  }

  @Test
  void theDriverIsSmallAndHoldsNothingButItself() throws IOException {
    assertThat(Files.size(driver)).isLessThan(2_000_000);
    try (ZipFile jar = new ZipFile(driver.toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .contains("META-INF/LICENSE")
          .allMatch(name -> name.matches("dev/(unknot/.*)?|META-INF/.*|module-info.class"));
    }
  }

  @Test
  void theDriverBringsNoDependency() throws Exception {
    String inherited =
        "/*/*[local-name() = 'dependencies']/*"
            + "[not(*[local-name() = 'scope'][. = 'test' or . = 'provided'])]";
    for (String pom : List.of("../pom.xml", "../driver/pom.xml")) {
      assertThat(XPathFactory.newInstance().newXPath().evaluate(inherited, new InputSource(pom)))
          .isEmpty();
    }
  }

  @Test
  void noEntryTellsWhenItWasBuilt() throws IOException {
    try (ZipFile jar = new ZipFile(driver.toFile())) {
      List<LocalDateTime> times = jar.stream().map(ZipEntry::getTimeLocal).distinct().toList();
      assertThat(times).hasSize(1);
    }
  }

  @Test
  void theToolKnowsItsVersion() throws Exception {
    assertThat(Fork.java("-jar", tool.toString(), "--version").output())
        .matches("unknot \\d+\\.\\d+\\.\\d+.*\\R");
  }

  @Test
  void theToolExplainsItsUse() throws Exception {
    Fork help = Fork.java("-jar", tool.toString(), "--help");
    assertThat(help.exitCode()).isZero();
    assertThat(help.output()).contains(Main.commandLine().getSubcommands().keySet());
  }

  @Test
  void theToolListsTheLicenceOfEachLibraryInIt() throws IOException {
    try (ZipFile jar = new ZipFile(tool.toFile())) {
      byte[] list = jar.getInputStream(jar.getEntry("META-INF/THIRD-PARTY.txt")).readAllBytes();
      List<String> groups =
          new String(list, StandardCharsets.UTF_8)
              .lines()
              .filter(line -> line.contains("https://"))
              .map(line -> line.split(" ")[0].replace('.', '/'))
              .toList();
      List<Path> bundled = librariesIn(jar);
      assertThat(bundled).as("listed").allMatch(lib -> groups.stream().anyMatch(g -> isOf(lib, g)));
      assertThat(groups)
          .as("bundled")
          .allMatch(g -> bundled.stream().anyMatch(lib -> isOf(lib, g)));
    }
  }

  /** A Maven repository keeps a jar in group/artifact/version. */
  private static boolean isOf(Path library, String group) {
    return library.getParent().getParent().getParent().endsWith(group);
  }

  private static List<Path> librariesIn(ZipFile tool) throws IOException {
    List<Path> bundled = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (entry.endsWith(".jar")) {
        try (ZipFile library = new ZipFile(entry)) {
          if (library.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.endsWith(".class") && !name.startsWith("dev/unknot/"))
              .anyMatch(name -> tool.getEntry(name) != null)) {
            bundled.add(Path.of(entry));
          }
        }
      }
    }
    return bundled;
  }
}
