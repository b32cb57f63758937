package dev.unknot.cli;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The options of every command that connects to the user's database. */
final class ConnectionOptions {
  @Option(
      names = "--url",
      required = true,
      paramLabel = "URL",
      description = "The database's JDBC URL, plain or with jdbc:unknot: in front.")
  private String url = "";

  @Option(names = "--user", paramLabel = "NAME", description = "The database user.")
  private @Nullable String user;

  @ArgGroup private @Nullable PasswordOptions password;

  @Option(
      names = "--driver",
      paramLabel = "JAR",
      description =
          "A JDBC driver, a library that one needs, or a folder of them. May be repeated."
              + " H2, SQLite, PostgreSQL and MariaDB are built in.")
  private List<Path> driverJars = new ArrayList<>();

  DatabaseUrl url() throws CannotStartException {
    return DatabaseUrl.parse(url);
  }

  /** The same login and drivers for another URL. */
  ConnectionOptions at(String otherUrl) {
    return at(otherUrl, user, password);
  }

  ConnectionOptions at(String otherUrl, @Nullable String name, @Nullable PasswordOptions secret) {
    ConnectionOptions other = new ConnectionOptions();
    other.url = otherUrl;
    other.user = name;
    other.password = secret;
    other.driverJars = driverJars;
    return other;
  }

  /** Opens a connection through Unknot. */
  Connection connect() throws CannotStartException {
    return connect(new Properties());
  }

  /** The same, with further properties. */
  Connection connect(Properties properties) throws CannotStartException {
    DatabaseUrl database = url();
    DriverJars.register(driverJars);
    requireDriver(database);
    database.refuseToCreate(properties);
    if (user != null) {
      properties.setProperty("user", user);
    }
    if (password != null) {
      properties.setProperty("password", password.read());
    }
    try {
      return DriverManager.getConnection(database.swapped(), properties);
    } catch (SQLException failure) {
      String message = String.valueOf(failure.getMessage());
      throw new CannotStartException(
          "Cannot connect: "
              + (database.address().contains("=") || database.address().contains("@")
                  ? message.replace(database.address(), "...")
                  : message)
              + (password == null && isRefusedLogin(failure)
                  ? "\nGive a password with --ask-password, --password-env or --password-file."
                  : ""),
          failure);
    }
  }

  private static boolean isRefusedLogin(SQLException failure) {
    String state = failure.getSQLState();
    // PostgreSQL's driver reports a missing password as 08004.
    return state != null && (state.startsWith("28") || state.equals("08004"));
  }

  private static void requireDriver(DatabaseUrl database) throws CannotStartException {
    try {
      DriverManager.getDriver(database.plain());
    } catch (SQLException none) {
      String advice =
          database.scheme().equals("mysql")
              ? "Add MySQL Connector/J with --driver JAR."
              : "Check the URL, or add the database's driver with --driver JAR.";
      throw new CannotStartException(
          "No driver accepts this " + database + " URL. " + advice, none);
    }
  }
}
