package dev.unknot.rule.defuse;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Builtin.Promise;
import dev.unknot.plan.Aggregate;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Fence;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Scan;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Types;
import dev.unknot.plan.Window;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Defuses one plan. Where a value would overflow or divide by zero, a status column beside it says
 * so, and {@link #raising} turns that into the error where the value is read. A number that is only
 * compared is computed in a wider type instead, so that it can still be joined on.
 *
 * <pre>
 * SUM(a / b)  =&gt;  CASE WHEN [fails if MAX(status) is set] THEN SUM(a / b where b &lt;&gt; 0) END
 * </pre>
 */
public final class Defuser {

  /** Each level may copy the one below it several times. */
  private static final int MAX_CTE_DEPTH = 3;

  private static final Set<String> EXACT_AGGREGATES = Set.of("COUNT", "SUM", "MIN", "MAX", "AVG");

  private final Context context;
  private final boolean ignoresErrors;
  private final Values values;

  private Defuser(Context context, boolean ignoresErrors) {
    this.context = context;
    this.ignoresErrors = ignoresErrors;
    this.values = new Values(context, this);
  }

  public Defuser(Context context) {
    this(context, false);
  }

  /**
   * A plan that never fails, and has the rows of the given one whenever that succeeds; null if
   * there is none. What a database can skip has no bearing on its result, so any value will do
   * there.
   */
  public static @Nullable Rel ignoringErrors(Rel rel, Context context) {
    Rel plan = new Defuser(context, true).of(rel);
    return plan == null || !plan.columns().covers(rel.columns())
        ? null
        : Project.narrowing(plan, rel.output());
  }

  /**
   * A condition that never fails, and is the given one but for overflows; null if there is none.
   */
  public static @Nullable Expr widened(Expr condition, Context context) {
    return new Defuser(context).widened(condition);
  }

  /** A condition that never fails, and holds where the given one does or fails; TRUE at worst. */
  public static Expr weakened(Expr condition, Context context) {
    Defused defused = new Defuser(context).values.strictly(condition);
    return defused.value() == null || condition.hasSubquery() ? Literal.TRUE : defused.orFails();
  }

  /** An expression that fails only where its value depends on the failure, if there is such. */
  public static Expr failingLast(Expr expression, Context context) {
    Defused defused = new Defuser(context).values.strictly(expression);
    Expr status = defused.status();
    return status == null ? expression : context.raising(status, defused.get());
  }

  /** The same as the static method, over the output of the plan that was defused. */
  public @Nullable Expr widened(Expr condition) {
    Defused defused = values.of(condition);
    return defused.isSound() ? defused.value() : null;
  }

  /** A value over the output of the plan that was defused, which fails where that would have. */
  public @Nullable Expr raising(Expr value) {
    return raising(value, UnaryOperator.identity());
  }

  /** The same, with each status passed through a function. */
  public @Nullable Expr raising(Expr value, UnaryOperator<Expr> statuses) {
    Map<Column, Expr> checked = new HashMap<>();
    for (Column column : value.free()) {
      Defused defused = values.of(column);
      Expr status = defused.status();
      if (defused.value() == null) {
        return widened(value);
      } else if (status != null) {
        checked.put(column, context.raising(statuses.apply(status), defused.get()));
      }
    }
    return Exprs.substitute(value, checked);
  }

  /** Whether an overflow may have given way to the exact result. */
  public boolean hasWidened() {
    return values.hasWidened();
  }

  boolean ignoresErrors() {
    return ignoresErrors;
  }

  Values values() {
    return values;
  }

  Defused settled(Defused defused) {
    return ignoresErrors && defused.value() != null ? Defused.sound(defused.get()) : defused;
  }

  /** The plan, without the columns that have no such form and with others added; or null. */
  public @Nullable Rel of(Rel rel) {
    if (!context.failures().canFail(rel) && !values.affects(rel.free())) {
      return rel;
    } else if (rel instanceof CteScan scan) {
      Rel body = inlined(scan, MAX_CTE_DEPTH);
      return body == null ? null : of(body);
    } else if (rel instanceof Scan) {
      return null;
    }
    List<Rel> inputs = new ArrayList<>();
    for (Rel input : rel.inputs()) {
      Rel defused = of(input);
      if (defused == null) {
        return null;
      }
      inputs.add(defused);
    }
    Rel input = inputs.get(0);
    if (rel instanceof Project project) {
      return new Project(input, define(project.items(), values::of));
    } else if (rel instanceof Aggregate aggregate) {
      return aggregate(aggregate, input);
    } else if (rel instanceof Window window) {
      List<Item> calls = define(window.calls(), this::window);
      return calls.isEmpty() ? input : new Window(input, calls);
    } else if (rel instanceof SetOp setOp) {
      return setOperation(setOp, inputs);
    } else if (rel instanceof Fence fence && fence.reason() == Fence.Reason.ERRORS) {
      return input;
    }
    List<Expr> expressions = values.allCompared(rel.expressions());
    return expressions == null ? null : rel.with(inputs, expressions, rel.defined());
  }

  private @Nullable Rel inlined(CteScan scan, int depth) {
    Cte cte = scan.cte();
    if (depth == 0 || cte.isRecursive() || !context.keys().isRepeatable(scan)) {
      return null;
    }
    // A definition may name CTEs that the statement no longer has.
    Rel body =
        Rels.transform(
            context.copy(cte.definition()),
            rel ->
                rel instanceof CteScan inner
                    ? Objects.requireNonNullElse(inlined(inner, depth - 1), rel)
                    : rel);
    List<Column> read =
        Lists.map(scan.sources(), source -> body.output().get(cte.output().indexOf(source)));
    return Rels.contains(body, CteScan.class::isInstance)
        ? null
        : new Project(
            new Fence(
                body,
                context.types().hasHiddenDigits(body) ? Fence.Reason.STORED : Fence.Reason.TYPES),
            Item.zip(scan.output(), read));
  }

  /** The items that hold what there is of some columns, which are noted for their readers. */
  List<Item> define(List<Item> written, Function<Expr, Defused> defuse) {
    List<Defused> forms = Lists.map(written, item -> settled(defuse.apply(item.value())));
    List<Item> items = new ArrayList<>();
    for (int i = 0; i < forms.size(); i++) {
      Column column = written.get(i).column();
      Defused form = forms.get(i);
      if (form.value() != null) {
        items.add(new Item(column, form.get()));
      }
      values.define(
          column,
          form.isSound()
              ? Defused.sound(column)
              : new Defused(
                  form.value() == null ? null : column,
                  stored("status", form.status(), items),
                  stored("exact", form.exact(), items)));
    }
    return items;
  }

  private @Nullable Column stored(String name, @Nullable Expr value, List<Item> items) {
    if (value == null) {
      return null;
    }
    items.add(context.item(name, value));
    return items.get(items.size() - 1).column();
  }

  private @Nullable Rel aggregate(Aggregate aggregate, Rel input) {
    List<Item> calls = define(aggregate.calls(), this::call);
    List<Item> keys = new ArrayList<>();
    for (Item key : aggregate.keys()) {
      Defused form = settled(values.of(key.value()));
      Expr exact = values.compared(form);
      if (exact == null || (!form.isSound() && aggregate.hasGroupingSets())) {
        return null;
      }
      keys.add(form.isSound() ? new Item(key.column(), exact) : context.item(exact));
      if (!form.isSound()) {
        values.defineByExact(key.column(), keys.get(keys.size() - 1).column());
      }
    }
    return new Aggregate(
        input,
        Lists.concat(
            keys,
            calls.isEmpty() && !aggregate.calls().isEmpty()
                ? List.of(context.item(context.call("COUNT")))
                : calls),
        keys.size(),
        aggregate.groupingSets());
  }

  /** An aggregate fails if its argument does in any row. */
  Defused call(Expr call) {
    Call function = Exprs.function(call);
    List<Expr> filter =
        values.allCompared(call == function ? List.of() : call.operands().subList(1, 2));
    List<Defused> parts = Lists.map(function.operands(), operand -> settled(values.of(operand)));
    if (filter == null || context.failures().failsItself(function)) {
      return Defused.IMPOSSIBLE;
    } else if (Lists.all(parts, Defused::isSound)) {
      return Defused.sound(
          context.filtered(new Call(function.op(), Lists.map(parts, Defused::get)), filter));
    } else if (parts.size() > 1 || !function.op().promises(Promise.SKIPS_NULLS)) {
      return Defused.IMPOSSIBLE;
    }
    Defused part = parts.get(0);
    Expr status = part.status();
    boolean exact =
        EXACT_AGGREGATES.contains(function.op().name())
            && Types.isExactNumber(context.types().of(function));
    return new Defused(
        applied(function.op(), part.value(), filter),
        status == null ? null : context.filtered(context.call("MAX", status), filter),
        applied(function.op(), exact ? part.exact() : null, filter));
  }

  private @Nullable Expr applied(Op function, @Nullable Expr operand, List<Expr> filter) {
    return operand == null ? null : context.filtered(new Call(function, operand), filter);
  }

  private Defused window(Expr over) {
    List<Expr> keys = values.allCompared(over.operands().subList(1, over.operands().size()));
    if (keys == null) {
      return Defused.IMPOSSIBLE;
    }
    Function<@Nullable Expr, @Nullable Expr> framed =
        call ->
            call == null ? null : new Call(((Call) over).op(), Lists.concat(List.of(call), keys));
    Defused call = call(over.operands().get(0));
    return new Defused(
        framed.apply(call.value()), framed.apply(call.status()), framed.apply(call.exact()));
  }

  private @Nullable Rel setOperation(SetOp setOp, List<Rel> inputs) {
    List<Column> columns = new ArrayList<>();
    List<List<Expr>> rows = Lists.map(inputs, input -> new ArrayList<>());
    for (Column column : setOp.output()) {
      int position = setOp.output().indexOf(column);
      List<Column> written = Lists.map(setOp.inputs(), branch -> branch.output().get(position));
      List<Expr> forms = values.allCompared(written);
      boolean sound = Lists.all(written, each -> settled(values.of(each)).isSound());
      if (forms == null || (!sound && !Types.isExactNumber(column.type()))) {
        if (!setOp.isUnionAll()) {
          return null;
        }
        values.define(column, Defused.IMPOSSIBLE);
        continue;
      }
      for (int i = 0; i < forms.size(); i++) {
        rows.get(i).add(forms.get(i));
      }
      SqlType type = context.types().merged(Lists.map(forms, context.types()::of));
      columns.add(sound ? column : context.column(column.name(), type, null));
      if (!sound) {
        values.defineByExact(column, columns.get(columns.size() - 1));
      }
    }
    List<Rel> branches = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      Rel input = inputs.get(i);
      branches.add(
          rows.get(i).equals(input.output())
              ? input
              : new Project(input, Lists.map(rows.get(i), context::item)));
    }
    Rel rebuilt = new SetOp(setOp.operator(), branches, columns);
    return columns.isEmpty() || context.failures().canFail(rebuilt) ? null : rebuilt;
  }
}
