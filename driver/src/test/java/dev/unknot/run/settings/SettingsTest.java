package dev.unknot.run.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private final Properties info = new Properties();
  private final Properties system = new Properties();
  private final Map<String, String> environment = new HashMap<>();
  @TempDir Path folder;

  private Settings read(String url) throws SQLException {
    return new Settings(new Target("jdbc:unknot:" + url, info), system, environment);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          h2:mem:a;unknot.mode=off                        | h2:mem:a
          h2:mem:a;MODE=MySQL;UNKNOT.MODE=OFF;INIT=a\\;b  | h2:mem:a;MODE=MySQL;INIT=a\\;b
          postgresql://h/d?unknot.mode=off                | postgresql://h/d
          postgresql://h/d?unknot.mode=%6Fff&p=a%26;b     | postgresql://h/d?p=a%26;b
          mysql://h/d?a=1&unknot.mode=off&b=2             | mysql://h/d?a=1&b=2
          sqlite::memory:?unknot.mode=off                 | sqlite::memory:
          sqlite:unknot.db?unknot.mode=off                | sqlite:unknot.db
          hive2://h/d;a=1;unknot.mode=off?b=2;c=3#d=4     | hive2://h/d;a=1?b=2;c=3#d=4
          hive2://h/d?unknot.mode=off;b=2                 | hive2://h/d?b=2
          hive2://h/d?b=2#unknot.mode=off                 | hive2://h/d?b=2
          other://h;a=1;unknot.mode=off                   | other://h;a=1
          """)
  void takesOnlyItsOwnParametersFromTheUrl(String swapped, String rest) throws SQLException {
    assertThat(read(swapped).mode()).isEqualTo(Mode.OFF);
    assertThat(new Target("jdbc:unknot:" + swapped, info).url()).isEqualTo("jdbc:" + rest);
  }

  @Test
  void passesOtherPropertiesOnAndLeavesTheCallersAlone() throws SQLException {
    Properties defaults = new Properties();
    defaults.setProperty("user", "me");
    Properties given = new Properties(defaults);
    given.put("timeout", 5);
    given.put("unknot.fallback", false);
    Target target = new Target("jdbc:unknot:h2:mem:", given);
    assertThat(target.properties()).isEqualTo(Map.of("user", "me", "timeout", 5));
    assertThat(new Settings(target, system, environment).fallback()).isFalse();
    assertThat(given).hasSize(2);
  }

  @Test
  void eachSourceOverridesThoseAfterIt() throws Exception {
    assertThat(read("h2:mem:").mode()).isEqualTo(Mode.AUTO);
    Path file = Files.writeString(folder.resolve("u.properties"), "unknot.mode=off");
    environment.put("UNKNOT_CONFIG", file.toString());
    assertThat(read("h2:mem:").mode()).isEqualTo(Mode.OFF);
    environment.put("UNKNOT_MODE", "always");
    assertThat(read("h2:mem:").mode()).isEqualTo(Mode.ALWAYS);
    system.setProperty("unknot.mode", "shadow");
    assertThat(read("h2:mem:").mode()).isEqualTo(Mode.SHADOW);
    info.setProperty("unknot.mode", "off");
    assertThat(read("h2:mem:").mode()).isEqualTo(Mode.OFF);
    assertThat(read("h2:mem:;unknot.mode=auto").mode()).isEqualTo(Mode.AUTO);
  }

  @Test
  void readsAFileAsNotepadSavesIt() throws Exception {
    Path file = folder.resolve("u.properties");
    Files.writeString(file, "\uFEFFunknot.mode = always \r\n# note\r\n");
    info.setProperty("unknot.config", file.toString());
    assertThat(read("h2:mem:").mode()).isEqualTo(Mode.ALWAYS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          h2:mem:;unknot.moed=off                       | unknot.moed           | unknot.mode, unknot.fallback
          h2:mem:;unknot.mode=fast                      | unknot.mode           | auto, always, shadow, off
          h2:mem:;unknot.fallback                       | unknot.fallback       | true, false
          h2:mem:;unknot.dialect=oracle                 | unknot.dialect        | postgres
          h2:mem:;unknot.rules.disabled=none            | unknot.rules.disabled | Accepted
          h2:mem:a?unknot.mode=off                      | unknot.mode           | ;key=value
          mysql://h/d;unknot.mode=off                   | unknot.mode           | ?key=value
          mysql://h/d?unknot.mode=off;password=secret   | unknot.mode           | auto
          mysql://h/d?unknot.config=100%                | unknot.config         | %25
          jdbc:h2:mem:                                  | without jdbc:         | postgresql://
          """)
  void refusesNamingTheKeyAndWhatIsAccepted(String url, String key, String accepted) {
    assertThatThrownBy(() -> read(url))
        .isInstanceOf(SQLException.class)
        .hasMessageContainingAll(key, accepted)
        .hasMessageNotContaining("secret");
  }

  @Test
  void ignoresTheVariablesOfAKubernetesService() throws SQLException {
    environment.put("UNKNOT_SERVICE_HOST", "x");
    environment.put("UNKNOT_SERVICE_PORT", "80");
    environment.put("UNKNOT_SERVER_PORT_80_TCP_ADDR", "x");
    environment.put("UNKNOT_MODE", "");
    assertThat(read("h2:mem:").mode()).isEqualTo(Mode.AUTO);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          variable | UNKNOT_HOME   | /opt/unknot       | UNKNOT_HOME
          variable | UNKNOT_MODE   | of                | auto, always, shadow
          variable | UNKNOT_CONFIG | no-such-file      | no-such-file
          system   | unknot.moed   | off               | unknot.moed
          UTF-8    | unknot.mode   | off # incident 42 | off # incident 42
          UTF-8    | unknot.config | other             | inside the file
          UTF-8    | unknot.mode   | \\u12             | u.properties
          UTF-16   | unknot.mode   | off               | UTF-8
          """)
  void aFaultFromOutsideSwitchesOffAndKeepsTheOtherSettings(
      String source, String key, String value, String named) throws Exception {
    environment.put("UNKNOT_VENDOR_JAR", "h2.jar");
    switch (source) {
      case "variable" -> environment.put(key, value);
      case "system" -> system.setProperty(key, value);
      default -> {
        Path file = folder.resolve("u.properties");
        Files.writeString(file, key + "=" + value, Charset.forName(source));
        info.setProperty("unknot.config", file.toString());
      }
    }
    Settings settings = read("h2:mem:;unknot.mode=always");
    assertThat(settings.mode()).isEqualTo(Mode.OFF);
    assertThat(settings.fault()).contains(named);
    assertThat(settings.vendorJar()).isEqualTo("h2.jar");
  }
}
