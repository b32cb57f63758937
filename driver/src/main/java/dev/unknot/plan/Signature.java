package dev.unknot.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints plans: for people, or so that equal texts mean equal plans but for their own columns. */
public final class Signature {
  private static final int MAX_INDENT = 40;

  private final StringBuilder text = new StringBuilder();
  private final Map<Column, Integer> numbers = new HashMap<>();
  private final boolean readable;
  private final Columns free;

  private Signature(boolean readable, Columns free) {
    this.readable = readable;
    this.free = free;
  }

  /** Equal for two plans that give the same rows, column by column. */
  public static String of(Rel rel) {
    Signature signature = new Signature(false, rel.free());
    signature.print(rel, 0);
    return signature.text.toString();
  }

  static String describe(Rel rel) {
    Signature signature = new Signature(true, Columns.NONE);
    signature.print(rel, 0);
    return signature.text.toString();
  }

  public static String describe(Expr expression) {
    Signature signature = new Signature(true, Columns.NONE);
    signature.print(expression);
    return signature.text.toString();
  }

  private void print(Rel rel, int depth) {
    text.append(readable ? "  ".repeat(Math.min(depth, MAX_INDENT)) : "{");
    text.append(
        readable && rel instanceof Scan scan
            ? "Scan " + scan.source().name().spelling()
            : rel.label());
    List<Column> defined = rel.defined();
    List<Expr> expressions = rel.expressions();
    for (int i = 0; i < Math.max(defined.size(), expressions.size()); i++) {
      text.append(i == 0 ? ": " : ", ");
      if (i < defined.size()) {
        print(defined.get(i));
        if (rel instanceof Scan && !readable) {
          text.append(Scan.field(defined.get(i)).name());
        }
      }
      if (i < expressions.size()
          && (i >= defined.size() || !defined.get(i).equals(expressions.get(i)))) {
        text.append(i < defined.size() ? " := " : "");
        print(expressions.get(i));
      }
    }
    text.append('\n');
    for (Rel child : rel.children()) {
      print(child, depth + 1);
    }
    text.append(readable ? "" : "}");
  }

  private void print(Expr expression) {
    if (expression instanceof Column column) {
      if (readable || free.contains(column)) {
        text.append(column);
      } else {
        text.append('$').append(numbers.computeIfAbsent(column, unseen -> numbers.size()));
      }
    } else if (expression instanceof Literal literal) {
      text.append(literal.text());
    } else if (expression instanceof Marker marker) {
      text.append('?').append(marker.index());
    } else if (expression instanceof Subquery subquery) {
      printOperands(subquery.comparison() + subquery.kind() + "-subquery", subquery.operands());
    } else if (expression instanceof Call call) {
      printCall(call);
    }
  }

  private void printCall(Call call) {
    List<String> pieces = call.op().pieces();
    if (pieces.isEmpty()) {
      printOperands(
          call.op().name().isEmpty() ? call.kind().name() : call.op().name(), call.operands());
      return;
    }
    boolean open = pieces.get(0).isEmpty() || !pieces.get(pieces.size() - 1).endsWith(")");
    text.append(open ? "(" : "");
    for (int i = 0; i < pieces.size(); i++) {
      text.append(pieces.get(i));
      if (i < call.operands().size()) {
        print(call.operand(i));
      }
    }
    text.append(open ? ")" : "");
  }

  private void printOperands(String name, List<Expr> operands) {
    text.append(name).append('(');
    for (int i = 0; i < operands.size(); i++) {
      text.append(i == 0 ? "" : ", ");
      print(operands.get(i));
    }
    text.append(')');
  }
}
