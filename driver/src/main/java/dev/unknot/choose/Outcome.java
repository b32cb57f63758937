package dev.unknot.choose;

import dev.unknot.plan.Assumptions;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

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
 * @param forbidsTimer whether the original's budgets must be counted in rows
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
    boolean forbidsTimer,
    Supplier<String> planBefore,
    Assumptions assumptions) {

  private static final int ALWAYS_LIKELY = 4;
  private static final int MOST_LIKELY = 8;
  private static final int NEAR_THE_BEST = 5;

  /** The forms among which the fastest nearly always is: the first few, and their close rivals. */
  public List<Form> likelyForms() {
    double best = forms.stream().mapToDouble(Form::cost).min().orElse(0);
    return IntStream.range(0, forms.size())
        .filter(i -> i < ALWAYS_LIKELY || forms.get(i).cost() <= NEAR_THE_BEST * best)
        .limit(MOST_LIKELY)
        .mapToObj(forms::get)
        .toList();
  }

  /** A statement that goes out as written, without having been planned. */
  public static Outcome unchanged(String reason) {
    return new Outcome(List.of(), false, reason, 0, 0, false, false, () -> "", Assumptions.NONE);
  }
}
