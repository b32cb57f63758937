package dev.unknot.sql;

import dev.unknot.catalog.Name;
import dev.unknot.dialect.Grammar.Scoping;
import dev.unknot.dialect.Grammar.Syntax;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.sql.Node.Apply;
import dev.unknot.sql.Node.Constant;
import dev.unknot.sql.Node.ConstantKind;
import dev.unknot.sql.Node.Nested;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op.Kind;
import dev.unknot.sql.Op.Spelling;
import dev.unknot.sql.Token.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** Parses the expressions that need no parentheses: literals, names, CASE and the like. */
final class PrimaryParser {
  private static final Set<String> INTERVAL_FIELDS =
      Set.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");
  private static final Set<String> CLOCKS =
      Set.of("CURRENT_DATE", "CURRENT_TIME", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP");

  private static final Set<String> USERS = Set.of("CURRENT_USER", "SESSION_USER");

  /** Values in some dialects and column names in others. */
  private static final Set<String> SESSION_WORDS =
      Set.of(
          "USER",
          "CURRENT_USER",
          "SESSION_USER",
          "SYSTEM_USER",
          "CURRENT_ROLE",
          "CURRENT_SCHEMA",
          "CURRENT_CATALOG",
          "SYSDATE",
          "DEFAULT");

  private final Tokens in;
  private final ExpressionParser expressions;
  private final CallParser calls;
  private final Supplier<Query> subquery;

  PrimaryParser(
      Tokens in, ExpressionParser expressions, CallParser calls, Supplier<Query> subquery) {
    this.in = in;
    this.expressions = expressions;
    this.calls = calls;
    this.subquery = subquery;
  }

  Node primaryWithSuffixes() {
    Node node = primary();
    for (int levels = 0; ; levels++) {
      if (in.accept("::")) {
        node = new Apply(Op.cast(TypeNames.afterColons(in)), List.of(node));
      } else if (in.accept("COLLATE")) {
        String collation = in.anyName().spelling();
        node =
            new Apply(
                Op.spelled(Kind.COLLATE, collation, "", " COLLATE " + collation), List.of(node));
      } else if (in.accept("AT", "TIME")) {
        in.expect("ZONE");
        Op op = Op.spelled(Kind.OPERATOR, "AT TIME ZONE", "", " AT TIME ZONE ", "");
        Node zone = primary();
        zone =
            in.accept("::") ? new Apply(Op.cast(TypeNames.afterColons(in)), List.of(zone)) : zone;
        node = new Apply(op, List.of(node, zone));
        if (in.at("::")) {
          throw in.unexpected();
        }
      } else if (in.at("[")) {
        node = subscripts(node);
      } else if (in.dialect.has(Scoping.DERIVES_NAMES) && in.accept(".")) {
        node =
            new Apply(
                Op.spelled(Kind.OPERATOR, "field", "(", ")." + in.anyName().spelling()),
                List.of(node));
      } else {
        in.ascend(levels);
        return node;
      }
      in.descend();
    }
  }

  /** A run of subscripts and slices, which is one operation. */
  private Node subscripts(Node array) {
    List<Node> operands = new ArrayList<>(List.of(array));
    Spelling spelling = new Spelling().text("(").operand().text(")");
    while (in.accept("[")) {
      spelling.text("[");
      for (int bounds = 0; bounds == 0 || (bounds == 1 && in.accept(":")); bounds++) {
        spelling.text(bounds == 0 ? "" : ":");
        if (!in.at(":") && !in.at("]")) {
          operands.add(expressions.expression());
          spelling.operand();
        }
      }
      in.expect("]");
      spelling.text("]");
    }
    return new Apply(new Op(Kind.OPERATOR, "[]", spelling.pieces(), null), operands);
  }

  Constant number(String sign) {
    String text = in.next().text();
    ConstantKind kind = ConstantKind.INTEGER;
    for (int i = 0; i < text.length() && kind != ConstantKind.OTHER; i++) {
      char c = text.charAt(i);
      kind = c == '.' ? ConstantKind.DECIMAL : c > '9' ? ConstantKind.OTHER : kind;
    }
    return new Constant(sign + text, kind);
  }

  private Node primary() {
    return switch (in.peek().type()) {
      case NUMBER -> number("");
      case STRING -> new Constant(in.next().text(), ConstantKind.STRING);
      case TYPED_STRING -> new Constant(in.next().text(), ConstantKind.OTHER);
      case MARKER -> new Node.Marker(in.nextMarker());
      case SYMBOL -> in.at("{") ? escape() : parenthesized();
      case WORD -> word();
      case QUOTED_NAME -> named();
      case END -> throw in.unexpected();
    };
  }

  private Node parenthesized() {
    if (in.atParenthesizedQuery()) {
      return new Nested(SubqueryKind.SCALAR, subquery.get(), List.of(), "");
    }
    List<Node> fields = in.parenthesized(expressions::expression);
    return fields.size() == 1 ? fields.get(0) : new Apply(Op.ROW, fields);
  }

  private Node escape() {
    in.expect("{");
    Node node;
    if (in.accept("FN")) {
      node = calls.call(List.of(in.anyName()), true);
    } else if (in.at("D") || in.at("T") || in.at("TS")) {
      String letters = in.next().key().toLowerCase(Locale.ROOT);
      String text = "{" + letters + " " + in.next(Type.STRING).text() + "}";
      node = new Constant(text, letters.equals("d") ? ConstantKind.DATE : ConstantKind.OTHER);
    } else {
      throw in.unexpected();
    }
    in.expect("}");
    return node;
  }

  private Node word() {
    String word = in.peek().key();
    boolean stringFollows = in.peek(1).type() == Type.STRING;
    if (word.equals("NULL")) {
      return new Constant(in.next().key(), ConstantKind.NULL);
    } else if (word.equals("TRUE") || word.equals("FALSE")) {
      return new Constant(in.next().key(), ConstantKind.BOOLEAN);
    } else if (word.equals("CASE")) {
      return caseExpression();
    } else if (in.accept("EXISTS")) {
      return new Nested(SubqueryKind.EXISTS, subquery.get(), List.of(), "");
    } else if (CLOCKS.contains(word)
        && (word.startsWith("C") || !in.dialect.has(Meaning.AFFINITY))) {
      return clock();
    } else if (stringFollows
        && (word.equals("DATE") || word.startsWith("TIME"))
        && !in.dialect.has(Meaning.AFFINITY)) {
      ConstantKind kind =
          word.equals("DATE")
              ? ConstantKind.DATE
              : word.equals("TIMESTAMP") ? ConstantKind.TIMESTAMP : ConstantKind.OTHER;
      return new Constant(in.next().key() + " " + in.next().text(), kind);
    } else if (word.startsWith("TIME")
        && in.peek(1).key().startsWith("WITH")
        && in.peek(4).type() == Type.STRING) {
      return new Constant(
          TypeNames.afterColons(in) + " " + in.next(Type.STRING).text(), ConstantKind.OTHER);
    } else if (word.equals("INTERVAL")
        && (stringFollows || in.dialect.has(Syntax.INTERVAL_EXPRESSIONS))) {
      return interval();
    } else if (in.accept("ARRAY", "[")) {
      return array();
    } else if (in.at("ARRAY", "(") && in.dialect.has(Scoping.DERIVES_NAMES)) {
      in.next();
      return new Node.ArrayOf(subquery.get());
    } else if (in.at("ROW", "(")) {
      in.next();
      List<Node> fields = in.parenthesized(expressions::expression);
      if (fields.size() == 1) {
        return new Apply(Op.spelled(Kind.CONSTRUCTOR, "ROW", "ROW(", ")"), fields);
      }
      return new Apply(Op.ROW, fields);
    } else if (USERS.contains(word)
        && in.dialect.has(Scoping.DERIVES_NAMES)
        && !in.peek(1).key().equals("(")) {
      return new Constant(in.next().key(), ConstantKind.OTHER);
    } else if (SESSION_WORDS.contains(word) && !in.peek(1).key().equals(".")) {
      throw in.unexpected();
    }
    return named();
  }

  private Node clock() {
    String text = in.next().key();
    ConstantKind kind = text.equals("CURRENT_DATE") ? ConstantKind.DATE : ConstantKind.OTHER;
    if (in.accept("(")) {
      text += "(" + (in.at(")") ? "" : in.next(Type.NUMBER).text()) + ")";
      in.expect(")");
    }
    return new Constant(text, kind);
  }

  private Node named() {
    boolean called = in.peek(1).key().equals("(");
    List<Name> parts = new ArrayList<>(List.of(called ? in.anyName() : in.name()));
    while (in.accept(".")) {
      if (parts.size() == 1 && in.accept("*")) {
        return new Node.Star(parts.get(0));
      }
      parts.add(in.anyName());
    }
    return in.at("(") ? calls.call(parts, false) : new Node.Reference(parts);
  }

  private Node interval() {
    in.expect("INTERVAL");
    if (in.dialect.has(Syntax.INTERVAL_EXPRESSIONS)) {
      Node amount = expressions.operand();
      if (amount instanceof Apply list && list.op().kind() == Kind.ROW) {
        throw new Declined("the function INTERVAL is not known");
      }
      String unit = in.next(Type.WORD).key();
      return new Apply(
          Op.spelled(Kind.CONSTRUCTOR, "INTERVAL", "INTERVAL ", " " + unit), List.of(amount));
    }
    String text = "INTERVAL " + in.next().text() + intervalField();
    if (in.accept("TO")) {
      text += " TO" + intervalField();
    }
    return new Constant(text, ConstantKind.OTHER);
  }

  private String intervalField() {
    return INTERVAL_FIELDS.contains(in.peek().key())
        ? " " + in.next().key() + TypeNames.size(in)
        : "";
  }

  private Node array() {
    if (in.accept("]")) {
      // It has no type until it is cast, so the two must stay together.
      return new Constant(
          in.accept("::") ? "CAST(ARRAY[] AS " + TypeNames.afterColons(in) + ")" : "ARRAY[]",
          ConstantKind.OTHER);
    }
    List<Node> elements = in.commaSeparated(expressions::expression);
    in.expect("]");
    Spelling spelling = new Spelling();
    for (int i = 0; i < elements.size(); i++) {
      spelling.text(i == 0 ? "ARRAY[" : ", ").operand();
    }
    return new Apply(
        new Op(Kind.CONSTRUCTOR, "ARRAY", spelling.text("]").pieces(), null), elements);
  }

  private Node caseExpression() {
    in.expect("CASE");
    List<Node> operands = new ArrayList<>();
    boolean simple = !in.at("WHEN");
    if (simple) {
      operands.add(expressions.expression());
    }
    do {
      in.expect("WHEN");
      operands.add(expressions.expression());
      in.expect("THEN");
      operands.add(expressions.expression());
    } while (in.at("WHEN"));
    if (in.accept("ELSE")) {
      operands.add(expressions.expression());
    }
    in.expect("END");
    return new Apply(simple ? Op.of(Kind.SIMPLE_CASE, "") : Op.CASE, operands);
  }
}
