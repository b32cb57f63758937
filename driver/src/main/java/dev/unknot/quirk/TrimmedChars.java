package dev.unknot.quirk;

import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Item;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Project;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * H2 drops the blanks of a CHAR that passes through CASE, COALESCE, MIN, MAX or a set operation,
 * all of which rules bring in. A result is padded again; any other use rules the form out.
 */
final class TrimmedChars extends Quirk {
  static final Quirk QUIRK = new TrimmedChars();

  private static final Set<String> TRIMMING = Set.of("COALESCE", "MIN", "MAX");
  private static final String REASON = "a CHAR would gain or lose its trailing blanks";

  private enum Blanks {
    PADDED,
    TRIMMED,
    /** As a view or a function gives them. */
    UNKNOWN
  }

  private TrimmedChars() {
    super(Product.H2);
  }

  @Override
  Plan mendRewrite(Plan original, Plan rewrite, Context context) {
    if (!contains(original, TrimmedChars::definesChar)) {
      return rewrite;
    }
    Tracer before = new Tracer(original, context.types());
    Tracer after = new Tracer(rewrite, context.types());
    List<Column> output = rewrite.root().output();
    Set<Blanks> seen = after.seenByFunctions();
    Set<Blanks> seenBefore = before.seenByFunctions();
    // Where functions read both kinds, there is no telling which of them gets which.
    if (!seenBefore.containsAll(seen) || (seen.contains(Blanks.TRIMMED) && seenBefore.size() > 1)) {
      throw new Declined(REASON);
    }
    List<Item> items = new ArrayList<>();
    for (int i = 0; i < output.size(); i++) {
      Column column = original.root().output().get(i);
      Blanks wanted =
          isChar(column.type()) ? before.blanks(column, List.of(original.root())) : null;
      if (wanted == null || wanted == after.blanks(output.get(i), List.of(rewrite.root()))) {
        items.add(new Item(output.get(i), output.get(i)));
      } else if (wanted == Blanks.PADDED && column.type().precision() > 0) {
        Op cast = Op.cast("CHAR(" + column.type().precision() + ")");
        items.add(context.item(column.name(), new Call(cast, output.get(i))));
      } else {
        throw new Declined(REASON);
      }
    }
    return Item.columns(items).equals(output)
        ? rewrite
        : new Plan(new Project(rewrite.root(), items), rewrite.bodies());
  }

  private static boolean definesChar(Rel rel) {
    return Lists.any(rel.defined(), column -> isChar(column.type()));
  }

  private static boolean isChar(SqlType type) {
    return type.family() == SqlType.Family.CHAR;
  }

  /** Follows the values of one plan back to where they get or lose their blanks. */
  private record Tracer(Plan plan, Types types) {
    /** The scope holds the nodes that supply columns, the nearest first. */
    private Blanks blanks(Expr value, List<Rel> scope) {
      if (value instanceof Column column) {
        List<Rel> suppliers = Lists.filter(scope, rel -> rel.columns().contains(column));
        return suppliers.isEmpty() ? Blanks.UNKNOWN : traced(column, suppliers.get(0), scope);
      } else if (value instanceof Subquery subquery) {
        Rel query = subquery.plan();
        return blanks(query.output().get(0), Lists.concat(List.of(query), scope));
      } else if (Exprs.is(value, Op.Kind.FILTER)
          || Exprs.is(value, Op.Kind.OVER)
          || (value instanceof Call call && call.op().name().equals("NULLIF"))) {
        return blanks(value.operands().get(0), scope);
      }
      return value instanceof Call call && trims(call) ? Blanks.TRIMMED : Blanks.UNKNOWN;
    }

    private Blanks traced(Column column, Rel supplier, List<Rel> scope) {
      int position = supplier.defined().indexOf(column);
      if (supplier instanceof Scan scan) {
        boolean stored = !Scan.field(column).computed() && scan.source().view() == null;
        return stored ? Blanks.PADDED : Blanks.UNKNOWN;
      } else if (supplier instanceof SetOp) {
        return Blanks.TRIMMED;
      } else if (supplier instanceof CteScan scan) {
        Rel body = scan.cte().isRecursive() ? null : plan.bodies().get(scan.cte());
        return body == null ? Blanks.UNKNOWN : blanks(scan.sources().get(position), List.of(body));
      }
      return blanks(
          position < 0 ? column : supplier.expressions().get(position),
          Lists.concat(supplier.inputs(), Lists.filter(scope, rel -> rel != supplier)));
    }

    private boolean trims(Call call) {
      return isChar(types.of(call))
          && (call.kind() == Op.Kind.CASE
              || call.kind() == Op.Kind.SIMPLE_CASE
              || TRIMMING.contains(call.op().name()));
    }

    private boolean ignoresCase(Expr value) {
      return types.of(value).family() == SqlType.Family.TEXT && !types.isIdentity(types.of(value));
    }

    /** The kinds of CHAR that reach an expression which can tell them apart. */
    private Set<Blanks> seenByFunctions() {
      Set<Blanks> seen = EnumSet.noneOf(Blanks.class);
      plan.trees().forEach(tree -> collect(tree, List.of(), seen));
      return seen;
    }

    private void collect(Rel rel, List<Rel> outer, Set<Blanks> seen) {
      rel.inputs().forEach(input -> collect(input, outer, seen));
      rel.expressions().forEach(value -> collect(value, Lists.concat(rel.inputs(), outer), seen));
    }

    private void collect(Expr value, List<Rel> scope, Set<Blanks> seen) {
      if (value instanceof Subquery subquery) {
        collect(subquery.plan(), scope, seen);
      }
      // H2 keeps the blanks of a CHAR that it looks for in a list, or compares regardless of case.
      boolean blind =
          !(value instanceof Call call)
              || (Types.isComparison(call)
                  && call.kind() != Op.Kind.IN_LIST
                  && !Lists.any(call.operands(), this::ignoresCase))
              || trims(call)
              || call.kind() == Op.Kind.FILTER
              || call.kind() == Op.Kind.OVER
              || call.op().name().equals("COUNT");
      for (Expr operand : value.operands()) {
        if (!blind && isChar(types.of(operand))) {
          seen.add(blanks(operand, scope));
        }
        collect(operand, scope, seen);
      }
    }
  }
}
