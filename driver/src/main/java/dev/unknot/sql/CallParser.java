package dev.unknot.sql;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.dialect.Grammar.Syntax;
import dev.unknot.sql.Op.Kind;
import dev.unknot.sql.Op.Spelling;
import dev.unknot.sql.Query.SortKey;
import dev.unknot.sql.Token.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Parses calls of functions, with their FILTER and OVER clauses. */
final class CallParser {
  /** Functions whose first argument is a bare unit of time on H2 or MySQL. */
  private static final Set<String> UNIT_FIRST =
      Set.of("TIMESTAMPADD", "TIMESTAMPDIFF", "DATEADD", "DATEDIFF", "DATE_TRUNC");

  private static final Set<String> WITH_KEYWORDS =
      Set.of("SUBSTRING", "SUBSTR", "TRIM", "POSITION", "OVERLAY", "EXTRACT");
  private static final Set<String> JSON_OPTIONS =
      Set.of("NULL", "ABSENT", "FORMAT", "RETURNING", "WITH", "WITHOUT", "ERROR");
  private static final Set<String> SEPARATORS = Set.of("FROM", "FOR", "IN", "PLACING");
  private static final Set<String> FRAME_UNITS = Set.of("ROWS", "RANGE", "GROUPS");

  private final Tokens in;
  private final ExpressionParser expressions;

  CallParser(Tokens in, ExpressionParser expressions) {
    this.in = in;
    this.expressions = expressions;
  }

  /** The rest of a call, from its opening parenthesis; {@code escaped} if it is in {@code fn}. */
  Node call(List<Name> parts, boolean escaped) {
    QualifiedName qualified = new QualifiedName(parts);
    boolean builtIn = parts.size() == 2 && parts.get(0).value().equals(in.dialect.builtInSchema());
    boolean plain = (parts.size() == 1 || builtIn) && !qualified.last().isQuoted();
    String name =
        plain ? qualified.last().spelling().toUpperCase(Locale.ROOT) : qualified.spelling();
    in.expect("(");
    if (!escaped && (name.equals("CAST") || name.equals("CONVERT"))) {
      return cast(name);
    }
    Spelling spelling =
        new Spelling()
            .text(
                (escaped ? "{fn " : "")
                    + (builtIn && plain ? parts.get(0).spelling() + "." : "")
                    + name
                    + "(");
    List<Node> operands = new ArrayList<>();
    Kind kind = Kind.FUNCTION;
    boolean distinct = in.at("DISTINCT");
    List<String> directions = new ArrayList<>();
    if (WITH_KEYWORDS.contains(name)) {
      kind = Kind.KEYWORD_FUNCTION;
      keywordArguments(name, spelling, operands);
    } else {
      arguments(name, spelling, operands, directions);
    }
    in.expect(")");
    spelling.text(escaped ? ")}" : ")");
    if (in.accept("WITHIN", "GROUP")) {
      in.expect("(");
      in.expect("ORDER");
      in.expect("BY");
      orderBy(spelling.text(" WITHIN GROUP (ORDER BY "), operands, directions);
      in.expect(")");
      spelling.text(")");
    }
    Node filter = null;
    if (in.accept("FILTER", "(")) {
      in.expect("WHERE");
      filter = expressions.expression();
      in.expect(")");
    }
    Node.Window over = null;
    if (in.accept("OVER")) {
      over = in.at("(") ? window() : new Node.Window(in.name(), List.of(), List.of(), null);
    }
    Op.Clauses clauses = new Op.Clauses(distinct, 0, List.copyOf(directions), Frame.DEFAULT);
    return new Node.Invoke(
        qualified, new Op(kind, name, spelling.pieces(), null, clauses), operands, filter, over);
  }

  private Node cast(String name) {
    Node value = expressions.expression();
    Op op;
    if (name.equals("CAST")) {
      in.expect("AS");
      op = Op.cast(TypeNames.beforeParenthesis(in));
    } else if (!in.dialect.has(Syntax.CONVERT_CASTS) || !(in.at(",") || in.at("USING"))) {
      throw in.unexpected();
    } else {
      String rest =
          (in.next().key().equals(",") ? ", " : " USING ") + TypeNames.beforeParenthesis(in);
      op = Op.spelled(Kind.CAST, "", "CONVERT(", rest + ")");
    }
    in.expect(")");
    return new Node.Apply(op, List.of(value));
  }

  private void arguments(
      String name, Spelling spelling, List<Node> operands, List<String> directions) {
    if (in.at("*", ")")) {
      spelling.text(in.next().text());
      return;
    } else if (in.at(")") || (name.startsWith("JSON") && in.peek(1).key().equals("ON"))) {
      spelling.text(jsonOptions());
      return;
    } else if (!in.accept("ALL") && in.accept("DISTINCT")) {
      spelling.text("DISTINCT ");
    } else if (takesUnit(name) && in.peek().type() == Type.WORD && in.peek(1).key().equals(",")) {
      spelling.text(in.next().key() + in.next().key() + " ");
    }
    do {
      spelling.text(operands.isEmpty() ? "" : ", ");
      if (in.atName() && in.peek(1).key().equals("=>")) {
        spelling.text(in.next().text() + " " + in.next().key() + " ");
      }
      if (name.startsWith("JSON")) {
        jsonArgument(spelling, operands);
      } else {
        spelling.operand();
        operands.add(expressions.expression());
      }
    } while (in.accept(","));
    if (in.accept("ORDER", "BY")) {
      orderBy(spelling.text(" ORDER BY "), operands, directions);
    }
    spelling.text(name.startsWith("JSON") ? jsonOptions() : "");
    if (in.accept("SEPARATOR")) {
      spelling.text(" SEPARATOR " + in.next(Type.STRING).text());
    }
  }

  /** A value, or a key and a value, as the standard's JSON functions take them. */
  private void jsonArgument(Spelling spelling, List<Node> operands) {
    if (in.at("KEY") && (in.peek(1).type() == Type.STRING || in.peek(1).type() == Type.MARKER)) {
      spelling.text(in.next().key() + " ");
    }
    spelling.operand();
    operands.add(expressions.expression());
    if (in.at("VALUE") || in.at(":")) {
      spelling.text(" " + in.next().key() + " ").operand();
      operands.add(expressions.expression());
    }
    spelling.text(jsonOptions());
  }

  private String jsonOptions() {
    return JSON_OPTIONS.contains(in.peek().key()) ? in.constantWords() : "";
  }

  private boolean takesUnit(String name) {
    return UNIT_FIRST.contains(name)
        && (name.startsWith("TIMESTAMP") || in.dialect.has(Syntax.BARE_TIME_UNITS));
  }

  private void keywordArguments(String name, Spelling spelling, List<Node> operands) {
    if (name.equals("EXTRACT")) {
      spelling.text(
          (in.peek().type() == Type.STRING ? in.next().text() : in.next(Type.WORD).key()) + " ");
    } else if (in.at("LEADING") || in.at("TRAILING") || in.at("BOTH")) {
      spelling.text(in.next().key() + " ");
    }
    if (in.accept("FROM")) {
      spelling.text("FROM ");
    }
    while (true) {
      spelling.operand();
      operands.add(expressions.operand());
      if (in.accept(",")) {
        spelling.text(", ");
      } else if (SEPARATORS.contains(in.peek().key())) {
        spelling.text(" " + in.next().key() + " ");
      } else {
        return;
      }
    }
  }

  private void orderBy(Spelling spelling, List<Node> operands, List<String> directions) {
    String separator = "";
    for (SortKey key : expressions.sortKeys()) {
      spelling.text(separator).operand().text(key.direction());
      operands.add(key.value());
      directions.add(key.direction());
      separator = ", ";
    }
  }

  Node.Window window() {
    in.expect("(");
    Name base = in.atName() && !FRAME_UNITS.contains(in.peek().key()) ? in.name() : null;
    List<Node> partition =
        in.accept("PARTITION", "BY") ? in.commaSeparated(expressions::expression) : List.of();
    List<SortKey> order = in.accept("ORDER", "BY") ? expressions.sortKeys() : List.of();
    Frame frame = FRAME_UNITS.contains(in.peek().key()) ? frame() : null;
    in.expect(")");
    return new Node.Window(base, partition, order, frame);
  }

  private Frame frame() {
    Frame.Unit unit = Frame.Unit.valueOf(in.next().key());
    boolean between = in.accept("BETWEEN");
    Frame.Bound start = bound();
    if (between) {
      in.expect("AND");
    }
    Frame.Bound end = between ? bound() : Frame.Bound.CURRENT_ROW;
    String exclusion = "";
    if (in.accept("EXCLUDE") && !in.accept("NO", "OTHERS")) {
      exclusion = in.accept("CURRENT", "ROW") ? "CURRENT ROW" : in.oneOf("GROUP", "TIES");
    }
    return new Frame(unit, start, end, exclusion);
  }

  private Frame.Bound bound() {
    if (in.accept("CURRENT", "ROW")) {
      return Frame.Bound.CURRENT_ROW;
    }
    String offset = in.accept("UNBOUNDED") ? null : constant(expressions.operand());
    return new Frame.Bound(Frame.Side.valueOf(in.oneOf("PRECEDING", "FOLLOWING")), offset);
  }

  /** The text of a literal, perhaps in a cast or an interval. */
  private static String constant(Node node) {
    if (node instanceof Node.Constant constant) {
      return constant.text();
    } else if (node instanceof Node.Apply apply
        && (apply.op().kind() == Kind.CAST || apply.op().kind() == Kind.CONSTRUCTOR)
        && apply.operands().size() == 1) {
      return apply.op().pieces().get(0)
          + constant(apply.operands().get(0))
          + apply.op().pieces().get(1);
    }
    throw new Declined("the offset of a window's frame is computed");
  }
}
