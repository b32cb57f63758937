package dev.unknot.serve.pool;

import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Word;
import dev.unknot.guard.SessionSetting;
import dev.unknot.serve.config.DatabaseConfig;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * H2, where an administrator's SQL can read files and run Java. If the configured user is one, the
 * server makes a user without those rights, and serves through that.
 */
final class H2Backend extends Backend {
  private static final String USER_PREFIX = "UNKNOT_SERVE_";
  private static final String LEFT_BEHIND =
      """
      SELECT u.USER_NAME FROM INFORMATION_SCHEMA.USERS u
      LEFT JOIN INFORMATION_SCHEMA.SESSIONS s ON s.USER_NAME = u.USER_NAME
      WHERE s.USER_NAME IS NULL AND REGEXP_LIKE(u.USER_NAME, '^UNKNOT_SERVE_[0-9A-F]{32}$', 'i')\
      """;
  private static final int NEEDS_ADMIN = 90040;
  private static final int WRONG_LOGIN = 28000;

  private final String user = USER_PREFIX + secret();
  private final String password = secret();

  /** Also keeps an in-memory database alive while the pool replaces its connections. */
  private @Nullable Connection owner;

  private @Nullable String restrictedUrl;

  H2Backend(DatabaseConfig config) {
    super(config);
  }

  private static String secret() {
    return UUID.randomUUID().toString().replace("-", "").toUpperCase(Locale.ROOT);
  }

  @Override
  Properties properties() {
    Properties properties = super.properties();
    if (!config.url().contains("mem:") && setting("IFEXISTS") == null) {
      properties.setProperty("IFEXISTS", "TRUE");
    }
    if (setting("DB_CLOSE_ON_EXIT") == null && setting("AUTO_SERVER") == null) {
      // H2's own shutdown hook would close the database while the server drains.
      properties.setProperty("DB_CLOSE_ON_EXIT", "FALSE");
    }
    return properties;
  }

  @Override
  synchronized void start() throws SQLException {
    Connection admin = owner();
    String isAdmin =
        "SELECT 1 FROM INFORMATION_SCHEMA.USERS WHERE IS_ADMIN AND UPPER(USER_NAME) ="
            + " UPPER(CURRENT_USER)";
    if (column(admin, isAdmin).isEmpty()) {
      return;
    }
    if (admin.isReadOnly()) {
      // No user can be made. The guard refuses the functions that reach files.
      if (config.readOnly()) {
        return;
      }
      throw new SQLException("The database is open for reading only, so read-only must be true.");
    }
    createUser(admin);
    restrictedUrl = urlWithoutAdminSettings();
  }

  @Override
  synchronized Connection open() throws SQLException {
    String url = restrictedUrl;
    if (url == null) {
      return super.open();
    }
    try {
      return throughUnknot(url, login());
    } catch (SQLException failure) {
      if (failure.getErrorCode() != WRONG_LOGIN) {
        throw failure;
      }
      // The database has been replaced since.
      createUser(owner());
      return throughUnknot(url, login());
    }
  }

  @Override
  synchronized void stop() throws SQLException {
    if (owner != null) {
      try (Connection admin = owner()) {
        if (restrictedUrl != null) {
          execute(admin, "DROP USER IF EXISTS " + user);
        }
      }
    }
  }

  /**
   * Without lazy execution, H2 builds a whole result first. With it, H2 stops reusing the results
   * of subqueries and joined views, so only plain scans get it.
   */
  @Override
  void stream(Connection connection, Statement statement, String sql, int firstRows)
      throws SQLException {
    List<Word> words = Lexicon.usual(Product.H2).words(sql);
    boolean scan =
        Word.at(words, 0).is("SELECT")
            && words.stream()
                .skip(1)
                .noneMatch(word -> word.is("SELECT", "JOIN", "TABLE", "FOR", "NEXT", ";"));
    execute(connection, "SET LAZY_QUERY_EXECUTION " + (scan ? 1 : 0));
  }

  @Override
  Set<String> readersSettings() {
    return Set.of("timezone", "schema", "use", "query_timeout");
  }

  @Override
  String undoing(Connection connection, SessionSetting setting) throws SQLException {
    if (setting.isScope()) {
      return "SET SCHEMA \"" + connection.getSchema().replace("\"", "\"\"") + "\"";
    }
    boolean zone = setting.name().equals("timezone");
    String name = zone ? "TIME ZONE" : "QUERY_TIMEOUT";
    String value =
        column(
                connection,
                "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = '"
                    + name
                    + "'")
            .get(0);
    return "SET " + name + " " + (zone ? "'" + value + "'" : value);
  }

  private Connection owner() throws SQLException {
    if (owner == null || !owner.isValid(5)) {
      owner = super.open();
    }
    return owner;
  }

  private void createUser(Connection admin) throws SQLException {
    for (String stale : column(admin, LEFT_BEHIND)) {
      execute(admin, "DROP USER IF EXISTS " + stale);
    }
    execute(admin, "CREATE USER IF NOT EXISTS " + user + " PASSWORD '" + password + "'");
    if (!config.readOnly()) {
      execute(admin, "GRANT ALTER ANY SCHEMA TO " + user);
    }
    for (String schema :
        column(admin, "SELECT QUOTE_IDENT(SCHEMA_NAME) FROM INFORMATION_SCHEMA.SCHEMATA")) {
      execute(admin, "GRANT SELECT ON SCHEMA " + schema + " TO " + user);
    }
  }

  /** Settings of the whole database are refused to that user, and the owner has applied them. */
  private String urlWithoutAdminSettings() throws SQLException {
    List<String> parts = urlParts();
    String url = parts.get(0);
    // Some settings are needed to open the database at all, so they must be there in each trial.
    List<String> trials = new ArrayList<>();
    for (String part : parts.subList(1, parts.size())) {
      if (part.matches("(?is)(CIPHER|AUTO_SERVER|AUTO_SERVER_PORT|FILE_LOCK|unknot\\..*)=.*")) {
        url += ";" + part;
      } else if (!part.isEmpty() && !part.matches("(?is)(USER|PASSWORD|INIT)=.*")) {
        trials.add(part);
      }
    }
    for (String part : trials) {
      try {
        throughUnknot(url + ";" + part, login()).close();
        url += ";" + part;
      } catch (SQLException failure) {
        if (failure.getErrorCode() != NEEDS_ADMIN) {
          throw failure;
        }
      }
    }
    return url;
  }

  private Properties login() {
    Properties login = properties();
    String configured = config.password() != null ? config.password() : setting("PASSWORD");
    // An encrypted database takes its file password first, before a blank.
    String filePassword =
        setting("CIPHER") == null || configured == null
            ? ""
            : configured.substring(0, configured.indexOf(' ') + 1);
    login.setProperty("user", user);
    login.setProperty("password", filePassword + password);
    return login;
  }

  private List<String> urlParts() {
    return List.of(config.url().split("(?<!\\\\);"));
  }

  private @Nullable String setting(String name) {
    for (String part : urlParts()) {
      if (part.toUpperCase(Locale.ROOT).startsWith(name + "=")) {
        return part.substring(name.length() + 1);
      }
    }
    return null;
  }
}
