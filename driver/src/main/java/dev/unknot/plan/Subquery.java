package dev.unknot.plan;

import dev.unknot.sql.Node.SubqueryKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query used as a value. Two are equal if they differ only in the columns that they define. */
public final class Subquery implements Expr {
  private final SubqueryKind kind;
  private final Rel plan;
  private final List<Expr> operands;
  private final String comparison;
  private final Columns free;
  private @Nullable String signature;

  /** The operands and the comparison are those of ANY and ALL, and else empty. */
  public Subquery(SubqueryKind kind, Rel plan, List<Expr> operands, String comparison) {
    this.kind = kind;
    this.plan = plan;
    this.operands = List.copyOf(operands);
    this.comparison = comparison;
    this.free = plan.free().plus(Columns.readBy(operands));
  }

  public static Subquery scalar(Rel plan) {
    return new Subquery(SubqueryKind.SCALAR, plan, List.of(), "");
  }

  public static Subquery exists(Rel plan) {
    return new Subquery(SubqueryKind.EXISTS, plan, List.of(), "");
  }

  public static Subquery in(List<Expr> operands, Rel plan) {
    return new Subquery(SubqueryKind.ANY, plan, operands, "=");
  }

  public SubqueryKind kind() {
    return kind;
  }

  public Rel plan() {
    return plan;
  }

  public String comparison() {
    return comparison;
  }

  public boolean isCorrelated() {
    return !plan.free().isEmpty();
  }

  public Subquery with(Rel newPlan) {
    return newPlan == plan ? this : new Subquery(kind, newPlan, operands, comparison);
  }

  @Override
  public List<Expr> operands() {
    return operands;
  }

  @Override
  public Columns free() {
    return free;
  }

  @Override
  public boolean hasSubquery() {
    return true;
  }

  @Override
  public int size() {
    return 20;
  }

  private String signature() {
    if (signature == null) {
      signature = Signature.of(plan);
    }
    return signature;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Subquery subquery
            && hashCode() == subquery.hashCode()
            && kind == subquery.kind
            && comparison.equals(subquery.comparison)
            && operands.equals(subquery.operands)
            && signature().equals(subquery.signature()));
  }

  @Override
  public int hashCode() {
    return plan.shape() * 31 + kind.name().hashCode();
  }
}
