package dev.unknot.sql;

import dev.unknot.catalog.Name;
import dev.unknot.dialect.Grammar.Syntax;
import dev.unknot.sql.Op.Spelling;
import dev.unknot.sql.Query.SortKey;
import dev.unknot.sql.Token.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses queries and their clauses. */
final class QueryParser {
  private final Tokens in;
  private final ExpressionParser expressions;

  QueryParser(Tokens in) {
    this.in = in;
    this.expressions = new ExpressionParser(in, this::parenthesizedQuery);
  }

  Query query() {
    in.descend();
    Query query;
    if (in.accept("WITH")) {
      boolean recursive = in.accept("RECURSIVE");
      query = new Query.With(recursive, in.commaSeparated(this::definition), ordered());
    } else {
      query = ordered();
    }
    if (in.at("FOR") || in.at("LOCK")) {
      throw new Declined("it is a locking read");
    }
    in.ascend(1);
    return query;
  }

  private Query parenthesizedQuery() {
    in.expect("(");
    Query query = query();
    in.expect(")");
    return query;
  }

  private Query.Definition definition() {
    Name name = in.name();
    in.definitions.add(name.value().toUpperCase(Locale.ROOT));
    List<Name> columns = in.at("(") ? in.parenthesized(in::anyName) : List.of();
    in.expect("AS");
    String hint =
        in.accept("MATERIALIZED")
            ? "MATERIALIZED"
            : in.accept("NOT", "MATERIALIZED") ? "NOT MATERIALIZED" : "";
    return new Query.Definition(name, columns, hint, parenthesizedQuery());
  }

  private Query ordered() {
    Query body = compound(false);
    List<SortKey> keys = in.accept("ORDER", "BY") ? expressions.sortKeys() : List.of();
    Node limit = null;
    Node offset = offset();
    boolean withTies = false;
    if (in.accept("LIMIT")) {
      limit = in.accept("ALL") ? null : count();
      if (offset == null && in.accept(",")) {
        offset = limit;
        limit = count();
      }
    } else if (in.accept("FETCH", "FIRST") || in.accept("FETCH", "NEXT")) {
      limit =
          in.at("ROW") || in.at("ROWS")
              ? new Node.Constant("1", Node.ConstantKind.INTEGER)
              : count();
      if (!in.accept("ROW")) {
        in.expect("ROWS");
      }
      withTies = in.accept("WITH", "TIES");
      if (!withTies) {
        in.expect("ONLY");
      }
    }
    offset = offset == null ? offset() : offset;
    if (keys.isEmpty() && limit == null && offset == null) {
      return body;
    } else if (isCut(body) && !in.dialect.has(Syntax.NESTED_LIMITS)) {
      throw new Declined("the clauses after its parentheses may come before the limit within them");
    }
    return new Query.Ordered(body, keys, limit, offset, withTies);
  }

  private static boolean isCut(Query query) {
    return query instanceof Query.With with
        ? isCut(with.body())
        : query instanceof Query.Ordered ordered
            && (ordered.limit() != null || ordered.offset() != null);
  }

  private @Nullable Node offset() {
    if (!in.accept("OFFSET")) {
      return null;
    }
    Node offset = count();
    if (!in.accept("ROWS")) {
      in.accept("ROW");
    }
    return offset;
  }

  private Node count() {
    Node count = expressions.expression();
    if (!isCount(count)) {
      throw new Declined("a LIMIT or OFFSET is computed from more than integers and markers");
    }
    return count;
  }

  private static boolean isCount(Node node) {
    if (node instanceof Node.Apply apply) {
      return (apply.op().kind() == Op.Kind.ARITHMETIC || apply.op().kind() == Op.Kind.CAST)
          && apply.operands().stream().allMatch(QueryParser::isCount);
    }
    return node instanceof Node.Marker
        || (node instanceof Node.Constant constant && constant.kind() == Node.ConstantKind.INTEGER);
  }

  /** A chain of INTERSECT if {@code tight}, and else of the operators that bind less tightly. */
  private Query compound(boolean tight) {
    boolean flat = in.dialect.has(Syntax.FLAT_PRECEDENCE);
    List<Query> branches = new ArrayList<>();
    branches.add(tight || flat ? term() : compound(true));
    String chain = "";
    int levels = 0;
    while (tight ? in.at("INTERSECT") : in.at("UNION") || in.at("EXCEPT") || in.at("INTERSECT")) {
      String operator = in.next().key();
      if (in.accept("ALL")) {
        operator += " ALL";
      } else {
        in.accept("DISTINCT");
      }
      if (!chain.isEmpty() && !chain.equals(operator)) {
        branches = new ArrayList<>(List.of(new Query.Compound(chain, branches)));
        in.descend();
        levels++;
      }
      chain = operator;
      branches.add(tight || flat ? term() : compound(true));
    }
    in.ascend(levels);
    return chain.isEmpty() ? branches.get(0) : new Query.Compound(chain, branches);
  }

  private Query term() {
    if (in.at("(")) {
      return parenthesizedQuery();
    } else if (in.accept("VALUES")) {
      return new Query.Values(in.commaSeparated(() -> in.parenthesized(expressions::expression)));
    }
    in.expect("SELECT");
    boolean distinct = !in.accept("ALL") && in.accept("DISTINCT");
    List<Node> distinctOn =
        distinct && in.accept("ON") ? in.parenthesized(expressions::expression) : List.of();
    // The query cache changes no answer.
    if (in.dialect.has(Syntax.SYMBOLIC_LOGIC) && !in.accept("SQL_NO_CACHE")) {
      in.accept("SQL_CACHE");
    }
    if (in.at("TOP") && in.peek(1).type() != Type.WORD && !in.peek(1).key().equals(",")) {
      throw in.unexpected();
    }
    // Within EXISTS, PostgreSQL's empty select list is as good as any.
    List<Query.Item> items =
        in.at("FROM") && in.follows("EXISTS", "(", "SELECT")
            ? List.of(new Query.Item(new Node.Constant("1", Node.ConstantKind.INTEGER), null))
            : in.commaSeparated(this::item);
    Query.From from =
        in.accept("FROM") ? new FromParser(in, expressions, this::parenthesizedQuery).from() : null;
    Node where = in.accept("WHERE") ? expressions.expression() : null;
    Query.Grouping grouping = in.accept("GROUP", "BY") ? grouping() : null;
    Node having = in.accept("HAVING") ? expressions.expression() : null;
    List<Query.NamedWindow> windows =
        in.accept("WINDOW") ? in.commaSeparated(this::namedWindow) : List.of();
    return new Query.Select(
        distinct && distinctOn.isEmpty(),
        distinctOn,
        items,
        from,
        where,
        grouping,
        having,
        windows);
  }

  private Query.NamedWindow namedWindow() {
    Name name = in.name();
    in.expect("AS");
    return new Query.NamedWindow(name, expressions.window());
  }

  private Query.Item item() {
    if (in.accept("*")) {
      return new Query.Item(new Node.Star(null), null);
    } else if (in.atName() && in.peek(1).key().equals(".") && in.peek(2).key().equals("*")) {
      Name table = in.name();
      in.accept(".", "*");
      return new Query.Item(new Node.Star(table), null);
    }
    Node value = expressions.expression();
    if (!in.accept("AS")) {
      return new Query.Item(value, in.atName() ? in.name() : null);
    } else if (in.peek().type() == Type.STRING && in.peek().text().indexOf('\\') < 0) {
      String text = in.next().text();
      return new Query.Item(value, new Name(Tokens.unquote(text), text));
    }
    return new Query.Item(value, in.anyName());
  }

  private Query.Grouping grouping() {
    List<Node> keys = new ArrayList<>();
    Spelling spelling = new Spelling();
    boolean sets = groupingElements(keys, spelling, false);
    if (in.accept("WITH", "ROLLUP")) {
      spelling.text(" WITH ROLLUP");
      sets = true;
    }
    return new Query.Grouping(keys, sets ? spelling.pieces() : List.of());
  }

  /** Returns whether any element is more than a plain key. */
  private boolean groupingElements(List<Node> keys, Spelling spelling, boolean nested) {
    boolean sets = false;
    while (true) {
      String opening =
          in.accept("GROUPING", "SETS")
              ? "GROUPING SETS "
              : in.at("ROLLUP", "(") || in.at("CUBE", "(") ? in.next().key() + " " : "";
      if (!opening.isEmpty() || in.at("(", ")") || (nested && in.at("("))) {
        in.descend();
        in.expect("(");
        spelling.text(opening + "(");
        if (!in.at(")")) {
          groupingElements(keys, spelling, true);
        }
        in.expect(")");
        in.ascend(1);
        spelling.text(")");
        sets = true;
      } else {
        keys.add(expressions.expression());
        spelling.operand();
      }
      if (!in.accept(",")) {
        return sets;
      }
      spelling.text(", ");
    }
  }
}
