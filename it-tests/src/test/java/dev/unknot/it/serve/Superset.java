package dev.unknot.it.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;

/**
 * Runs Apache Superset on the shop, and leaves a screenshot in {@code superset.png}. Its argument
 * is the URL of a loaded shop; without one it loads its own.
 */
public final class Superset {
  private Superset() {}

  public static void main(String[] args) throws Exception {
    PostgresGains.inShop(args, Superset::visit);
  }

  private static void visit(String url) throws Exception {
    try (Relayed relayed = new Relayed(url, "")) {
      Path clients = PostgresClientsTest.CLIENTS;
      System.out.print(
          relayed.address.run(
              clients.resolve("superset/bin/python").toString(),
              PostgresClientsTest.script("with_superset.py"),
              clients.resolve("superset-home").toString(),
              String.valueOf(relayed.direct.port()),
              "superset.png"));
      assertThat(Relayed.rewritten()).as("rewrites").isPositive();
      System.out.println(Relayed.rewritten() + " executions were rewritten.");
    }
  }
}
