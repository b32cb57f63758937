package dev.unknot.run;

import dev.unknot.run.describe.Description;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The columns of a text and of its forms, shared by the texts that differ only in conditions. */
final class Fitting {
  final Description original;

  /** By recipe. */
  final Map<String, Description> forms = new ConcurrentHashMap<>();

  final RealTypes real = new RealTypes();

  private final boolean prepared;
  private final String sql;
  private final String key;

  Fitting(Query query, String key, Description original) {
    this.prepared = query.isPrepared();
    this.sql = query.sql();
    this.key = key;
    this.original = original;
  }

  boolean isFor(Query query, String columnsKey) {
    return prepared == query.isPrepared()
        && (sql.equals(query.sql()) || (key.equals(columnsKey) && !original.quotesConditions()));
  }
}
