package dev.unknot.check.answer;

import dev.unknot.dialect.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A statement's outermost ORDER BY and row limit. */
final class Ordering {
  private final Side side;
  private final List<Word> words;
  private final List<List<Word>> keys = new ArrayList<>();
  private int from = -1;
  private int limit = -1;
  private boolean hasTop;

  /**
   * Rows that show where the ties are.
   *
   * @param side the statement with its sort keys as further columns, and a wider limit; null if its
   *     own answer will do
   * @param keys the columns of the keys, from 0
   * @param offset how many of these rows come before the answer
   * @param rowLimit the most rows that it can give
   */
  record Reference(@Nullable Side side, List<Integer> keys, long offset, long rowLimit) {}

  Ordering(Side side) {
    this.side = side;
    this.words = bare(side.session().lexicon().words(side.sql()));
    int depth = 0;
    for (int at = 0; at < words.size() && limit < 0; at++) {
      Word word = words.get(at);
      boolean outermost = depth == 0;
      depth += word.is("(", "[") ? 1 : word.is(")", "]") ? -1 : 0;
      if (outermost && startsLimit(words, at)) {
        limit = at;
      } else if (outermost && word.is("BY") && Word.at(words, at - 1).is("ORDER")) {
        keys.add(new ArrayList<>());
      } else if (outermost && word.is(",") && !keys.isEmpty()) {
        keys.add(new ArrayList<>());
      } else if (!keys.isEmpty()) {
        keys.get(keys.size() - 1).add(word);
      } else if (outermost) {
        hasTop |= isTop(words, at);
        boolean clause = word.is("FROM") && !Word.at(words, at - 1).is("DISTINCT");
        from = from < 0 && clause ? at : from;
      }
    }
  }

  static boolean startsLimit(List<Word> words, int at) {
    Word next = Word.at(words, at + 1);
    return (words.get(at).is("LIMIT", "OFFSET") && isCount(next))
        || (words.get(at).is("FETCH") && next.is("FIRST", "NEXT"));
  }

  static boolean isTop(List<Word> words, int at) {
    return words.get(at).is("TOP")
        && Word.at(words, at - 1).is("SELECT")
        && isCount(Word.at(words, at + 1));
  }

  private static boolean isCount(Word word) {
    return word.kind() == Word.Kind.NUMBER || word.is("?", "(");
  }

  boolean isOrdered() {
    return !keys.isEmpty();
  }

  boolean isCut() {
    return limit >= 0 || hasTop;
  }

  /**
   * How to find the ties; null if the text does not allow it.
   *
   * @param spare how many rows to read past the limit
   */
  @Nullable Reference reference(Answer answer, int spare) {
    List<Integer> columns = new ArrayList<>();
    StringBuilder added = new StringBuilder();
    int width = answer.columns().size();
    for (List<Word> term : keys) {
      List<Word> key = withoutDirection(term);
      int column = key.size() == 1 ? column(key.get(0), answer.columns()) : -1;
      if (column < 0 && (from < 0 || key.isEmpty() || markers(key) > 0)) {
        return null;
      } else if (column < 0) {
        column = width++;
        added.append(", ").append(text(key)).append(" AS unknot_key_").append(column);
      }
      columns.add(column);
    }
    long offset = offset();
    if (hasTop || offset < 0) {
      return null;
    } else if (added.isEmpty() && limit < 0) {
      return new Reference(null, columns, 0, Long.MAX_VALUE);
    }
    List<Word> kept = limit < 0 ? words : words.subList(0, limit);
    StringBuilder sql = new StringBuilder(text(kept));
    if (!added.isEmpty()) {
      sql.insert(words.get(from).start() - words.get(0).start(), added.append(' '));
    }
    long rows = limit < 0 ? Long.MAX_VALUE : offset + answer.rowCount() + spare;
    if (limit >= 0) {
      sql.append(' ').append(side.session().reading().limit(rows));
    }
    List<? extends Bound> values = side.values();
    if (values != null && limit >= 0) {
      values = values.subList(0, values.size() - markers(words.subList(limit, words.size())));
    }
    return new Reference(side.raw(sql.toString(), values), columns, offset, rows);
  }

  /** The number of rows skipped; -1 if it is computed. */
  private long offset() {
    for (int at = Math.max(limit, 0); limit >= 0 && at < words.size(); at++) {
      boolean beforeComma = words.get(at).is("LIMIT") && Word.at(words, at + 2).is(",");
      if (beforeComma || words.get(at).is("OFFSET")) {
        Word count = Word.at(words, at + 1);
        List<? extends Bound> values = side.values();
        String text =
            count.is("?") && values != null
                ? values.get(values.size() - markers(words.subList(at, words.size()))).text()
                : count.key();
        boolean alone = !Word.at(words, at + 2).is("+", "-", "*", "/");
        return alone && text.matches("\\d{1,15}") ? Long.parseLong(text) : -1;
      }
    }
    return 0;
  }

  private static int column(Word key, List<Answer.Column> columns) {
    if (key.kind() == Word.Kind.NUMBER && key.key().matches("\\d{1,6}")) {
      int position = Integer.parseInt(key.key());
      return position <= columns.size() ? position - 1 : -1;
    }
    int[] matches =
        IntStream.range(0, columns.size())
            .filter(at -> key.isName() && columns.get(at).label().equalsIgnoreCase(key.key()))
            .toArray();
    return matches.length == 1 ? matches[0] : -1;
  }

  private static List<Word> withoutDirection(List<Word> term) {
    int end = term.size() - (Word.at(term, term.size() - 2).is("NULLS") ? 2 : 0);
    return term.subList(0, end - (Word.at(term, end - 1).is("ASC", "DESC") ? 1 : 0));
  }

  private static int markers(List<Word> part) {
    return (int) part.stream().filter(word -> word.is("?")).count();
  }

  private String text(List<Word> part) {
    return side.sql().substring(part.get(0).start(), part.get(part.size() - 1).end());
  }

  /** Without closing semicolons, and parentheses around the whole. */
  private static List<Word> bare(List<Word> words) {
    int start = 0;
    int end = words.size();
    while (Word.at(words, end - 1).is(";")) {
      end--;
    }
    while (Word.at(words, start).is("(") && closing(words, start) == end - 1) {
      start++;
      end--;
    }
    return words.subList(start, end);
  }

  private static int closing(List<Word> words, int opening) {
    int depth = 0;
    for (int at = opening; at < words.size(); at++) {
      depth += words.get(at).is("(") ? 1 : words.get(at).is(")") ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    return -1;
  }
}
