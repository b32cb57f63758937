package dev.unknot.check.shadow;

import dev.unknot.check.readonly.Effects;
import dev.unknot.dialect.Reading;
import dev.unknot.dialect.Word;
import java.util.ArrayList;
import java.util.List;

/** What a statement of the application means for what another connection can reproduce. */
public enum Purpose {
  QUERY,
  /** A query that reads a variable, or asks about the session itself. */
  SESSION_QUERY,
  WRITE,
  DDL,
  BEGIN,
  END,
  /** It changes what later statements mean: a setting, a role or a temporary table. */
  SESSION;

  private static final String[] SESSION_FUNCTIONS =
      ("LAST_INSERT_ID LAST_INSERT_ROWID ROW_COUNT FOUND_ROWS CHANGES TOTAL_CHANGES CONNECTION_ID"
              + " SESSION_ID TRANSACTION_ID PG_BACKEND_PID CURRENT_SETTING CURRVAL LASTVAL"
              + " TXID_CURRENT PG_CURRENT_XACT_ID")
          .split(" ");

  /** The purpose of each statement in a text. */
  static List<Purpose> of(List<Word> words, Reading reading) {
    List<Purpose> purposes = new ArrayList<>();
    for (int start = 0, end = 0; end <= words.size(); end++) {
      if (end == words.size() || words.get(end).is(";")) {
        if (end > start) {
          purposes.add(ofOne(words.subList(start, end), reading));
        }
        start = end + 1;
      }
    }
    return purposes;
  }

  private static Purpose ofOne(List<Word> words, Reading reading) {
    if (Effects.isQuery(words)) {
      return ofQuery(words, reading);
    }
    Word second = Word.at(words, 1);
    return switch (words.get(0).key()) {
      case "BEGIN", "START", "SAVEPOINT" -> BEGIN;
      case "COMMIT", "END" -> END;
      case "ROLLBACK" -> words.stream().anyMatch(word -> word.is("TO")) ? WRITE : END;
      case "SET" -> second.is("LOCAL", "TRANSACTION", "APPLICATION_NAME") ? WRITE : SESSION;
      case "USE", "ATTACH", "DECLARE" -> SESSION;
      case "CREATE" -> isTemporary(words.subList(0, Math.min(words.size(), 5))) ? SESSION : DDL;
      case "ALTER", "DROP", "TRUNCATE", "RENAME", "LOCK", "VACUUM", "REINDEX", "REFRESH" -> DDL;
      default -> WRITE;
    };
  }

  private static Purpose ofQuery(List<Word> words, Reading reading) {
    if (Effects.of(words, reading) != null) {
      boolean sets = isTemporary(words) || words.stream().anyMatch(word -> word.is("SET_CONFIG"));
      return sets ? SESSION : WRITE;
    }
    for (int at = 0; at < words.size(); at++) {
      Word word = words.get(at);
      if ((word.is("@") && reading.hasVariables())
          || (Word.at(words, at + 1).is("(") && word.is(SESSION_FUNCTIONS))) {
        return SESSION_QUERY;
      }
    }
    return QUERY;
  }

  private static boolean isTemporary(List<Word> words) {
    return words.stream().anyMatch(word -> word.is("TEMP", "TEMPORARY", "PG_TEMP"));
  }
}
