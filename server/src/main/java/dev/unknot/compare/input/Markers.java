package dev.unknot.compare.input;

import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Word;
import java.util.ArrayList;
import java.util.List;

/**
 * A text whose {@code :name} and {@code $1} markers have become {@code ?}.
 *
 * @param names for each of those, its name in upper case or its number
 */
public record Markers(String sql, List<String> names) {
  public static Markers of(Lexicon lexicon, String sql) {
    List<Word> words = lexicon.words(sql);
    List<String> names = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    int copied = 0;
    int brackets = 0;
    for (int at = 0; at < words.size(); at++) {
      Word word = words.get(at);
      Word next = Word.at(words, at + 1);
      brackets += word.is("[") ? 1 : word.is("]") ? -1 : 0;
      boolean numbered = word.is("$") && next.kind() == Word.Kind.NUMBER;
      // In a[1:n] and in JSON_OBJECT('k':v), the colon is syntax.
      boolean named =
          word.is(":")
              && brackets == 0
              && Word.at(words, at - 1).kind() != Word.Kind.STRING
              && (next.kind() == Word.Kind.NAME || next.kind() == Word.Kind.NUMBER);
      if ((numbered || named) && next.start() == word.end()) {
        text.append(sql, copied, word.start()).append('?');
        names.add(next.key());
        copied = next.end();
      } else if (word.is("?") && lexicon.product() == Product.POSTGRES) {
        // Beside other markers it is an operator, which its driver wants doubled.
        text.append(sql, copied, word.end()).append('?');
        copied = word.end();
      }
    }
    return new Markers(
        names.isEmpty() ? sql : text.append(sql, copied, sql.length()).toString(), names);
  }

  /** Each {@code ?} that stands for a value, and not for an operator of PostgreSQL. */
  public static List<Word> in(Lexicon lexicon, String sql) {
    List<Word> words = lexicon.words(sql);
    List<Word> markers = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      Word next = Word.at(words, at + 1);
      if (!words.get(at).is("?")) {
        continue;
      }
      boolean doubled = next.is("?") && next.start() == words.get(at).end();
      boolean operator =
          doubled
              || (next.is("&") && next.start() == words.get(at).end())
              || next.kind() == Word.Kind.STRING
              || (next.is("|") && !Word.at(words, at + 2).is("|"));
      if (!operator || lexicon.product() != Product.POSTGRES) {
        markers.add(words.get(at));
      } else if (doubled) {
        at++;
      }
    }
    return markers;
  }

  /** The query behind a leading EXPLAIN or ANALYZE with its options; else the text itself. */
  public static String withoutExplain(Lexicon lexicon, String sql) {
    List<Word> words = lexicon.words(sql);
    if (!Word.at(words, 0).is("EXPLAIN", "ANALYZE")) {
      return sql;
    }
    int at = 1;
    if (Word.at(words, at).is("(") && !beginsQuery(Word.at(words, at + 1))) {
      while (at < words.size() && !Word.at(words, at - 1).is(")")) {
        at++;
      }
    }
    while (Word.at(words, at)
        .is(
            "ANALYZE",
            "ANALYSE",
            "VERBOSE",
            "EXTENDED",
            "QUERY",
            "PLAN",
            "FOR",
            "FORMAT",
            "=",
            "JSON",
            "TREE",
            "TRADITIONAL",
            "REWRITE")) {
      at++;
    }
    return beginsQuery(Word.at(words, at)) && !(at == 1 && words.get(at).is("TABLE"))
        ? sql.substring(0, words.get(0).start()) + sql.substring(words.get(at - 1).end()).strip()
        : sql;
  }

  public static boolean beginsQuery(Word first) {
    return first.is("SELECT", "WITH", "VALUES", "TABLE", "(");
  }
}
