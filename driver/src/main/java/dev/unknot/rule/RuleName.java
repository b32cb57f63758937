package dev.unknot.rule;

import java.util.Locale;

/** The built-in rules. Their labels are public: they are explained, and users disable them. */
public enum RuleName {
  COMBINE_SUBQUERIES,
  GROUP_BY_FILTERS,
  COUNT_TO_EXISTS,
  NOT_IN_TO_ANTI_JOIN,
  DEPENDENT_JOIN,
  PUSH_DOMAIN,
  DROP_DOMAIN,
  RESTRICT_TO_OUTER_KEYS,
  EXISTS_TO_IN,
  SUBQUERY_TO_WINDOW,
  INFER_FILTERS,
  PRUNE_FILTERS,
  OUTER_TO_INNER_JOIN,
  JOIN_BY_WINDOW;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
