package dev.unknot.compare.log;

/**
 * One execution in a log, or all executions of one digest.
 *
 * @param calls zero for a further phase of an execution, such as parsing or fetching
 * @param parameters as PostgreSQL logs them; may be empty
 * @param database empty if the log does not say
 * @param session the same for the statements of one connection; empty if the log does not say
 */
record Logged(
    String place,
    String sql,
    long calls,
    double millis,
    String parameters,
    String database,
    String session) {
  Logged taking(double time) {
    return new Logged(place, sql, calls, time, parameters, database, session);
  }
}
