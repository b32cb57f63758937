package dev.unknot.rule.page;

import dev.unknot.plan.Call;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Lists;
import dev.unknot.sql.Op.Kind;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code x > x' OR (x = x' AND id > id')}: a rival comes later, or ties and has the greater key.
 *
 * @param first the test of x alone
 * @param key the rival's
 * @param own the key that it is compared with
 */
record TieBreak(Expr first, Column key, Column own, boolean highest) {
  /** Null if the test has another form. */
  static @Nullable TieBreak of(Expr test, Columns rival) {
    List<Expr> arms = Exprs.is(test, Kind.OR) ? test.operands() : List.of();
    for (int side = 0; side < 2 && arms.size() == 2; side++) {
      Expr first = arms.get(side);
      List<Expr> tied = Exprs.conjuncts(List.of(arms.get(1 - side)));
      List<Expr> others =
          Lists.filter(
              tied,
              term ->
                  !Exprs.isEquality(term)
                      || !Set.copyOf(term.operands()).equals(Set.copyOf(first.operands())));
      if (isStrict(first) && tied.size() == 2 && others.size() == 1 && isStrict(others.get(0))) {
        Call second = (Call) others.get(0);
        int theirs = rival.contains(second.operand(0)) ? 0 : 1;
        if (second.operand(theirs) instanceof Column key
            && rival.contains(key)
            && second.operand(1 - theirs) instanceof Column own
            && !rival.contains(own)) {
          return new TieBreak(first, key, own, second.op().name().equals(theirs == 0 ? ">" : "<"));
        }
      }
    }
    return null;
  }

  private static boolean isStrict(Expr test) {
    return test instanceof Call call
        && call.kind() == Kind.COMPARE
        && Set.of("<", ">").contains(call.op().name());
  }
}
