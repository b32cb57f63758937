package dev.unknot.sql;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Writes.Verb;
import dev.unknot.sql.Token.Type;
import dev.unknot.sql.WriteText.Assignment;
import dev.unknot.sql.WriteText.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Finds the clauses of a write. It skips over expressions and queries: those are parsed as the
 * {@linkplain WriteText#query query within the write}, which fails if a clause was cut wrongly.
 */
public final class WriteParser {
  private static final Set<String> VERBS = Set.of("INSERT", "UPDATE", "DELETE");
  private static final Set<String> LIMITS = Set.of("ORDER", "LIMIT", "FETCH");

  private final String sql;
  private final List<Token> tokens;
  private final Tokens in;
  private Query.Named table = new Query.Named(new QualifiedName(List.of()), null, List.of());
  private List<Name> columns = List.of();
  private List<Assignment> assignments = List.of();
  private Span target = new Span(0, 0);
  private Span from = new Span(0, 0);
  private int beforeFrom = -1;
  private boolean resolvesConflicts;

  private WriteParser(String sql, Dialect dialect, boolean prepared) {
    this.sql = sql;
    this.tokens = Tokenizer.tokens(sql, dialect, prepared);
    this.in = new Tokens(tokens, dialect);
  }

  /**
   * Parses a write.
   *
   * @param asksForKeys whether the driver may add RETURNING * to it
   * @throws Declined if it is anything but one write that is understood
   */
  public static WriteText parse(
      String sql, Dialect dialect, boolean prepared, boolean asksForKeys) {
    if (sql.length() > Statement.MAX_LENGTH) {
      throw new Declined("it is longer than " + Statement.MAX_LENGTH + " characters");
    }
    return new WriteParser(sql, dialect, prepared).write(asksForKeys);
  }

  private WriteText write(boolean asksForKeys) {
    Span with = in.at("WITH") ? skipTo(() -> VERBS.contains(in.peek().key())) : new Span(0, 0);
    Verb verb = head();
    boolean changesRows = verb == Verb.UPDATE || verb == Verb.DELETE;
    Span body = changesRows ? where() : query();
    boolean limited = !skipTo(() -> in.at("RETURNING") || in.at("ON") || in.at("WITH")).isEmpty();
    if (in.at("ON", "DUPLICATE")) {
      throw new Declined("ON DUPLICATE KEY UPDATE can read the tables of the query");
    }
    resolvesConflicts |= in.at("ON");
    skipTo(() -> in.at("RETURNING"));
    Span returning = skipTo(() -> false);
    int end = lastEnd();
    if (in.accept(";") && in.peek().type() != Type.END) {
      throw new Declined("the text holds several statements");
    } else if (has("SELECT", body.end())) {
      throw new Declined("it has a subquery after its WHERE clause or its query");
    } else if (has("CHANGES", 0)) {
      throw new Declined("the statement may ask about the one before it");
    }
    return new WriteText(
        sql,
        verb,
        table,
        columns,
        with,
        target,
        assignments,
        from,
        body,
        new WriteText.Extras(
            beforeFrom,
            limited,
            resolvesConflicts,
            !returning.isEmpty(),
            asksForKeys || has("*", returning.start())),
        end,
        tokens.stream().filter(token -> token.type() == Type.MARKER).map(Token::offset).toList());
  }

  private Verb head() {
    if (in.accept("UPDATE")) {
      target("SET");
      if (!in.accept("SET")) {
        throw new Declined("it may change several tables, or ignore errors");
      }
      assignments = in.commaSeparated(this::assignment);
      from("FROM");
      return Verb.UPDATE;
    } else if (in.accept("DELETE")) {
      delete();
      return Verb.DELETE;
    } else if (in.accept("INSERT")) {
      resolvesConflicts =
          in.accept("IGNORE") || in.accept("OR", "IGNORE") || in.accept("OR", "REPLACE");
      in.expect("INTO");
      QualifiedName name = name();
      table = new Query.Named(name, in.accept("AS") ? in.name() : null, List.of());
      columns = columnList();
      return Verb.INSERT;
    }
    in.expect("CREATE");
    if (!in.accept("TEMPORARY") && !in.accept("TEMP")) {
      in.accept("UNLOGGED");
    }
    in.expect("TABLE");
    if (in.accept("IF", "NOT")) {
      in.expect("EXISTS");
    }
    table = new Query.Named(name(), null, List.of());
    columns = columnList();
    in.expect("AS");
    return Verb.CREATE;
  }

  private List<Name> columnList() {
    return in.at("(") && !in.atParenthesizedQuery() ? in.parenthesized(in::anyName) : List.of();
  }

  private void delete() {
    beforeFrom = in.at("FROM") ? lastEnd() : -1;
    Name named = in.at("FROM") ? null : in.name();
    in.expect("FROM");
    target("RETURNING");
    if (in.at(",") || (named != null && !named.equals(WriteText.qualifier(table)))) {
      throw new Declined("it may change several tables");
    }
    from("USING");
  }

  /** The word is one that may follow, and is no alias. */
  private void target(String word) {
    int start = in.peek().offset();
    QualifiedName name = name();
    Name alias = in.accept("AS") || (in.atName() && !in.at(word)) ? in.name() : null;
    table = new Query.Named(name, alias, List.of());
    target = new Span(start, lastEnd());
  }

  private QualifiedName name() {
    List<Name> parts = new ArrayList<>(List.of(in.name()));
    while (in.accept(".")) {
      parts.add(in.anyName());
    }
    return new QualifiedName(parts);
  }

  private Assignment assignment() {
    QualifiedName column = name();
    if (column.parts().size() > 2
        || (column.parts().size() == 2
            && !column.parts().get(0).equals(WriteText.qualifier(table)))) {
      throw new Declined("it assigns to a part of a column");
    }
    in.expect("=");
    return new Assignment(
        column.last(),
        skipTo(
            () ->
                in.at(",")
                    || (in.at("FROM") && !last().key().equals("DISTINCT"))
                    || in.at("WHERE")
                    || atTail()));
  }

  private void from(String keyword) {
    boolean present = in.accept(keyword);
    from = skipTo(() -> !present || in.at("WHERE") || atTail());
  }

  private Span where() {
    if (!in.at("WHERE") && !atTail() && !atEnd()) {
      throw in.unexpected();
    }
    return skipTo(this::atTail);
  }

  private boolean atTail() {
    return in.at("RETURNING") || LIMITS.contains(in.peek().key());
  }

  private Span query() {
    if (!in.at("SELECT") && !in.at("WITH") && !in.at("(")) {
      throw new Declined("its rows do not come from a query");
    }
    return skipTo(
        () ->
            in.at("RETURNING")
                || in.at("ON", "CONFLICT")
                || in.at("ON", "DUPLICATE")
                || in.at("WITH", "NO")
                || (in.at("WITH", "DATA") && !in.peek(2).key().equals("AS")));
  }

  /** Passes tokens up to the end, or to one outside all brackets for which the test holds. */
  private Span skipTo(BooleanSupplier stops) {
    Token first = in.peek();
    int depth = 0;
    while (!atEnd() && (depth > 0 || last().key().equals(".") || !stops.getAsBoolean())) {
      String key = in.next().key();
      depth += key.equals("(") || key.equals("[") ? 1 : key.equals(")") || key.equals("]") ? -1 : 0;
    }
    return new Span(in.peek().equals(first) ? lastEnd() : first.offset(), lastEnd());
  }

  private boolean atEnd() {
    return in.peek().type() == Type.END || in.at(";");
  }

  private Token last() {
    return in.peek().equals(tokens.get(0)) ? in.peek() : in.peek(-1);
  }

  private int lastEnd() {
    return last().offset() + last().text().length();
  }

  private boolean has(String key, int start) {
    return tokens.stream().anyMatch(token -> token.offset() >= start && token.key().equals(key));
  }
}
