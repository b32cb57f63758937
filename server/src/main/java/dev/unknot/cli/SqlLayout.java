package dev.unknot.cli;

import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Word;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Breaks a long line of SQL at its clauses and subqueries. Only blanks between tokens change. Text
 * that has line breaks already, or whose tokens depend on the dialect, stays as it is.
 */
final class SqlLayout {
  private static final int WIDTH = 96;
  private static final int STEP = 2;
  private static final int MAX_DEPTH = 100;
  private static final Pattern LEAVE_ALONE = Pattern.compile("[\\n\\r\\\\$#\\[]|--|//|/\\*");
  private static final Set<String> JOIN_WORDS =
      Set.of("NATURAL", "INNER", "LEFT", "RIGHT", "FULL", "CROSS", "OUTER", "JOIN");
  private static final Set<String> CLAUSE_WORDS =
      Set.of(
          "SELECT FROM WHERE GROUP HAVING WINDOW ORDER LIMIT FETCH UNION INTERSECT EXCEPT"
              .split(" "));

  private final StringBuilder out = new StringBuilder();
  private int lineStart;
  private int lineIndent;

  /**
   * A token, or a parenthesised group with its content.
   *
   * @param text all of it on one line
   * @param spaced whether a blank came before it
   */
  private record Piece(String text, boolean spaced, List<Piece> content) {
    String word() {
      return content.isEmpty() ? text.toUpperCase(Locale.ROOT) : "";
    }
  }

  private SqlLayout() {}

  static String of(String sql) {
    if (sql.length() <= WIDTH || LEAVE_ALONE.matcher(sql).find()) {
      return sql;
    }
    try {
      SqlLayout layout = new SqlLayout();
      layout.writeClauses(read(sql, Lexicon.usual(Product.OTHER).words(sql).iterator(), 0), 0);
      return layout.out.toString();
    } catch (UnbalancedException unbalanced) {
      return sql;
    }
  }

  private static List<Piece> read(String sql, Iterator<Word> words, int depth)
      throws UnbalancedException {
    List<Piece> pieces = new ArrayList<>();
    boolean joins = false;
    while (words.hasNext()) {
      Word word = words.next();
      boolean spaced = word.start() > 0 && sql.charAt(word.start() - 1) <= ' ';
      String text = sql.substring(word.start(), word.end());
      if (word.kind() == Word.Kind.UNCLEAR || depth > MAX_DEPTH || (word.is(")") && depth == 0)) {
        throw new UnbalancedException();
      } else if (word.is(")")) {
        return pieces;
      } else if (word.is("(")) {
        List<Piece> content = read(sql, words, depth + 1);
        pieces.add(new Piece("(" + oneLine(content) + ")", spaced, content));
      } else if (joins && !spaced && !word.is(",")) {
        Piece before = pieces.remove(pieces.size() - 1);
        pieces.add(new Piece(before.text() + text, before.spaced(), List.of()));
      } else {
        pieces.add(new Piece(text, spaced, List.of()));
      }
      joins = !word.is("(", ",");
    }
    if (depth > 0) {
      throw new UnbalancedException();
    }
    return pieces;
  }

  private static String oneLine(List<Piece> pieces) {
    StringBuilder line = new StringBuilder();
    for (Piece piece : pieces) {
      line.append(piece.spaced() && !line.isEmpty() ? " " : "").append(piece.text());
    }
    return line.toString();
  }

  private void writeClauses(List<Piece> pieces, int indent) {
    int start = 0;
    for (int end = 1; end <= pieces.size(); end++) {
      if (end == pieces.size() || startsClause(pieces, end)) {
        if (start > 0) {
          newLine(indent);
        }
        writeItems(pieces.subList(start, end), indent + STEP);
        start = end;
      }
    }
  }

  private static boolean startsClause(List<Piece> pieces, int at) {
    String word = pieces.get(at).word();
    String previous = pieces.get(at - 1).word();
    if (JOIN_WORDS.contains(word)) {
      boolean call = at + 1 < pieces.size() && !pieces.get(at + 1).spaced();
      return !JOIN_WORDS.contains(previous) && !call;
    }
    // IS DISTINCT FROM and WITHIN GROUP start nothing.
    return CLAUSE_WORDS.contains(word)
        && !previous.equals("DISTINCT")
        && !previous.equals("WITHIN");
  }

  /** Fills lines with a clause's items, breaking after a comma or before AND and OR. */
  private void writeItems(List<Piece> pieces, int indent) {
    int start = 0;
    boolean inBetween = false;
    for (int end = 1; end <= pieces.size(); end++) {
      String word = end < pieces.size() ? pieces.get(end).word() : "";
      boolean connective = word.equals("OR") || (word.equals("AND") && !inBetween);
      inBetween = word.equals("BETWEEN") || (inBetween && !word.equals("AND"));
      if (end == pieces.size() || connective || pieces.get(end - 1).text().equals(",")) {
        List<Piece> item = pieces.subList(start, end);
        if (start > 0 && !fits(oneLine(item))) {
          newLine(indent);
        }
        item.forEach(piece -> write(piece, indent));
        start = end;
      }
    }
  }

  private void write(Piece piece, int indent) {
    boolean opens = !piece.content().isEmpty() && !fits(piece.text());
    if (piece.spaced() && !atLineStart()) {
      // A line break alone between two string literals would join them.
      if (opens || fits(piece.text()) || piece.text().startsWith("'")) {
        out.append(' ');
      } else {
        newLine(indent);
      }
    }
    if (opens) {
      int outer = lineIndent;
      out.append('(');
      newLine(outer + STEP);
      writeClauses(piece.content(), outer + STEP);
      newLine(outer);
      out.append(')');
    } else {
      out.append(piece.text());
    }
  }

  private boolean fits(String text) {
    return out.length() - lineStart + 1 + text.length() <= WIDTH;
  }

  private boolean atLineStart() {
    return out.length() == lineStart + lineIndent;
  }

  private void newLine(int indent) {
    out.append('\n');
    lineStart = out.length();
    lineIndent = indent;
    out.append(" ".repeat(indent));
  }

  /** Quotes or parentheses do not pair up, or nest too deeply. */
  private static final class UnbalancedException extends Exception {
    private static final long serialVersionUID = 1L;
  }
}
