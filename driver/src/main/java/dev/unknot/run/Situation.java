package dev.unknot.run;

import dev.unknot.dialect.Dialect;

/**
 * All about a session that a plan depends on.
 *
 * @param scope equal exactly when names resolve alike
 * @param keysHold whether the rows that it sees are sure to obey the tables' keys
 */
record Situation(Dialect dialect, String scope, boolean keysHold) {}
