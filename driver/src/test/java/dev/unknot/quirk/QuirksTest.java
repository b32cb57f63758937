package dev.unknot.quirk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.dialect.Product;
import dev.unknot.dialect.Version;
import dev.unknot.dialect.postgres.PostgresDialect;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QuirksTest {
  private static final Pattern NAME = Pattern.compile("\\{@code[\\s*]+([a-z0-9-]+)}");

  @Test
  void theListHoldsEveryQuirk() throws Exception {
    List<String> written = new ArrayList<>();
    for (Path file : files("driver/src/main/java/dev/unknot/quirk")) {
      if (Files.readString(file).contains(" extends Quirk ")) {
        written.add(file.getFileName().toString().replace(".java", ""));
      }
    }
    assertThat(Quirks.ALL)
        .extracting(quirk -> quirk.getClass().getSimpleName())
        .containsExactlyInAnyOrderElementsOf(written);
  }

  @Test
  void evidenceNamesCasesThatExist() throws Exception {
    List<String> cases = new ArrayList<>();
    for (Path file : files("it-tests/src/test/resources")) {
      Files.readAllLines(file).stream()
          .filter(line -> line.startsWith("-- case: "))
          .forEach(line -> cases.add(line.substring("-- case: ".length())));
    }
    List<String> named = new ArrayList<>();
    for (Path file : files("driver/src/main/java/dev/unknot/quirk")) {
      String[] parts = Files.readString(file).split("Evidence:", 2);
      if (parts.length == 2) {
        NAME.matcher(parts[1].split("\\*/")[0]).results().forEach(name -> named.add(name.group(1)));
      }
    }
    assertThat(named)
        .isNotEmpty()
        .allSatisfy(name -> assertThat(cases.contains(name)).as(name).isTrue());
  }

  @Test
  void aMendedFaultHoldsOnlyForEarlierVersionsOfItsProduct() {
    Versions affected = Versions.before(Product.POSTGRES, "13.2");
    assertThat(affected.include(new PostgresDialect(Version.of("12.20"), true))).isTrue();
    assertThat(affected.include(new PostgresDialect(Version.of("13.1"), true))).isTrue();
    assertThat(affected.include(new PostgresDialect(Version.of("13.2"), true))).isFalse();
    assertThat(Versions.all(Product.H2).include(new PostgresDialect(Version.of("12"), true)))
        .isFalse();
  }

  private static List<Path> files(String folder) throws IOException, URISyntaxException {
    Path classes =
        Path.of(Quirks.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (Stream<Path> all = Files.walk(classes.resolve("../../..").resolve(folder))) {
      return all.filter(file -> file.toString().matches(".*\\.(java|sql)")).toList();
    }
  }
}
