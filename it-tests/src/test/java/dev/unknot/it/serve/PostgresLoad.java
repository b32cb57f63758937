package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unknot.it.Database;
import dev.unknot.it.PrivateServer;
import dev.unknot.it.serve.Relayed.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures the port for PostgreSQL's protocol, on a PostgreSQL of its own: {@code pgbench -S}
 * beside PgBouncer, a large result, and idle connections. Its argument is the number of rounds, 5
 * by default.
 */
public final class PostgresLoad {
  private static final int ROWS = 10_000_000;
  private static final int IDLE = 500;
  private static final Pattern PROCESSED =
      Pattern.compile("(?s)processed: (\\d+).*tps = ([\\d.]+)");

  private PostgresLoad() {}

  public static void main(String[] args) throws Exception {
    int rounds = args.length == 0 ? 5 : Integer.parseInt(args[0]);
    try (PrivateServer postgres = new PrivateServer(Database.POSTGRES, false)) {
      Address direct = Address.of(postgres.url());
      direct.run("pgbench", "-iq");
      Address ours = direct.at(Child.freePort());
      try (Child server =
          Child.serve(
              List.of("-Xmx64m", "-XX:+UseSerialGC"),
              "database.db.url=" + direct.url(),
              "pg-port=" + ours.port(),
              "limit.spool-size=1GB")) {
        long database =
            Long.parseLong(
                Files.readAllLines(postgres.dataFolder().resolve("postmaster.pid")).get(0));
        besidePgBouncer(direct, ours, server.process, database, rounds);
        idle(ours, server);
        largeResults(ours, server);
      }
    }
  }

  private static void besidePgBouncer(
      Address direct, Address ours, Process server, long database, int rounds) throws Exception {
    Address theirs = direct.at(Child.freePort());
    Path config =
        Files.writeString(
            Files.createTempFile("unknot-pgbouncer", ".ini"),
            """
            [databases]
            postgres = host=127.0.0.1 port=%d user=postgres password=%s
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %d
            unix_socket_dir =
            auth_type = any
            pool_mode = session
            server_lifetime = 0
            %s
            """
                .formatted(
                    direct.port(),
                    direct.password(),
                    theirs.port(),
                    System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
    Process bouncer =
        new ProcessBuilder("/usr/sbin/pgbouncer", "-q", config.toString()).inheritIO().start();
    try {
      List<String> modes = List.of("simple", "extended", "prepared");
      for (int warming = 0; warming < 15; warming++) {
        pgbench(ours, server, database, modes.get(warming % modes.size()));
      }
      System.out.println(
          "pgbench -S, 8 clients; medians. Transactions a second, and CPU time for each in the proxy and in all:");
      for (String mode : modes) {
        List<Run> bounced = new ArrayList<>();
        List<Run> relayed = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
          bounced.add(pgbench(theirs, bouncer, database, mode));
          relayed.add(pgbench(ours, server, database, mode));
        }
        double[] ratios =
            IntStream.range(0, rounds)
                .mapToDouble(i -> relayed.get(i).rate / bounced.get(i).rate)
                .sorted()
                .toArray();
        System.out.printf(
            Locale.ROOT,
            "%-9s PgBouncer %s; Unknot %s; ratio %.2f (%.2f to %.2f), by CPU time %.2f%n",
            mode,
            medians(bounced),
            medians(relayed),
            ratios[rounds / 2],
            ratios[0],
            ratios[rounds - 1],
            median(bounced, Run::inAll) / median(relayed, Run::inAll));
      }
    } finally {
      bouncer.destroyForcibly().waitFor();
      Files.delete(config);
    }
  }

  /**
   * Transactions a second, and the microseconds of CPU time that each took in the proxy and in all
   * processes.
   */
  private record Run(double rate, double inProxy, double inAll) {}

  private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
    return runs.stream().mapToDouble(figure).sorted().toArray()[runs.size() / 2];
  }

  private static String medians(List<Run> runs) {
    return String.format(
        Locale.ROOT,
        "%.0f/s, %.0f us of %.0f",
        median(runs, Run::rate),
        median(runs, Run::inProxy),
        median(runs, Run::inAll));
  }

  private static Run pgbench(Address address, Process proxy, long database, String mode)
      throws Exception {
    long inProxy = -micros(proxy.pid());
    long elsewhere = -micros(database) - micros(ProcessHandle.current().pid());
    Matcher result =
        PROCESSED.matcher(address.run("pgbench", "-nS", "-c", "8", "-T", "2", "-M", mode));
    // A session's time counts once it has ended.
    Thread.sleep(200);
    inProxy += micros(proxy.pid());
    elsewhere += micros(database) + micros(ProcessHandle.current().pid());
    assertThat(result.find()).isTrue();
    double transactions = Long.parseLong(result.group(1));
    return new Run(
        Double.parseDouble(result.group(2)),
        inProxy / transactions,
        (inProxy + elsewhere) / transactions);
  }

  /** The CPU time of a process, and of its children that have ended. */
  private static long micros(long process) throws IOException {
    String stat = Files.readString(Path.of("/proc", String.valueOf(process), "stat"));
    return Stream.of(stat.substring(stat.lastIndexOf(')')).split(" "))
            .skip(12)
            .limit(4)
            .mapToLong(Long::parseLong)
            .sum()
        * 10_000;
  }

  private static void idle(Address ours, Child server) throws Exception {
    List<WireClient> clients = new ArrayList<>();
    long before = residentMegabytes(server);
    try {
      while (clients.size() < IDLE) {
        clients.add(WireClient.loggedIn(ours));
        assertThat(clients.get(clients.size() - 1).ask(WireClient.query("SELECT 1")))
            .endsWith("Z I");
      }
      System.out.printf(
          "%d idle connections: %d MB resident, against %d MB without%n",
          IDLE, residentMegabytes(server), before);
    } finally {
      for (WireClient client : clients) {
        client.close();
      }
    }
  }

  private static long residentMegabytes(Child server) throws IOException {
    String status =
        Files.readString(Path.of("/proc", String.valueOf(server.process.pid()), "status"));
    return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) >> 10;
  }

  /** As one result, since a cursor would hide a server that holds what it is sent. */
  private static void largeResults(Address ours, Child server) throws Exception {
    try (WireClient client = WireClient.loggedIn(ours)) {
      long start = System.nanoTime();
      client.send(
          WireClient.query("SELECT generate_series(1, " + ROWS + "), 'some twenty bytes more'"));
      assertThat(client.countRows()).isEqualTo(ROWS);
      System.out.printf(
          Locale.ROOT,
          "%,d rows through a heap of 64 MB: %.1f s, %d MB resident%n",
          ROWS,
          (System.nanoTime() - start) / 1e9,
          residentMegabytes(server));
    }
  }
}
