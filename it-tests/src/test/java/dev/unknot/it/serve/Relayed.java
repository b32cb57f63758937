package dev.unknot.it.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Scratch;
import dev.unknot.serve.config.ConfigException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** A PostgreSQL database behind a server's port for that protocol. */
final class Relayed implements AutoCloseable {
  static final String FORCED = "&unknot.mode=always&unknot.fallback=false";

  /** A query on {@link #shop} that is rewritten, with a place for a condition. */
  static final String TOTALS =
      "SELECT c.id, c.name, (SELECT sum(o.total) FROM orders o WHERE o.customer = c.id) AS spent"
          + " FROM customers c WHERE %s ORDER BY c.id";

  final Served served;
  final Address direct;
  final Address address;

  /** Where a database is, and who logs in. */
  record Address(int port, String database, String user, String password) {
    static Address of(String url) {
      Properties parts = org.postgresql.Driver.parseURL(url, new Properties());
      return new Address(
          Integer.parseInt(parts.getProperty("PGPORT")),
          parts.getProperty("PGDBNAME"),
          parts.getProperty("user"),
          parts.getProperty("password"));
    }

    Address at(int other) {
      return new Address(other, database, user, password);
    }

    Address as(String name, String secret) {
      return new Address(port, database, name, secret);
    }

    /** Without a login. */
    String url() {
      return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?tcpKeepAlive=false";
    }

    /** Each parameter is {@code &key=value}. */
    Connection connect(String parameters) throws SQLException {
      return DriverManager.getConnection(url() + parameters, user, password);
    }

    /** Runs a program that takes libpq's variables, and gives its output if it succeeds. */
    String run(String... command) throws IOException, InterruptedException {
      ProcessBuilder builder = program(command);
      Process process = builder.start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor()).as(output).isZero();
      return output;
    }

    ProcessBuilder program(String... command) {
      ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
      builder
          .environment()
          .putAll(
              Map.of(
                  "PGHOST",
                  "127.0.0.1",
                  "PGPORT",
                  String.valueOf(port),
                  "PGDATABASE",
                  database,
                  "PGUSER",
                  user,
                  "PGPASSWORD",
                  password));
      return builder;
    }
  }

  /**
   * Serves a database, and keeps its login from the server.
   *
   * @param parameters for the server's URL, each as {@code &key=value}
   */
  Relayed(String url, String parameters, String... settings) throws ConfigException {
    direct = Address.of(url);
    String[] all =
        Stream.concat(Stream.of("pg-port=0"), Stream.of(settings)).toArray(String[]::new);
    served = Served.of(direct.url() + parameters, all);
    address = direct.at(served.postgresPort());
  }

  /** Ten customers, and their orders. */
  static Scratch shop() throws SQLException {
    Scratch scratch = Sql.postgres();
    scratch.execute(
        "CREATE TABLE customers (id int PRIMARY KEY, name varchar(20) NOT NULL, since date)",
        "CREATE TABLE orders (id int PRIMARY KEY, customer int NOT NULL, total numeric(10, 2))",
        "INSERT INTO customers SELECT n, 'Zoë ' || n, DATE '2024-01-01' + n FROM numbers WHERE n <= 10",
        "INSERT INTO orders SELECT n, n % 9 + 1, n * 1.25 FROM numbers",
        "ANALYZE");
    return scratch;
  }

  /** The executions in this JVM that a rewrite has answered. */
  static long rewritten() {
    return dev.unknot.api.Statistics.current().rewritten();
  }

  int connections() throws Exception {
    return (int) served.metric("unknot_server_pg_connections");
  }

  @Override
  public void close() {
    served.close();
  }
}
