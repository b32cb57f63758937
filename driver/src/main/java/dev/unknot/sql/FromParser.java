package dev.unknot.sql;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.dialect.Grammar.Syntax;
import dev.unknot.sql.Query.From;
import dev.unknot.sql.Query.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses a FROM clause. */
final class FromParser {
  private static final Set<String> JOIN_WORDS =
      Set.of("JOIN", "INNER", "CROSS", "LEFT", "RIGHT", "FULL", "NATURAL");
  private static final Set<String> HINT_WORDS =
      Set.of("USE", "FORCE", "IGNORE", "INDEXED", "STRAIGHT_JOIN");

  private final Tokens in;
  private final ExpressionParser expressions;
  private final Supplier<Query> subquery;

  FromParser(Tokens in, ExpressionParser expressions, Supplier<Query> subquery) {
    this.in = in;
    this.expressions = expressions;
    this.subquery = subquery;
  }

  From from() {
    boolean flat = in.dialect.has(Syntax.COMMAS_ARE_JOINS);
    From from = joins(primary());
    int levels = 0;
    for (; in.accept(","); levels++) {
      in.descend();
      From next = flat ? primary() : joins(primary());
      from = new Query.Joined(JoinType.INNER, from, next, null, List.of(), false);
      from = flat ? joins(from) : from;
    }
    in.ascend(levels);
    return from;
  }

  private From joins(From first) {
    From from = first;
    int levels = 0;
    for (; JOIN_WORDS.contains(in.peek().key()); levels++) {
      in.descend();
      boolean natural = in.accept("NATURAL");
      JoinType type = joinType();
      From right = primary();
      boolean nests =
          !natural && type != JoinType.CROSS && !in.dialect.has(Syntax.COMMAS_ARE_JOINS);
      if (nests && JOIN_WORDS.contains(in.peek().key())) {
        if (in.dialect.has(Syntax.OPTIONAL_ON)) {
          // These also accept a join without a condition, and differ on what follows one.
          throw new Declined("a join without a condition is followed by another");
        }
        right = joins(right);
      }
      Node on = !natural && in.accept("ON") ? expressions.expression() : null;
      List<Name> using =
          !natural && on == null && in.accept("USING") ? in.parenthesized(in::anyName) : List.of();
      from = new Query.Joined(type, from, right, on, using, natural);
    }
    in.ascend(levels);
    return from;
  }

  private JoinType joinType() {
    JoinType type = JoinType.INNER;
    if (in.at("FULL") && in.dialect.has(Syntax.FULL_IS_A_NAME)) {
      throw new Declined("the database has no FULL JOIN, and takes that word for an alias");
    } else if (in.at("LEFT") || in.at("RIGHT") || in.at("FULL")) {
      type = JoinType.valueOf(in.next().key());
      in.accept("OUTER");
    } else if (in.accept("CROSS")) {
      type = JoinType.CROSS;
    } else {
      in.accept("INNER");
    }
    in.expect("JOIN");
    return type;
  }

  private From primary() {
    boolean lateral = in.accept("LATERAL");
    if (in.atParenthesizedQuery()) {
      Query query = subquery.get();
      Name alias = alias();
      return new Query.Derived(query, lateral, alias, columns(alias));
    } else if (in.at("(") || in.at("{", "OJ")) {
      String closing = in.next().key().equals("(") ? ")" : "}";
      in.accept("OJ");
      in.descend();
      From nested = from();
      in.ascend(1);
      in.expect(closing);
      return nested;
    }
    List<Name> parts = new ArrayList<>(List.of(in.name()));
    while (in.accept(".")) {
      parts.add(in.anyName());
    }
    if (in.at("(")) {
      return function(parts);
    }
    Name alias = alias();
    QualifiedName name = new QualifiedName(parts);
    in.relations.add(name);
    From table = new Query.Named(name, alias, columns(alias));
    if (HINT_WORDS.contains(in.peek().key()) || in.at("NOT", "INDEXED")) {
      throw new Declined("it has an optimizer hint");
    }
    return table;
  }

  private From function(List<Name> parts) {
    List<Query.Declared> declared = new ArrayList<>();
    Node call =
        parts.size() == 1 && parts.get(0).spelling().equalsIgnoreCase("JSON_TABLE")
            ? jsonTable(parts, declared)
            : expressions.call(parts);
    if (!(call instanceof Node.Invoke invoke)) {
      throw in.unexpected();
    }
    boolean ordinality = in.accept("WITH", "ORDINALITY");
    Name alias = alias();
    if (alias != null && in.at("(") && !in.peek(2).key().matches("[,)]")) {
      List<String> definitions = in.parenthesized(() -> definition(declared));
      return new Query.Function(
          invoke,
          ordinality,
          declared,
          String.join(", ", definitions),
          List.of(),
          alias,
          List.of());
    }
    List<Name> read = in.qualifiedBy(alias == null ? parts.get(parts.size() - 1) : alias);
    return new Query.Function(invoke, ordinality, declared, "", read, alias, columns(alias));
  }

  /** A column of a function that returns records. */
  private String definition(List<Query.Declared> declared) {
    Name name = in.anyName();
    String type = TypeNames.afterColons(in);
    declared.add(new Query.Declared(name, type.toUpperCase(Locale.ROOT)));
    return name.spelling() + " " + type;
  }

  /** All after the document is constant, and keeps its spelling. */
  private Node jsonTable(List<Name> parts, List<Query.Declared> declared) {
    in.expect("(");
    Node document = expressions.expression();
    in.expect(",");
    StringBuilder rest = new StringBuilder(", ").append(in.next(Token.Type.STRING).text());
    jsonColumns(rest, declared);
    in.expect(")");
    Op op = Op.spelled(Op.Kind.FUNCTION, "JSON_TABLE", "JSON_TABLE(", rest + ")");
    return new Node.Invoke(new QualifiedName(parts), op, List.of(document), null, null);
  }

  private void jsonColumns(StringBuilder text, List<Query.Declared> declared) {
    in.descend();
    in.expect("COLUMNS");
    in.expect("(");
    text.append(" COLUMNS (");
    do {
      if (in.accept("NESTED")) {
        in.accept("PATH");
        jsonColumns(
            text.append("NESTED PATH ").append(in.next(Token.Type.STRING).text()), declared);
      } else {
        Name name = in.anyName();
        declared.add(
            new Query.Declared(name, in.peek(1).key().equals("PATH") ? in.peek().key() : ""));
        text.append(name.spelling()).append(in.constantWords());
      }
      text.append(in.at(",") ? ", " : ")");
    } while (in.accept(","));
    in.expect(")");
    in.ascend(1);
  }

  private @Nullable Name alias() {
    if (in.at("SEMI", "JOIN") || in.at("ANTI", "JOIN")) {
      throw in.unexpected();
    }
    return in.accept("AS") || in.atName() ? in.name() : null;
  }

  private List<Name> columns(@Nullable Name alias) {
    return alias != null && in.at("(") ? in.parenthesized(in::anyName) : List.of();
  }
}
