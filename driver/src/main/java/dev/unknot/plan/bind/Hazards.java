package dev.unknot.plan.bind;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Marker;
import dev.unknot.plan.Order;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Types;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what makes a statement's answer depend on how the database plans it. */
final class Hazards {
  private static final Pattern NUMERIC_TEXT = Pattern.compile("'[\\s\\d.eE+-]*\\d[\\s.]*'");

  private final Context context;
  private @Nullable String first;
  private boolean sawRandom;

  /** Whether a set operation has merged a table's texts, or its numbers, with computed values. */
  private boolean unitesTexts;

  private boolean unitesNumbers;

  Hazards(Context context) {
    this.context = context;
  }

  void add(String reason) {
    first = first == null ? reason : first;
  }

  @Nullable String first() {
    return first;
  }

  boolean sawRandom() {
    return sawRandom;
  }

  /**
   * Notes values that are compared or merged. SQLite takes the collation of the leftmost column
   * among them, so it must not matter which comes first, or which is a column.
   */
  void mixed(List<Expr> values) {
    if (context.types().mixesCollations(values)) {
      add(
          "texts of different collations are compared, and the order of operands decides which applies");
    }
  }

  /** Notes a value that loses its collation where it stands, and might not if it were moved. */
  void detached(Expr value) {
    if (context.has(Meaning.PADS_ONLY_COLUMNS)
        && context.types().of(value).family() == SqlType.Family.CHAR) {
      add("a subquery or a cast returns a CHAR, which would be padded if it were moved");
    }
    if (context.types().hasOwnCollation(value)) {
      add(
          "a subquery or a cast returns a text whose collation would apply elsewhere if it were moved");
    }
  }

  /** Notes a function that the statement calls. */
  void applied(Call call) {
    sawRandom |= call.op().hasRole(Builtin.Role.RANDOM);
    if (call.op().promises(Builtin.Promise.EMBEDS)
        && Lists.any(call.operands(), this::isEmbeddedByOrigin)) {
      throw new Declined(
          "how " + call.op().name() + " spells a value depends on where that is computed");
    }
  }

  /** A truth value, and JSON that is only a marked text, lose their marks in a derived table. */
  private boolean isEmbeddedByOrigin(Expr value) {
    SqlType.Family family = context.types().of(value).family();
    boolean marked =
        family == SqlType.Family.BOOLEAN
            ? !context.has(Meaning.AFFINITY)
            : family == SqlType.Family.UNKNOWN && !context.has(Meaning.JSON_IS_A_TYPE);
    if (!marked) {
      return false;
    } else if (value instanceof Column column) {
      return column.origin() == null || !context.has(Meaning.AFFINITY);
    } else if (value instanceof Call call && !Grouper.isAggregate(call)) {
      // These mark their result anew.
      return !call.op().name().startsWith("JSON")
          && (call.hasSubquery() || Lists.any(call.operands(), this::isEmbeddedByOrigin));
    }
    return !(value instanceof Literal || value instanceof Marker);
  }

  /** Notes a test that the statement makes. */
  void tested(Call test) {
    if (Types.isComparison(test)
        || test.kind() == Op.Kind.SIMPLE_CASE
        || test.kind() == Op.Kind.FUNCTION) {
      mixed(test.operands());
      if (Lists.any(test.operands(), Hazards::mayBeUnited)
          && Lists.any(test.operands(), this::mayBeConverted)) {
        add("whether a value is converted depends on the affinity of a set operation's column");
      }
    } else if (test.kind() == Op.Kind.CAST
        || test.kind() == Op.Kind.ROW
        || (test.kind() == Op.Kind.OPERATOR && test.operands().size() == 1)) {
      test.operands().forEach(this::detached);
    }
  }

  private static boolean mayBeUnited(Expr value) {
    return value instanceof Column column
        && column.origin() == null
        && column.type().family() == SqlType.Family.UNKNOWN;
  }

  /**
   * Whether an affinity that only some branches of a set operation have would change a constant.
   */
  private boolean mayBeConverted(Expr value) {
    if (value instanceof Literal literal) {
      return literal.isNumber()
          ? unitesTexts
          : unitesNumbers && NUMERIC_TEXT.matcher(literal.text()).matches();
    }
    return value instanceof Marker && (unitesTexts || unitesNumbers);
  }

  /**
   * Notes a column of a set operation, whose affinity can depend on how its branches are nested.
   */
  void united(List<Rel> branches, int position) {
    List<SqlType> types = Lists.map(branches, branch -> branch.output().get(position).type());
    if (context.has(Meaning.AFFINITY) && Lists.any(types, Types::isComputed)) {
      List<SqlType> stored = Lists.filter(types, type -> !Types.isComputed(type));
      unitesTexts |= Lists.any(stored, Types::isText);
      unitesNumbers |= Lists.any(stored, Types::isNumber);
    }
    if (context.has(Meaning.AFFINITY)
        && Lists.any(branches, branch -> !Types.isComputed(branch.output().get(position).type()))
        && Lists.any(
            branches,
            branch ->
                branch instanceof Project
                    && branch.expressions().get(position) instanceof Column column
                    && Types.isComputed(column.type())
                    && !isResultOfCall(column, branch.input()))) {
      add("the affinity of a set operation's column depends on how its branches are written");
    }
  }

  /**
   * Notes an IN. It takes a set operation's affinity from the last branch, and a join would not.
   */
  void searched(List<Expr> values, Rel set) {
    Rel rows = set instanceof Order ? set.input() : set;
    for (int i = 0;
        i < values.size() && rows instanceof SetOp && context.has(Meaning.AFFINITY);
        i++) {
      int position = i;
      List<SqlType> branches =
          Lists.map(rows.inputs(), branch -> branch.output().get(position).type());
      List<SqlType> compared = Lists.concat(branches, List.of(context.types().of(values.get(i))));
      if (!(Lists.all(branches, branches.get(0)::equals)
              && branches.get(0).family() != SqlType.Family.UNKNOWN)
          && !Lists.all(compared, Types::isNumber)
          && !Lists.all(compared, Types::isText)) {
        add("IN compares texts with numbers, under the affinity of one branch of a set operation");
      }
    }
  }

  /** The result of an aggregate or a window looks the same to SQLite, written in place or not. */
  private static boolean isResultOfCall(Expr value, Rel rel) {
    int position = rel.defined().indexOf(value);
    if (position < 0) {
      return Lists.any(
          rel.inputs(), input -> input.columns().contains(value) && isResultOfCall(value, input));
    } else if (position >= rel.expressions().size()) {
      return false;
    }
    Expr source = rel.expressions().get(position);
    return source instanceof Column
        ? isResultOfCall(source, rel.input())
        : Exprs.is(source, Op.Kind.OVER) || Grouper.isAggregate(source);
  }
}
