package dev.unknot.rule.range;

import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Semantics.Errors;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Types;
import dev.unknot.rule.Comparison;
import dev.unknot.rule.Trigger;
import dev.unknot.rule.Witness;
import dev.unknot.sql.Node.ConstantKind;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A function around a column hides it from its index. This adds what the test says of the column.
 *
 * <pre>
 * DATE(t) = d                   =&gt;  t &gt;= d AND t &lt; the day after d AND ...
 * YEAR(t) = y AND MONTH(t) = m  =&gt;  t within that month AND ...
 * COALESCE(a, 0) &gt; 5            =&gt;  a &gt; 5 AND ...
 * CAST(a AS TEXT) = '42'        =&gt;  a = 42 AND ...
 * LEFT(a, 2) = 'R1'             =&gt;  a LIKE 'R1%' AND ...
 * CASE WHEN p THEN 1 END = 1    =&gt;  p AND ...
 * 5 IN (a, b)                   =&gt;  (a = 5 OR b = 5) AND ...
 * </pre>
 */
public final class FunctionToRange extends BoundsRule {
  private static final Pattern DIGITS = Pattern.compile("'(0|[1-9]\\d{0,17})'");

  private static final Pattern PREFIX = Pattern.compile("'[A-Za-z0-9 .@/+-]*[A-Za-z0-9.@/+-]'");

  public FunctionToRange() {
    super(
        "function-to-range",
        "function",
        Trigger.of(
            "date",
            "datetime",
            "extract",
            "cast",
            "date_trunc",
            "year",
            "date_format",
            "to_char",
            "strftime",
            "coalesce",
            "ifnull",
            "text",
            "case",
            "substr",
            "substring",
            "left",
            "interval",
            "datediff",
            "zone",
            "convert_tz",
            "epoch",
            "unix_timestamp",
            "join in",
            "like",
            "to_days",
            "timestampdiff",
            "greatest",
            "least"));
  }

  @Override
  List<Expr> bounds(List<Expr> conjuncts, Predicate<Expr> indexed, Context context) {
    List<Expr> bounds = new ArrayList<>();
    for (Expr bound : DateBounds.of(conjuncts, indexed, context)) {
      bounds.add(context.withOwnSubqueries(bound));
    }
    for (Expr conjunct : conjuncts) {
      Expr labelled = Labels.condition(conjunct, indexed, context);
      bounds.addAll(labelled == null ? List.of() : Exprs.conjuncts(List.of(labelled)));
      bounds.addAll(Alternatives.of(conjunct, indexed, context));
      bounds.addAll(Matches.of(conjunct, context));
      for (Comparison test : Comparison.withAnyBound(conjunct)) {
        if (test.value() instanceof Call call
            && !call.operands().isEmpty()
            && indexed.test(call.operand(0))) {
          Expr bound = boundOfOperand(call, test, context);
          bounds.addAll(bound == null ? List.of() : List.of(bound));
        }
      }
    }
    return bounds;
  }

  private static @Nullable Expr boundOfOperand(Call call, Comparison test, Context context) {
    if (call.kind() == Op.Kind.FUNCTION || call.kind() == Op.Kind.KEYWORD_FUNCTION) {
      return isPrefix(call)
          ? startingWith(call.operand(0), test, context)
          : withoutDefault(call, test, context);
    } else if (call.kind() == Op.Kind.ARITHMETIC) {
      return unshifted(call, test, context);
    }
    return call.kind() == Op.Kind.CAST ? uncast(call, test, context) : null;
  }

  private static boolean isPrefix(Call call) {
    return call.op().name().equals("LEFT")
        || (call.op().name().startsWith("SUBSTR")
            && call.operands().size() == 3
            && call.operand(1).equals(Literal.ONE)
            && !call.op().pieces().get(1).contains("FOR"));
  }

  /** Only where texts are equal letter by letter. Under affinity, LIKE ignores case and indexes. */
  private static @Nullable Expr startingWith(Expr column, Comparison test, Context context) {
    SqlType type = context.types().of(column);
    if (!test.symbol().equals("=")
        || type.family() != Family.TEXT
        || !context.types().isIdentity(type)
        || !(test.bound() instanceof Literal start && PREFIX.matcher(start.text()).matches())) {
      return null;
    }
    String open = start.text().substring(0, start.text().length() - 1);
    if (!context.has(Meaning.AFFINITY)) {
      Op like = Op.spelled(Kind.LIKE, "LIKE", "", " LIKE ", "");
      return new Call(like, column, new Literal(open + "%'", ConstantKind.STRING));
    }
    int last = open.length() - 1;
    String next = open.substring(0, last) + (char) (open.charAt(last) + 1) + "'";
    return new Call(Op.BETWEEN, column, start, new Literal(next, ConstantKind.STRING));
  }

  private static @Nullable Expr withoutDefault(Call call, Comparison test, Context context) {
    Types types = context.types();
    Expr column = call.operand(0);
    if (!Set.of("COALESCE", "IFNULL").contains(call.op().name())
        || call.operands().size() != 2
        // Under affinity, a function's result loses a column's collation.
        || Lists.any(call.operands(), types::hasOwnCollation)
        || !keepsType(column, call.operand(1), context)
        || !(keepsType(column, test.bound(), context)
            || (Lists.all(
                    call.operands(),
                    each ->
                        each instanceof Column stored
                            && Witness.comparesAsItsValue(stored, test.bound(), context))
                && types.of(column).equals(types.of(call.operand(1)))))) {
      return null;
    }
    Expr present = Exprs.compare(column, test.symbol(), test.bound());
    Long otherwise = Literal.integer(call.operand(1));
    Long bound = Literal.integer(test.bound());
    if (otherwise != null && bound != null) {
      String order = otherwise < bound ? "<" : otherwise > bound ? ">" : "=";
      if (!test.symbol().contains(order)) {
        return present;
      }
    }
    Expr absent = Exprs.compare(call.operand(1), test.symbol(), test.bound());
    // Two literals are compared under another collation, or as texts where they stand for dates.
    boolean comparable = Types.isExactNumber(types.of(column)) || call.operand(1) instanceof Column;
    return Exprs.or(
        List.of(
            present,
            comparable ? Exprs.and(List.of(Exprs.isNull(column), absent)) : Exprs.isNull(column)));
  }

  /** Whether COALESCE of the two is compared just as the column is. */
  private static boolean keepsType(Expr column, Expr other, Context context) {
    Types types = context.types();
    // Other databases make a text of a time that meets one in COALESCE.
    return types.comparesLike(types.of(column), types.of(other))
        || ((types.of(column).family() == Family.TEXT
                || (Drift.isTime(types.of(column)) && context.has(Meaning.DAY_ARITHMETIC)))
            && other instanceof Literal
            && types.comparesLike(column, other));
  }

  private static @Nullable Expr unshifted(Call call, Comparison test, Context context) {
    Long shift = Literal.integer(call.operand(1));
    Long bound = Literal.integer(test.bound());
    String symbol = call.op().name();
    // Under affinity the column may hold a text, which arithmetic reads as a number.
    if (shift == null
        || bound == null
        || !(symbol.equals("+") || symbol.equals("-"))
        || !Types.isExactNumber(context.types().of(call.operand(0)))
        || context.has(Meaning.AFFINITY)
        || context.has(Errors.WRAPS)) {
      return null;
    }
    return Exprs.compare(
        call.operand(0),
        test.symbol(),
        Literal.of(symbol.equals("+") ? bound - shift : bound + shift));
  }

  private static @Nullable Expr uncast(Call call, Comparison test, Context context) {
    String type = call.op().name().toUpperCase(Locale.ROOT);
    // A short length would cut the digits, and a bare CHAR has one unless the database is lenient.
    boolean spelledOut =
        type.matches("TEXT|VARCHAR|VARCHAR\\(([2-9]\\d|[1-9]\\d{2,})\\)")
            || (type.equals("CHAR") && context.has(Errors.LENIENT));
    return spelledOut
            && test.symbol().equals("=")
            && !context.has(Meaning.AFFINITY)
            && context.types().of(call.operand(0)).family() == Family.INTEGER
            && !Types.isPlaceBound(context.types().of(call.operand(0)))
            && test.bound() instanceof Literal text
            && DIGITS.matcher(text.text()).matches()
        ? Exprs.equal(call.operand(0), Literal.of(Long.parseLong(text.text().replace("'", ""))))
        : null;
  }
}
