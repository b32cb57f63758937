package dev.unknot.sql;

import dev.unknot.catalog.QualifiedName;
import dev.unknot.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** A statement's text, split into tokens and ready to be parsed. */
public final class Statement {
  /** The longest text that is parsed, in characters. */
  public static final int MAX_LENGTH = 4_000_000;

  /** The deepest nesting of expressions, joins and queries that is parsed. */
  public static final int MAX_DEPTH = 5_000;

  private static final Set<String> CUTS = Set.of("LIMIT", "OFFSET", "FETCH", ";");

  private final List<Token> tokens;
  private final Dialect dialect;

  /**
   * Splits a text.
   *
   * @param prepared whether {@code ?} is a parameter marker
   * @throws Declined if it is not understood
   */
  public Statement(String sql, Dialect dialect, boolean prepared) {
    String obstacle = dialect.obstacle();
    if (obstacle != null) {
      throw new Declined(obstacle);
    }
    if (sql.length() > MAX_LENGTH) {
      throw new Declined("it is longer than " + MAX_LENGTH + " characters");
    }
    this.tokens = Tokenizer.tokens(sql, dialect, prepared);
    this.dialect = dialect;
  }

  /** Whether planning might need more stack than a caller can be assumed to have. */
  public boolean isLarge() {
    int depth = 0;
    int operators = 0;
    for (Token token : tokens) {
      switch (token.key()) {
        case "(", "CASE" -> depth++;
        case ")", "END" -> depth--;
        case "NOT", "+", "-", "*", "/", "||", "SELECT", "JOIN" -> operators++;
        default -> {}
      }
      if (depth > 40 || operators > 200) {
        return true;
      }
    }
    return tokens.size() > 4_000;
  }

  public int tokenCount() {
    return tokens.size();
  }

  public int markerCount() {
    int markers = 0;
    for (Token token : tokens) {
      markers += token.type() == Token.Type.MARKER ? 1 : 0;
    }
    return markers;
  }

  /** The text of a query that was understood, with LIMIT 0 in place of any limit of its own. */
  public String withoutRows(String sql) {
    return sql.substring(0, tail().get(0).offset()) + "\nLIMIT 0";
  }

  /**
   * The text of a query that was understood, which MariaDB plans as it is and stops once it has
   * read more than this many rows. Its own limit bears on the plan, and stays.
   */
  public String readingAtMost(String sql, long rows) {
    List<Token> tail = tail();
    List<String> keys = tail.stream().map(Token::key).toList();
    List<String> counts =
        tail.stream()
            .filter(token -> token.type() == Token.Type.NUMBER || token.type() == Token.Type.MARKER)
            .map(Token::text)
            .collect(Collectors.toCollection(ArrayList::new));
    if (keys.get(0).equals("OFFSET") && counts.size() == 1) {
      counts.add(keys.contains("FETCH") ? "1" : String.valueOf(Long.MAX_VALUE));
    }
    // Only LIMIT takes the clause, and its two spellings keep the markers in their order.
    boolean offsetFollows = keys.indexOf("OFFSET") > 0;
    return sql.substring(0, tail.get(0).offset())
        + "\nLIMIT "
        + String.join(offsetFollows ? " OFFSET " : ", ", counts)
        + " ROWS EXAMINED "
        + rows;
  }

  /** The tokens from the outermost limit on, or else just those that end the text. */
  private List<Token> tail() {
    int depth = 0;
    String before = "";
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      boolean named = before.equals(".") || before.equals("AS");
      before = token.key();
      depth += token.key().equals("(") ? 1 : token.key().equals(")") ? -1 : 0;
      if (token.type() == Token.Type.END || (depth == 0 && !named && CUTS.contains(token.key()))) {
        return tokens.subList(i, tokens.size());
      }
    }
    throw new IllegalStateException("the tokens have no end");
  }

  /**
   * The syntax tree.
   *
   * @throws Declined if this is anything but one plain query that is fully understood
   */
  public Query parse() {
    return parseWithTables().query();
  }

  /** The same, with the tables that it names. */
  public Parsed parseWithTables() {
    Tokens in = new Tokens(tokens, dialect);
    if (!in.at("SELECT") && !in.at("WITH") && !in.at("(")) {
      throw new Declined("it is not a SELECT");
    }
    Query query = new QueryParser(in).query();
    if (in.accept(";") && in.peek().type() != Token.Type.END) {
      throw new Declined("the text holds several statements");
    }
    if (in.peek().type() != Token.Type.END) {
      throw in.unexpected();
    }
    in.definitions.add("DUAL");
    return new Parsed(
        query,
        in.relations.stream()
            .filter(
                name ->
                    name.parts().size() > 1
                        || !in.definitions.contains(name.last().value().toUpperCase(Locale.ROOT)))
            .toList());
  }

  /**
   * A syntax tree.
   *
   * @param tables the names in it that can only mean a table or a view
   */
  public record Parsed(Query query, List<QualifiedName> tables) {}
}
