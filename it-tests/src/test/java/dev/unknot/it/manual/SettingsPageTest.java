package dev.unknot.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.run.settings.Mode;
import dev.unknot.run.settings.Settings;
import dev.unknot.run.settings.Target;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class SettingsPageTest {
  private static final Page PAGE = Page.of("settings");

  @Test
  void listsEveryKeyWithItsDefaultAndChoices() throws SQLException {
    List<DriverPropertyInfo> all = settings("jdbc:unknot:h2:mem:").propertyInfo();
    Page table = PAGE.section("Keys");
    assertThat(table.find("(?m)^\\| `([^`]+)`"))
        .containsExactlyInAnyOrderElementsOf(all.stream().map(key -> key.name).toList());
    for (DriverPropertyInfo key : all) {
      String row = table.find("(?m)^\\| `" + key.name + "` (.*)").get(0);
      assertThat(row).startsWith(key.value.isEmpty() ? "| |" : "| `" + key.value + "` |");
      for (String choice : key.choices == null ? new String[0] : key.choices) {
        assertThat(row).contains("`" + choice + "`");
      }
    }
  }

  @Test
  void eachUrlHasItsEffect() throws SQLException {
    for (String url : PAGE.section("The URL").find("`(jdbc:unknot:[^`]+)`")) {
      assertThat(settings(url).mode()).as(url).isEqualTo(Mode.OFF);
      assertThat(new Target(url, new Properties()).url()).doesNotContain("unknot");
    }
  }

  @Test
  void everyUrlInTheManualIsAccepted() throws Exception {
    for (Page page : Page.all()) {
      for (String url : page.findAny("(jdbc:unknot:\\w[^\\s`\"']+)")) {
        assertThat(new Target(url, new Properties()).url()).doesNotContain("unknot");
        settings(url);
      }
    }
  }

  private static Settings settings(String url) throws SQLException {
    return new Settings(new Target(url, new Properties()), new Properties(), Map.of());
  }
}
