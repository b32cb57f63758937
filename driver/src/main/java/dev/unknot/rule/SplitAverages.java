package dev.unknot.rule;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Item;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Order;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import dev.unknot.sql.Op.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Replaces AVG with a quotient of SUM and COUNT where a derived table would round it, so that the
 * other rules can move the two exact parts and divide at the place of use.
 *
 * <p>MariaDB's quotient has the same hidden digits as its AVG. MySQL's may have none, so there the
 * spelling depends on who reads it, and where neither spelling is right the AVG stays.
 */
public final class SplitAverages {
  /** It has no name, since alone it changes nothing that is sent. */
  public static final Rule RULE = new PlanRule(List.of(), Trigger.NESTING, SplitAverages::apply);

  /** AVG is computed in whole words of this many digits. */
  private static final int WORD_DIGITS = 9;

  private static final int EXACT_SCALE = 25;

  /** The functions that read their first operand as a decimal or a text. */
  private static final Set<String> OF_DECIMALS =
      Set.of("ROUND TRUNCATE FORMAT FLOOR CEIL CEILING ABS SIGN SEC_TO_TIME".split(" "));

  /** The same for all their operands. */
  private static final Set<String> ALL_OF_DECIMALS =
      Set.of(
          "COALESCE IFNULL NULLIF IF ISNULL GREATEST LEAST MOD CONCAT CONCAT_WS JSON_OBJECT JSON_ARRAY"
              .split(" "));

  private final Context context;

  /** What the reader of a value sees of it. */
  private enum Reader {
    DECLARED_DIGITS,
    ONLY_THE_VALUE,
    BOTH,
    /** It may ask for an integer or a double, which an AVG and a quotient round differently. */
    ANYTHING
  }

  /** The parts of one average; the scale is that of its argument, or -1. */
  private record Parts(Column sum, Column count, int scale, boolean floats) {}

  /** A plan, and the parts of the averages among its output. */
  private record Split(Rel rel, Map<Column, Parts> averages) {}

  private SplitAverages(Context context) {
    this.context = context;
  }

  private static Plan apply(Plan plan, Pass pass) {
    SplitAverages rule = new SplitAverages(pass.context());
    return pass.context().has(Meaning.HIDDEN_DIGITS)
        ? plan.map(tree -> rule.block(tree, Reader.DECLARED_DIGITS, false))
        : plan;
  }

  private Rel block(Rel rel, Reader reader, boolean nested) {
    if (!(rel instanceof Project)) {
      // A branch of a set operation takes the largest scale of all, where hidden digits would show.
      Reader below = rel instanceof SetOp ? Reader.BOTH : Reader.DECLARED_DIGITS;
      // No rule moves an average out of a stored table, unless that is correlated.
      boolean mayMove = nested && !(rel instanceof Fence && rel.free().isEmpty());
      return rel.mapInputs(input -> block(input, below, mayMove))
          .mapExpressions(
              value ->
                  restate(
                      value,
                      rel instanceof Filter || rel instanceof Join
                          ? Reader.ONLY_THE_VALUE
                          : Reader.BOTH,
                      Map.of()));
    }
    Split input = split(rel.input(), nested, Rels.hasSubquery(rel));
    Rel project =
        rel.withInput(input.rel).mapExpressions(value -> restate(value, reader, input.averages));
    return input.averages.isEmpty() ? project : withoutUnread(project, project.columns());
  }

  private Split split(Rel rel, boolean nested, boolean subqueryAbove) {
    if (rel instanceof Filter || rel instanceof Order) {
      Split input = split(rel.input(), nested, subqueryAbove || Rels.hasSubquery(rel));
      Reader reader = rel instanceof Filter ? Reader.ONLY_THE_VALUE : Reader.DECLARED_DIGITS;
      return new Split(
          rel.withInput(input.rel).mapExpressions(value -> restate(value, reader, input.averages)),
          input.averages);
    } else if (rel instanceof Project project
        && Lists.any(project.items(), item -> item.column().equals(item.value()))) {
      return handedOn(project, split(rel.input(), nested, subqueryAbove || Rels.hasSubquery(rel)));
    }
    Rel done = block(rel, Reader.DECLARED_DIGITS, nested);
    if (!(done instanceof Aggregate aggregate)
        || aggregate.hasGroupingSets()
        || !(aggregate.isUngrouped() || nested || subqueryAbove)) {
      return new Split(done, Map.of());
    }
    Map<Expr, Item> calls = new LinkedHashMap<>();
    aggregate.calls().forEach(call -> calls.put(call.value(), call));
    Map<Column, Parts> averages = new HashMap<>();
    for (Item item : aggregate.calls()) {
      if (item.value() instanceof Call call
          && call.op().name().equals("AVG")
          && call.operands().size() == 1
          // Texts that differ can be the same number.
          && (!call.op().isDistinct() || Types.isNumber(context.types().of(call.operand(0))))) {
        Column sum = calls.computeIfAbsent(renamed(call, "SUM"), context::item).column();
        Column count = calls.computeIfAbsent(renamed(call, "COUNT"), context::item).column();
        averages.put(
            item.column(),
            new Parts(
                sum, count, scale(call.operand(0)), sum.type().family() == SqlType.Family.FLOAT));
      }
    }
    return new Split(
        averages.isEmpty()
            ? done
            : new Aggregate(
                done.input(),
                aggregate.keys(),
                List.copyOf(new LinkedHashSet<>(Lists.concat(aggregate.calls(), calls.values())))),
        averages);
  }

  /** A list that only adds values to those of its block is not where its averages are read. */
  private Split handedOn(Project project, Split input) {
    Set<Item> items = new LinkedHashSet<>();
    for (Item item : project.items()) {
      Parts parts = input.averages.get(item.column());
      if (parts == null) {
        items.add(
            new Item(item.column(), restate(item.value(), Reader.DECLARED_DIGITS, input.averages)));
      } else {
        List.of(item.column(), parts.sum, parts.count).forEach(it -> items.add(new Item(it, it)));
      }
    }
    return new Split(new Project(input.rel, List.copyOf(items)), input.averages);
  }

  private Call renamed(Call average, String name) {
    List<String> pieces = new ArrayList<>(average.op().pieces());
    pieces.set(0, pieces.get(0).replace("AVG", name));
    return new Call(
        new Op(
            Kind.FUNCTION,
            name,
            pieces,
            context.dialect().builtin(name, 1),
            average.op().clauses()),
        average.operands());
  }

  /** Drops the averages, and the parts, that nothing reads any more. */
  private static Rel withoutUnread(Rel rel, Columns read) {
    if (rel instanceof Aggregate aggregate) {
      List<Item> calls = Lists.filter(aggregate.calls(), call -> read.contains(call.column()));
      return calls.isEmpty() ? rel : new Aggregate(rel.input(), aggregate.keys(), calls);
    }
    Rel kept =
        rel instanceof Project project
            ? new Project(
                rel.input(), Lists.filter(project.items(), item -> read.contains(item.column())))
            : rel;
    return kept.withInput(
        withoutUnread(rel.input(), read.plus(Columns.readBy(kept.expressions()))));
  }

  private Expr restate(Expr value, Reader reader, Map<Column, Parts> averages) {
    if (value instanceof Column column) {
      Parts parts = averages.get(column);
      return parts == null ? value : quotient(column, parts, reader);
    } else if (!value.hasSubquery() && (averages.isEmpty() || value.free().isEmpty())) {
      return value;
    }
    Reader own = reader == Reader.ANYTHING ? Reader.BOTH : reader;
    Reader below = readerOfOperands(value, own);
    Expr mapped =
        Exprs.mapOperands(
            value,
            operand ->
                restate(
                    operand, readsAsDecimal(value, operand) ? below : Reader.ANYTHING, averages));
    return mapped instanceof Subquery subquery
        ? subquery.with(
            block(
                subquery.plan(), subquery.kind() == SubqueryKind.SCALAR ? own : Reader.BOTH, true))
        : mapped;
  }

  private boolean readsAsDecimal(Expr reader, Expr operand) {
    if (!(reader instanceof Call call)) {
      return true;
    } else if (operand instanceof Column && computesInDoubles(call)) {
      return false;
    }
    String name = call.op().name();
    return switch (call.kind()) {
      case FUNCTION, KEYWORD_FUNCTION ->
          !call.op().hasRole(Builtin.Role.SCALAR)
              || ALL_OF_DECIMALS.contains(name)
              || (OF_DECIMALS.contains(name) && operand.equals(call.operand(0)));
      // An interval's count, or bits.
      case CONSTRUCTOR, OPERATOR -> name.equals("DIV");
      default -> true;
    };
  }

  private boolean computesInDoubles(Call call) {
    boolean convertsTexts = Types.isComparison(call) || call.kind() == Kind.ARITHMETIC;
    return Set.of("DOUBLE", "FLOAT").contains(call.op().castTarget())
        || Lists.any(
            call.operands(),
            other ->
                context.types().mayBeDouble(other)
                    || (convertsTexts
                        && Types.isText(context.types().of(other))
                        && !other.free().isEmpty()));
  }

  private Reader readerOfOperands(Expr value, Reader reader) {
    if (!(value instanceof Call call)) {
      return Reader.BOTH;
    }
    String name = call.op().name();
    Long places = call.operands().size() == 2 ? Literal.integer(call.operand(1)) : null;
    if (Types.isComparison(call)
        || call.kind() == Kind.AND
        || call.kind() == Kind.OR
        || call.kind() == Kind.NOT
        || (name.equals("ROUND") && places != null && places <= context.dialect().quotientDigits())
        || (call.kind() == Kind.CAST && name.toUpperCase(Locale.ROOT).startsWith("DECIMAL"))) {
      return Reader.ONLY_THE_VALUE;
    } else if (call.kind() == Kind.CASE || name.equals("COALESCE") || name.equals("IFNULL")) {
      // Alongside a value of a larger scale, hidden digits would show.
      List<Expr> results = call.kind() == Kind.CASE ? Exprs.results(call) : call.operands();
      List<Expr> varying =
          Lists.filter(
              results, result -> Literal.integer(result) == null && !result.equals(Literal.NULL));
      return reader == Reader.DECLARED_DIGITS && varying.size() > 1 && !haveOneScale(varying)
          ? Reader.BOTH
          : reader;
    }
    boolean exact =
        call.kind() == Kind.NEGATE
            || name.equals("ABS")
            || (call.kind() == Kind.ARITHMETIC && "+-*".contains(name));
    return exact && reader == Reader.ONLY_THE_VALUE ? reader : Reader.BOTH;
  }

  /** Whether all are subqueries that only average arguments of the same scale. */
  private boolean haveOneScale(List<Expr> values) {
    Set<Integer> scales = new HashSet<>();
    for (Expr value : values) {
      AggregateQuery query =
          value instanceof Subquery subquery ? AggregateQuery.of(subquery.plan()) : null;
      boolean averages =
          query != null
              && query.values().equals(query.aggregate().output())
              && query.aggregate().expressions().get(0) instanceof Call call
              && call.op().name().equals("AVG");
      scales.add(
          averages && query != null
              ? scale(query.aggregate().expressions().get(0).operands().get(0))
              : -1);
    }
    return scales.size() == 1 && !scales.contains(-1);
  }

  private Expr quotient(Column average, Parts parts, Reader reader) {
    if (reader == Reader.ANYTHING && !parts.floats) {
      return average;
    } else if (!context.has(Meaning.ROUNDS_QUOTIENTS)
        || parts.floats
        || (reader == Reader.DECLARED_DIGITS && parts.scale >= 0)) {
      return Exprs.arithmetic(parts.sum, "/", parts.count);
    }
    int declared = parts.scale + context.dialect().quotientDigits();
    int digits = (declared + WORD_DIGITS - 1) / WORD_DIGITS * WORD_DIGITS;
    if (reader == Reader.BOTH || parts.scale < 0 || digits > EXACT_SCALE) {
      return average;
    }
    Expr wide = new Call(Op.cast("DECIMAL(65," + EXACT_SCALE + ")"), parts.sum);
    return context.call("TRUNCATE", Exprs.arithmetic(wide, "/", parts.count), Literal.of(digits));
  }

  /** The digits after the point of an exact number; -1 if they are not known. */
  private int scale(Expr value) {
    if (context.types().of(value).family() == SqlType.Family.INTEGER) {
      return 0;
    } else if (value instanceof Column column) {
      return Types.isExactNumber(column.type()) ? column.type().scale() : -1;
    } else if (value instanceof Literal literal) {
      return literal.isNumber() ? new BigDecimal(literal.text()).scale() : -1;
    } else if (value instanceof Call call
        && call.kind() == Kind.ARITHMETIC
        && "+-*".contains(call.op().name())) {
      int left = scale(call.operand(0));
      int right = scale(call.operand(1));
      return left < 0 || right < 0
          ? -1
          : call.op().name().equals("*") ? left + right : Math.max(left, right);
    }
    return -1;
  }
}
