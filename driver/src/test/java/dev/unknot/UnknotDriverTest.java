package dev.unknot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

class UnknotDriverTest {
  @Test
  void isFoundAsAServiceAndTakesOnlyItsOwnUrls() throws SQLException {
    assertThat(ServiceLoader.load(Driver.class)).hasAtLeastOneElementOfType(UnknotDriver.class);
    assertThat(new UnknotDriver().connect("jdbc:h2:mem:", new Properties())).isNull();
  }

  @Test
  void namesAMissingDriverAndNotThePassword() {
    assertThatThrownBy(
            () -> DriverManager.getConnection("jdbc:unknot:postgresql://localhost/d?password=pw1"))
        .hasMessageContaining("org.postgresql:postgresql")
        .hasMessageNotContaining("pw1");
  }

  @Test
  void theDatabasesRefusalArrivesIntact() {
    assertThatThrownBy(() -> DriverManager.getConnection("jdbc:unknot:h2:mem:none;IFEXISTS=TRUE"))
        .isInstanceOf(org.h2.jdbc.JdbcSQLNonTransientConnectionException.class);
  }

  @Test
  void listsItsSettingsBeforeThoseOfTheDatabase() throws SQLException {
    assertThat(new UnknotDriver().getPropertyInfo("jdbc:unknot:sqlite::memory:", null))
        .extracting(info -> info.name)
        .startsWith("unknot.mode")
        .contains("journal_mode");
  }
}
