package dev.unknot.plan.bind;

/**
 * Whether a value of the outermost select list passes through a temporary table. On MySQL and
 * MariaDB that can change its type, after the statement has been described.
 */
public enum Storage {
  DIRECT,
  STORED,
  /** As the database's estimates decide. */
  EITHER
}
