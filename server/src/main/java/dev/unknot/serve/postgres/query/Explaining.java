package dev.unknot.serve.postgres.query;

import dev.unknot.run.Explanation;
import java.util.List;

/** Answers EXPLAIN REWRITE with a query of constants, which the database then serves like any. */
final class Explaining {
  private Explaining() {}

  static String select(Explanation explanation) {
    StringBuilder select = new StringBuilder("SELECT " + explanation.rewritten());
    select.append(" AS ").append(Explanation.LABELS.get(0));
    List<String> texts = explanation.texts();
    for (int i = 0; i < texts.size(); i++) {
      select.append(", ").append(literal(texts.get(i)));
      select.append(" AS \"").append(Explanation.LABELS.get(i + 1)).append('"');
    }
    return select.toString();
  }

  private static String literal(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'::pg_catalog.text";
  }
}
