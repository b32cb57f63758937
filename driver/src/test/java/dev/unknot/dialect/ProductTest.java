package dev.unknot.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ProductTest {
  @ParameterizedTest
  @EnumSource(names = "OTHER", mode = EnumSource.Mode.EXCLUDE)
  void rewritesFromTheOldestVersionThatIsTested(Product product) throws Exception {
    Version oldest = first("\\| ([\\d.]+) \\|[^|]*\\| `" + product.id() + "`", "docs/databases.md");
    assertThat(product.supports(oldest)).isTrue();
    assertThat(product.supports(new Version(oldest.major(), oldest.minor(), oldest.patch() - 1)))
        .isFalse();
    // MariaDB cannot be installed by version.
    if (product != Product.MARIADB) {
      assertThat(first(product.id() + "-([\\d.]+\\d)", "it-tests/versions.sh")).isEqualTo(oldest);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "jdbc:postgresql://host/db, POSTGRES",
    "JDBC:H2:mem:, H2",
    "jdbc:hive2://host, SPARK",
    "jdbc:h2o:x, OTHER",
    "jdbc:oracle:thin:@host, OTHER"
  })
  void knowsADriverByItsUrl(String url, Product product) {
    assertThat(Product.ofUrl(url)).isEqualTo(product);
  }

  private static Version first(String pattern, String file) throws Exception {
    Path classes =
        Path.of(Product.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Matcher found =
        Pattern.compile(pattern)
            .matcher(Files.readString(classes.resolve("../../..").resolve(file)));
    assertThat(found.find()).as(pattern).isTrue();
    return Version.of(found.group(1));
  }
}
