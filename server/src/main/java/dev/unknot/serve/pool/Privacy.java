package dev.unknot.serve.pool;

import dev.unknot.dialect.Word;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps readers from the places where a database shows the statements of other sessions. It shows
 * them to their own login, which all of the server's users share.
 */
final class Privacy {
  private static final Set<String> SHOWING_STATEMENTS =
      Set.of(
          "PG_STAT_ACTIVITY",
          "PG_STAT_GET_ACTIVITY",
          "PG_STAT_GET_BACKEND_ACTIVITY",
          "PG_STAT_STATEMENTS",
          "PROCESSLIST",
          "INNODB_TRX",
          "PERFORMANCE_SCHEMA",
          "QUERY_STATISTICS");

  private Privacy() {}

  /** Why a reader may not run a text or a view of these words; null if it may. */
  static @Nullable String refusal(List<Word> words) {
    boolean show = Word.at(words, 0).is("SHOW");
    for (int at = 0; at < words.size(); at++) {
      Word word = words.get(at);
      boolean isSys = word.key().equals("SYS") && Word.at(words, at + 1).is(".");
      if ((word.isName() && (isSys || SHOWING_STATEMENTS.contains(word.key())))
          || (show && word.is("WARNINGS", "ERRORS", "PROFILES", "ENGINE", "EXPLAIN", "ANALYZE"))) {
        return word.key() + " would show the statements of other users";
      }
    }
    return null;
  }
}
