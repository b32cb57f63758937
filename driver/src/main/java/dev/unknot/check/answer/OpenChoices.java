package dev.unknot.check.answer;

import dev.unknot.dialect.Word;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The places where a statement leaves the database a choice of answers. */
final class OpenChoices {
  private static final String[] COLLECTING =
      ("GROUP_CONCAT STRING_AGG LISTAGG ARRAY_AGG JSON_AGG JSONB_AGG JSON_ARRAYAGG JSON_OBJECTAGG"
              + " JSON_OBJECT_AGG JSON_GROUP_ARRAY JSON_GROUP_OBJECT XMLAGG ANY_VALUE")
          .split(" ");
  private static final String[] NUMBERING =
      "ROW_NUMBER NTILE LAG LEAD FIRST_VALUE LAST_VALUE NTH_VALUE".split(" ");

  /** A row limit without an ORDER BY, other than in EXISTS. */
  boolean unorderedLimit;

  /** An aggregate whose result depends on an order that is not given. */
  boolean unorderedAggregate;

  /** A window, DISTINCT ON or inner limit, whose order may have ties. */
  boolean breaksTies;

  /** What has been seen between two parentheses. */
  private static final class Level {
    final Word opener;
    boolean ordered;
    boolean limited;

    Level(Word opener) {
      this.opener = opener;
    }
  }

  void scan(List<Word> words) {
    Deque<Level> outer = new ArrayDeque<>();
    Level level = new Level(Word.at(words, -1));
    for (int at = 0; at < words.size(); at++) {
      Word word = words.get(at);
      Word next = Word.at(words, at + 1);
      if (word.is("(")) {
        outer.push(level);
        level = new Level(Word.at(words, at - 1));
      } else if (word.is(")") && !outer.isEmpty()) {
        close(level);
        breaksTies |= level.limited;
        unorderedAggregate |= level.opener.is(COLLECTING) && !level.ordered && !next.is("WITHIN");
        level = outer.pop();
      } else {
        level.ordered |= word.is("ORDER") && next.is("BY");
        boolean limits = Ordering.startsLimit(words, at) || Ordering.isTop(words, at);
        level.limited |= limits && !cutsNothing(word, next);
        breaksTies |=
            (word.is(NUMBERING) && next.is("(")) || (word.is("DISTINCT") && next.is("ON"));
      }
    }
    close(level);
  }

  /** The usual ways to keep a database from merging a derived table. */
  private static boolean cutsNothing(Word clause, Word count) {
    return count.key().matches(clause.is("OFFSET") ? "0" : "\\d{10,}");
  }

  private void close(Level level) {
    unorderedLimit |= level.limited && !level.ordered && !level.opener.is("EXISTS");
  }
}
