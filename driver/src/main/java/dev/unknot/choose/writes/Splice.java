package dev.unknot.choose.writes;

import dev.unknot.sql.WriteText;
import dev.unknot.sql.WriteText.Span;
import dev.unknot.write.Written;
import java.util.ArrayList;
import java.util.List;

/** The text of a write up to its last token, with some parts replaced from left to right. */
final class Splice {
  private final WriteText original;
  private final StringBuilder sql = new StringBuilder();
  private final List<Integer> parameters = new ArrayList<>();
  private int copied;

  /** It leaves out the WITH clause, whose CTEs the new parts bring along. */
  Splice(WriteText original) {
    this.original = original;
    replace(original.with());
  }

  /** Goes on to the end of the span, and leaves out what stands in it. */
  Splice replace(Span span) {
    append(original.sql().substring(copied, span.start()));
    parameters.addAll(original.markersIn(copied, span.start()));
    copied = span.end();
    return this;
  }

  Splice at(int position) {
    return replace(new Span(position, position));
  }

  /** Adds a text without markers. */
  Splice add(String text) {
    append(text);
    return this;
  }

  Splice add(Written text) {
    parameters.addAll(text.parameters());
    return add(text.sql());
  }

  Written finish() {
    at(original.end());
    return new Written(sql.toString().strip(), List.copyOf(parameters));
  }

  /** Keeps two tokens apart that a parenthesis may have separated. */
  private void append(String text) {
    if (!sql.isEmpty()
        && !text.isEmpty()
        && " \n(".indexOf(sql.charAt(sql.length() - 1)) < 0
        && " \n),".indexOf(text.charAt(0)) < 0) {
      sql.append(' ');
    }
    sql.append(text);
  }
}
