package dev.unknot.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unknot.serve.config.ConfigException;
import dev.unknot.serve.config.ConfigFile;
import dev.unknot.serve.config.ConfigReader;
import dev.unknot.serve.config.PasswordHash;
import dev.unknot.serve.config.ServerConfig;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starts that must be refused, and the config file. it-tests has the running server. */
@Timeout(60)
class ServeCommandTest {
  private static final String DATABASE = "database.a.url=jdbc:h2:mem:a\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "prot=1|prot is not a setting",
        "port=hunter2|port must be a whole number",
        "version=2|version must be 1",
        "database.a.url=jdbc:h2:mem:b|database.a.url is given twice",
        "database.a.pool=3|database.a.pool-size",
        "database.a.read-only=hunter2|database.a.read-only must be true or false",
        "database.a.timestamps=hunter2|typed, utc, millis, text",
        "database.a.password=${NOT_SET_ANYWHERE}|database.a.password needs the variable"
            + " NOT_SET_ANYWHERE",
        "database.a.password=hunter2\\u12|after database.a.url",
        "database.b.url=hunter2|database.b.url must be a JDBC URL",
        "database.b.user=x|database.b.url must be a JDBC URL",
        "database.b.url=jdbc:sqlite::memory:|connections can share",
        "database.b.url=jdbc:nothing://x?password=hunter2|database.b.url: No driver",
        "default-database=b|default-database must be one of a",
        "user.ann.password=hunter2|user.ann.password is not a setting",
        "user.ann.password-hash=hunter2|user.ann.password-hash must be",
        "user.ann.databases=b|user.ann.databases must be",
        "limit.query-time=30|limit.query-time must be a time",
        "limit.frame-size=0KB|limit.frame-size must be a size",
        "tls.keystore=server.p12|tls.keystore and tls.password"
      })
  void aBadConfigIsRefusedByKeyWithoutItsValue(String line, String message) throws Exception {
    Path file = Files.writeString(folder.resolve("server.properties"), DATABASE + line);
    Run run = Run.of("serve", "--config", file.toString());
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains(message).doesNotContain("hunter2");
  }

  @Test
  void anotherAddressNeedsUsersOrAWaiver() throws Exception {
    assertThatThrownBy(() -> read(DATABASE + "host=0.0.0.0"))
        .hasMessageContaining("allow-unauthenticated");
    assertThat(
            read(DATABASE + "host=0.0.0.0\nallow-unauthenticated=true").host().isAnyLocalAddress())
        .isTrue();
    assertThat(
            read(DATABASE + "host=0.0.0.0\nuser.a.b@c.password-hash=${ANN_PASSWORD_HASH}").users())
        .containsOnlyKeys("a.b@c");
  }

  @Test
  void aPortInUseIsRefused() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      Run run = Run.of("serve", "--url", "jdbc:h2:mem:taken", "--port", "" + taken.getLocalPort());
      assertThat(run.exitCode()).isEqualTo(2);
      assertThat(run.err()).contains("port " + taken.getLocalPort());
    }
  }

  @Test
  void theExampleIsValidAndShowsTheDefaults() throws Exception {
    String example = Files.readString(Path.of("../config/server.properties"));
    ServerConfig plain = read(example);
    ServerConfig uncommented = read(example.replaceAll("(?m)^#(?=[a-z])", ""));
    assertThat(plain.databases().get(0).password()).isEqualTo("$1\\");
    assertThat(uncommented.limits()).isEqualTo(plain.limits());
    assertThat(uncommented.databases().get(0)).isEqualTo(plain.databases().get(0));
  }

  @Test
  void printsAHashThatTheConfigAccepts() throws Exception {
    Path file = Files.writeString(folder.resolve("password"), "hunter2\n");
    Run run = Run.of("serve", "--hash-password", "--password-file", file.toString());
    PasswordHash hash =
        read(DATABASE + "user.ann.password-hash=" + run.out()).users().get("ann").password();
    assertThat(hash.matches("hunter2")).isTrue();
  }

  private ServerConfig read(String text) throws ConfigException {
    Map<String, String> variables =
        Map.of(
            "SHOP_PASSWORD",
            "$1\\",
            "KEYSTORE_PASSWORD",
            "k",
            "ANN_PASSWORD_HASH",
            PasswordHash.of("a", 1000).format());
    return ConfigReader.read(ConfigFile.parse(text, variables), folder);
  }
}
