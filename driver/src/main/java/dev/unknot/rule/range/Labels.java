package dev.unknot.rule.range;

import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.rule.Place;
import dev.unknot.rule.Proofs;
import dev.unknot.sql.Node.ConstantKind;
import dev.unknot.sql.Op.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a test of a CASE with constant results says of its conditions. */
final class Labels {
  private Labels() {}

  /** That one of the arms holds which may give a wanted result; null if no arm need. */
  static @Nullable Expr condition(Expr test, Predicate<Expr> indexed, Context context) {
    if (!(Exprs.isEquality(test) || Exprs.is(test, Kind.IN_LIST))
        || test.hasSubquery()
        || Place.isRandom(test)) {
      return null;
    }
    Expr label = test.operands().get(0);
    boolean simple = Exprs.is(label, Kind.SIMPLE_CASE);
    if (!simple && !Exprs.is(label, Kind.CASE)) {
      return null;
    }
    List<Expr> parts = label.operands();
    List<Expr> wanted = test.operands().subList(1, test.operands().size());
    List<Expr> results = Exprs.results(label);
    List<Expr> constants =
        Lists.filter(Lists.concat(results, wanted), it -> !it.equals(Literal.NULL));
    // A value of another type would convert the others.
    if (!Lists.all(constants, it -> Literal.integer(it) != null)
        && !Lists.all(
            constants, it -> it instanceof Literal text && text.kind() == ConstantKind.STRING)) {
      return null;
    }
    List<Expr> arms = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      Expr result = results.get(i);
      int at = 2 * i + (simple ? 1 : 0);
      if (result.equals(Literal.NULL) || Lists.all(wanted, it -> Proofs.surelyDiffer(result, it))) {
        continue;
      } else if (at == parts.size() - 1
          || (simple && !context.types().comparesLike(parts.get(0), parts.get(at)))) {
        return null;
      }
      arms.add(simple ? Exprs.equal(parts.get(0), parts.get(at)) : parts.get(at));
    }
    return !arms.isEmpty()
            && Lists.all(
                arms,
                arm -> Proofs.searchesIndex(arm, indexed) && !context.types().isMisreadInLists(arm))
        ? Exprs.or(arms)
        : null;
  }
}
