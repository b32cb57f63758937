package dev.unknot.quirk;

import dev.unknot.catalog.SqlType.Family;
import dev.unknot.dialect.Product;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.SetOp;
import dev.unknot.plan.Sources;
import dev.unknot.plan.Subquery;
import dev.unknot.plan.Types;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node.SubqueryKind;
import dev.unknot.sql.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * On MariaDB a text that is made of EXISTS is binary, unlike one made of any other truth value. It
 * then minds case, and its length is counted in bytes.
 *
 * <p>Evidence: {@code text-made-of-exists}, and the cases after it.
 */
final class BinaryExists extends Quirk {
  static final Quirk QUIRK = new BinaryExists();

  private static final Set<String> NOT_SPELLING =
      Set.of("IF", "IFNULL", "COALESCE", "MIN", "MAX", "SUM", "AVG");

  private BinaryExists() {
    super(Product.MARIADB);
  }

  @Override
  Plan mend(Plan original, Plan finished, Context context) {
    if (spellsExists(original, context) || spellsExists(finished, context)) {
      throw new Declined(
          "a text that is made of EXISTS is binary, and of another truth value is not");
    }
    return finished;
  }

  private static boolean spellsExists(Plan plan, Context context) {
    Sources sources = context.sources(plan);
    Types types = context.types();
    return contains(
        plan,
        rel ->
            hasExists(united(rel, types), sources)
                || Exprs.contains(
                    rel.expressions(), value -> hasExists(spelt(value, types), sources)));
  }

  private static boolean hasExists(List<? extends Expr> values, Sources sources) {
    return Lists.any(values, value -> isExists(value, sources));
  }

  private static boolean isExists(Expr listed, Sources sources) {
    return Lists.any(
        sources.reach(listed, value -> Exprs.pickedOrReturned(value, Set.of("MIN", "MAX"))),
        value -> value instanceof Subquery subquery && subquery.kind() == SubqueryKind.EXISTS);
  }

  /** The columns of a set operation's branches that meet a text there. */
  private static List<Expr> united(Rel rel, Types types) {
    List<Expr> found = new ArrayList<>();
    for (int i = 0; rel instanceof SetOp && i < rel.output().size(); i++) {
      int position = i;
      found.addAll(
          unlessNumeric(Lists.map(rel.inputs(), branch -> branch.output().get(position)), types));
    }
    return found;
  }

  /** The operands that may become a text, or a part of one. */
  private static List<Expr> spelt(Expr value, Types types) {
    return value instanceof Call call
            && call.kind() == Op.Kind.FUNCTION
            && !NOT_SPELLING.contains(call.op().name())
            && !isNumeric(call, types)
        ? call.operands()
        : unlessNumeric(Exprs.picked(value, Set.of("IF", "IFNULL", "COALESCE")), types);
  }

  private static List<Expr> unlessNumeric(List<Expr> arms, Types types) {
    return Lists.all(arms, arm -> isNumeric(arm, types)) ? List.of() : arms;
  }

  private static boolean isNumeric(Expr value, Types types) {
    return value.equals(Literal.NULL)
        || Types.isNumber(types.of(value))
        || types.of(value).family() == Family.BOOLEAN;
  }
}
