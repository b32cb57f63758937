package dev.unknot.it.tpc;

import dev.unknot.it.Database;
import java.util.Map;
import java.util.Set;

/** Originals that go straight to the small sample, which saves waiting for the time limit. */
final class SlowQueries {
  private static final Map<Database, Set<String>> NAMES = Map.of(Database.H2, Set.of("tpch/q19"));

  private SlowQueries() {}

  static boolean includes(Suite.Query query, Database database) {
    return NAMES.getOrDefault(database, Set.of()).contains(query.name());
  }
}
