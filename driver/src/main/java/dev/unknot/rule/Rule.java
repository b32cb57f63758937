package dev.unknot.rule;

import java.util.List;

/** A source of equivalent plans. It never estimates or chooses: the {@link Pass} does. */
public sealed interface Rule permits NodeRule, PlanRule {
  /** The names under which it is explained, and by which users disable it. */
  List<String> names();

  Trigger trigger();
}
