package dev.unknot.sql;

import dev.unknot.catalog.Name;
import dev.unknot.dialect.Grammar.Lexing;
import dev.unknot.dialect.Grammar.Syntax;
import dev.unknot.sql.Node.Apply;
import dev.unknot.sql.Node.Nested;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op.Kind;
import dev.unknot.sql.Query.SortKey;
import dev.unknot.sql.Token.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Parses operators. Databases rank comparisons, BETWEEN, IN, LIKE and IS differently among
 * themselves, so a chain of those without parentheses is not accepted.
 */
final class ExpressionParser {
  private static final int LOOSEST_OPERATOR = 1;
  private static final int UNARY = 16;
  private static final Set<String> COMPARISONS =
      Set.of("=", "==", "<>", "!=", "<", "<=", ">", ">=");
  private static final Set<String> MATCHES = Set.of("LIKE", "ILIKE", "GLOB", "REGEXP", "RLIKE");

  private final Tokens in;
  private final Supplier<Query> subquery;
  private final PrimaryParser primaries;
  private final CallParser calls;

  ExpressionParser(Tokens in, Supplier<Query> subquery) {
    this.in = in;
    this.subquery = subquery;
    this.calls = new CallParser(in, this);
    this.primaries = new PrimaryParser(in, this, calls, subquery);
  }

  Node expression() {
    in.descend();
    Node first = exclusiveOr();
    List<Node> terms = null;
    while (in.accept("OR") || (in.dialect.has(Syntax.PIPES_MEAN_OR) && in.accept("||"))) {
      terms = terms == null ? new ArrayList<>(List.of(first)) : terms;
      terms.add(exclusiveOr());
    }
    in.ascend(1);
    return terms == null ? first : new Apply(Op.OR, terms);
  }

  List<SortKey> sortKeys() {
    return in.commaSeparated(
        () -> {
          Node value = expression();
          String direction = !in.accept("ASC") && in.accept("DESC") ? " DESC" : "";
          if (in.at("NULLS", "FIRST") || in.at("NULLS", "LAST")) {
            direction += " " + in.next().key() + " " + in.next().key();
          }
          return new SortKey(value, direction);
        });
  }

  /** The rest of a call, from its opening parenthesis. */
  Node call(List<Name> parts) {
    return calls.call(parts, false);
  }

  Node.Window window() {
    return calls.window();
  }

  private Node exclusiveOr() {
    Node left = conjunction();
    int levels = 0;
    for (; in.accept("XOR"); levels++) {
      in.descend();
      left = infix("XOR", left, conjunction());
    }
    in.ascend(levels);
    return left;
  }

  private Node conjunction() {
    Node first = negation();
    List<Node> terms = null;
    while (in.accept("AND") || (in.dialect.has(Syntax.SYMBOLIC_LOGIC) && in.accept("&&"))) {
      terms = terms == null ? new ArrayList<>(List.of(first)) : terms;
      terms.add(negation());
    }
    return terms == null ? first : new Apply(Op.AND, terms);
  }

  private Node negation() {
    int nots = 0;
    for (; in.accept("NOT"); nots++) {
      in.descend();
    }
    Node node = predicate();
    in.ascend(nots);
    for (int i = 0; i < nots; i++) {
      node = not(node);
    }
    return node;
  }

  private Node predicate() {
    Node left = operand();
    if (COMPARISONS.contains(in.peek().key())) {
      Node comparison = comparison(left);
      return in.at("IS") ? is(comparison) : comparison;
    } else if (in.accept("<=>")) {
      if (!in.dialect.nullSafeEquals().equals("<=>")) {
        throw new Declined("the operator <=> is not understood");
      }
      return new Apply(Op.SAME, List.of(left, operand()));
    } else if (in.at("IS")) {
      return is(left);
    } else if (left instanceof Apply row && row.op().kind() == Kind.ROW && in.accept("OVERLAPS")) {
      return infix("OVERLAPS", left, operand());
    } else if (in.at("ISNULL") || in.at("NOTNULL")) {
      return new Apply(
          in.next().key().equals("ISNULL") ? Op.IS_NULL : Op.IS_NOT_NULL, List.of(left));
    }
    String word = in.peek(in.at("NOT") ? 1 : 0).key();
    if (!word.equals("IN")
        && !word.equals("BETWEEN")
        && !word.equals("SIMILAR")
        && !MATCHES.contains(word)) {
      return left;
    }
    boolean negated = in.accept("NOT");
    in.next();
    if (MATCHES.contains(word) && (in.at("ANY", "(") || in.at("ALL", "("))) {
      return overArray(left, (negated ? "NOT " : "") + word, in.next().key().equals("ALL"));
    }
    Node test =
        switch (word) {
          case "IN" -> membership(left);
          case "BETWEEN" -> between(left);
          default -> match(word, left);
        };
    boolean listed = test instanceof Apply list && list.op().equals(Op.IN_LIST);
    Node whole = negated ? new Apply(listed ? Op.NOT_IN : Op.NOT, List.of(test)) : test;
    // All databases agree that IS applies to the whole of a test that ends in a parenthesis.
    return word.equals("IN") && in.at("IS") ? is(whole) : whole;
  }

  private Node comparison(Node left) {
    String written = in.next().key();
    String symbol = written.equals("!=") ? "<>" : written.equals("==") ? "=" : written;
    if (!in.at("ANY", "(") && !in.at("SOME", "(") && !in.at("ALL", "(")) {
      return new Apply(Op.of(Kind.COMPARE, symbol), List.of(left, operand()));
    }
    boolean all = in.next().key().equals("ALL");
    return in.atParenthesizedQuery()
        ? new Nested(
            all ? SubqueryKind.ALL : SubqueryKind.ANY, subquery.get(), fields(left), symbol)
        : overArray(left, symbol, all);
  }

  private Node overArray(Node left, String symbol, boolean all) {
    in.expect("(");
    Node array = expression();
    in.expect(")");
    String name = symbol + (all ? " ALL" : " ANY");
    return new Apply(
        Op.spelled(Kind.OPERATOR, name, "", " " + name + " (", ")"), List.of(left, array));
  }

  private Node is(Node left) {
    in.expect("IS");
    boolean negated = in.accept("NOT");
    if (in.accept("NULL")) {
      return new Apply(negated ? Op.IS_NOT_NULL : Op.IS_NULL, List.of(left));
    } else if (in.at("TRUE")
        || in.at("FALSE")
        || (in.at("UNKNOWN") && !in.dialect.has(Syntax.IS_COMPARES))) {
      String test = (negated ? "NOT " : "") + in.next().key();
      return new Apply(Op.spelled(Kind.IS_TRUTH, test, "", " IS " + test), List.of(left));
    }
    boolean distinct = in.accept("DISTINCT", "FROM");
    if (!distinct && !in.dialect.has(Syntax.IS_COMPARES)) {
      throw in.unexpected();
    }
    Node same = new Apply(Op.SAME, List.of(left, operand()));
    return distinct == negated ? same : not(same);
  }

  private Node membership(Node left) {
    if (in.at("(", "(") && in.atParenthesizedQuery() && in.dialect.has(Syntax.FLAT_PRECEDENCE)) {
      throw new Declined("IN has a subquery in double parentheses");
    } else if (in.atParenthesizedQuery()) {
      return new Nested(SubqueryKind.ANY, subquery.get(), fields(left), "=");
    }
    List<Node> operands = new ArrayList<>(List.of(left));
    operands.addAll(in.parenthesized(this::expression));
    return new Apply(Op.IN_LIST, operands);
  }

  private Node between(Node left) {
    if (in.at("SYMMETRIC") || in.at("ASYMMETRIC")) {
      throw in.unexpected();
    }
    Node low = operand();
    in.expect("AND");
    return new Apply(Op.BETWEEN, List.of(left, low, operand()));
  }

  private Node match(String word, Node left) {
    String name = word;
    if (word.equals("SIMILAR")) {
      in.expect("TO");
      name = "SIMILAR TO";
    }
    Node pattern = operand();
    String escape = "";
    if (in.accept("ESCAPE")) {
      escape = " ESCAPE " + in.next(Type.STRING).text();
    } else if (in.accept("{", "ESCAPE")) {
      escape = " {escape " + in.next(Type.STRING).text() + "}";
      in.expect("}");
    }
    return new Apply(
        Op.spelled(Kind.LIKE, name, "", " " + name + " ", escape), List.of(left, pattern));
  }

  /** An expression that binds more tightly than any comparison. */
  Node operand() {
    return operators(LOOSEST_OPERATOR);
  }

  private Node operators(int loosest) {
    Node left = unary();
    int levels = 0;
    for (int rank = rank(); rank >= loosest; rank = rank(), levels++) {
      in.descend();
      String symbol = in.next().key();
      left = infix(symbol, left, operators(rank + 1));
    }
    in.ascend(levels);
    return left;
  }

  private int rank() {
    return in.dialect.precedence(in.peek().key());
  }

  private Node unary() {
    if (in.at("-") && in.peek(1).type() == Type.NUMBER && !in.peek(2).key().equals("::")) {
      in.next();
      return primaries.number("-");
    } else if (in.at("-")
        || in.at("+")
        || (in.at("~") && !in.dialect.has(Lexing.FREE_OPERATORS))
        || (in.at("!") && in.dialect.has(Syntax.SYMBOLIC_LOGIC))) {
      String symbol = in.next().key();
      if (in.at("INTERVAL") && in.dialect.has(Syntax.INTERVAL_EXPRESSIONS)) {
        throw new Declined("a sign before INTERVAL applies to the whole sum");
      }
      in.descend();
      Node operand = operators(UNARY);
      in.ascend(1);
      Kind kind = symbol.equals("-") ? Kind.NEGATE : Kind.OPERATOR;
      return new Apply(Op.spelled(kind, symbol, symbol, ""), List.of(operand));
    }
    return primaries.primaryWithSuffixes();
  }

  private static Node infix(String symbol, Node left, Node right) {
    Kind kind = symbol.length() == 1 && "+-*/%".contains(symbol) ? Kind.ARITHMETIC : Kind.OPERATOR;
    return new Apply(Op.spelled(kind, symbol, "", " " + symbol + " ", ""), List.of(left, right));
  }

  private static Node not(Node operand) {
    return new Apply(Op.NOT, List.of(operand));
  }

  private static List<Node> fields(Node value) {
    return value instanceof Apply row && row.op().kind() == Kind.ROW
        ? row.operands()
        : List.of(value);
  }
}
