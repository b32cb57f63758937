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
  private static final Set<String> SEPARATORS = Set.of("FROM", "FOR", "IN", "PLACING");
  private static final Set<String> FRAME_WORDS =
      Set.of(
          "ROWS",
          "RANGE",
          "GROUPS",
          "BETWEEN",
          "AND",
          "UNBOUNDED",
          "PRECEDING",
          "FOLLOWING",
          "CURRENT",
          "ROW",
          "EXCLUDE",
          "GROUP",
          "TIES",
          "NO",
          "OTHERS",
          "INTERVAL",
          "YEAR",
          "MONTH",
          "DAY",
          "HOUR",
          "MINUTE",
          "SECOND");

  private final Tokens in;
  private final ExpressionParser expressions;

  CallParser(Tokens in, ExpressionParser expressions) {
    this.in = in;
    this.expressions = expressions;
  }

  /** The rest of a call, from its opening parenthesis; {@code escaped} if it is in {@code fn}. */
  Node call(List<Name> parts, boolean escaped) {
    QualifiedName qualified = new QualifiedName(parts);
    boolean plain = parts.size() == 1 && !qualified.last().isQuoted();
    String name =
        plain ? qualified.last().spelling().toUpperCase(Locale.ROOT) : qualified.spelling();
    in.expect("(");
    if (!escaped && (name.equals("CAST") || name.equals("CONVERT"))) {
      return cast(name);
    }
    Spelling spelling = new Spelling().text((escaped ? "{fn " : "") + name + "(");
    List<Node> operands = new ArrayList<>();
    Kind kind = Kind.FUNCTION;
    if (WITH_KEYWORDS.contains(name)) {
      kind = Kind.KEYWORD_FUNCTION;
      keywordArguments(name, spelling, operands);
    } else {
      arguments(name, spelling, operands);
    }
    in.expect(")");
    spelling.text(escaped ? ")}" : ")");
    if (in.accept("WITHIN", "GROUP")) {
      in.expect("(");
      in.expect("ORDER");
      in.expect("BY");
      orderBy(spelling.text(" WITHIN GROUP (ORDER BY "), operands);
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
      over = in.at("(") ? window() : new Node.Window(in.name(), List.of(), List.of(), "");
    }
    return new Node.Invoke(
        qualified, new Op(kind, name, spelling.pieces(), null, 0), operands, filter, over);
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

  private void arguments(String name, Spelling spelling, List<Node> operands) {
    if (in.at("*", ")")) {
      spelling.text(in.next().text());
      return;
    } else if (in.at(")")) {
      return;
    } else if (!in.accept("ALL") && in.accept("DISTINCT")) {
      spelling.text("DISTINCT ");
    } else if (takesUnit(name) && in.peek().type() == Type.WORD && in.peek(1).key().equals(",")) {
      spelling.text(in.next().key() + in.next().key() + " ");
    }
    do {
      spelling.text(operands.isEmpty() ? "" : ", ").operand();
      operands.add(expressions.expression());
    } while (in.accept(","));
    if (in.accept("ORDER", "BY")) {
      orderBy(spelling.text(" ORDER BY "), operands);
    }
    if (in.accept("SEPARATOR")) {
      spelling.text(" SEPARATOR " + in.next(Type.STRING).text());
    }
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

  private void orderBy(Spelling spelling, List<Node> operands) {
    String separator = "";
    for (SortKey key : expressions.sortKeys()) {
      spelling.text(separator).operand().text(key.direction());
      operands.add(key.value());
      separator = ", ";
    }
  }

  Node.Window window() {
    in.expect("(");
    Name base = in.atName() && !FRAME_WORDS.contains(in.peek().key()) ? in.name() : null;
    List<Node> partition =
        in.accept("PARTITION", "BY") ? in.commaSeparated(expressions::expression) : List.of();
    List<SortKey> order = in.accept("ORDER", "BY") ? expressions.sortKeys() : List.of();
    List<String> frame = new ArrayList<>();
    while (!in.accept(")")) {
      Token token = in.peek();
      if (token.type() == Type.NUMBER || token.type() == Type.STRING) {
        frame.add(in.next().text());
      } else if (FRAME_WORDS.contains(token.key())) {
        frame.add(in.next().key());
      } else {
        throw in.unexpected();
      }
    }
    return new Node.Window(base, partition, order, String.join(" ", frame));
  }
}
