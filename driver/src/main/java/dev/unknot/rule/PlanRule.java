package dev.unknot.rule;

import dev.unknot.plan.Plan;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A rule that walks the plan itself, because it joins distant parts or carries facts along. It puts
 * each of its choices to {@link Pass#choose}.
 */
public record PlanRule(List<String> names, Trigger trigger, BiFunction<Plan, Pass, Plan> rewrite)
    implements Rule {}
