package dev.unknot.choose;

import dev.unknot.plan.Assumptions;
import java.util.List;
import java.util.function.Supplier;

/**
 * What planning found.
 *
 * @param forms valid rewrites, the most promising first. Unless {@code rewrite} is true, asking for
 *     any may plan them
 * @param rewrite whether to send the first form; if not, the original goes out as written
 * @param reason why, or why not, in plain words
 * @param parameterCount the markers in the original
 * @param cutsOpenOrder whether LIMIT, OFFSET or max rows cuts an order that may not be total, so
 *     that changing form between executions could skip or repeat rows
 * @param planBefore the original's plan, or an empty text if it was not understood
 * @param assumptions what the forms take for granted of the bound values
 */
public record Outcome(
    List<Form> forms,
    boolean rewrite,
    String reason,
    int parameterCount,
    double originalCost,
    boolean cutsOpenOrder,
    Supplier<String> planBefore,
    Assumptions assumptions) {

  /** A statement that goes out as written, without having been planned. */
  public static Outcome unchanged(String reason) {
    return new Outcome(List.of(), false, reason, 0, 0, false, () -> "", Assumptions.NONE);
  }
}
