package dev.unknot.catalog;

import java.util.List;

/**
 * A declared foreign key. Where it holds, a row without NULL in its fields has a row in the parent.
 *
 * @param fields positions in the child's {@link Table#fields}, from 0
 * @param parent the {@link Table#identity} of the table that it refers to
 * @param parentFields the names of that table's columns; empty for its {@link Table#primaryKey}
 */
public record ForeignKey(
    List<Integer> fields, String parent, List<String> parentFields, Standing standing) {
  /** What the catalogue says about orphans. */
  public enum Standing {
    /** There are none. */
    TRUSTED,
    /** It does not know of any, but the checks can be bypassed without a trace. */
    DECLARED,
    /** A transaction may have some until it commits. */
    DEFERRABLE,
    /** The rows that were there before the key have not been checked. */
    NOT_VALIDATED,
    /** The checks are switched off. */
    NOT_ENFORCED
  }

  public boolean isTrusted() {
    return standing == Standing.TRUSTED;
  }

  /** This key, given the user's word that nobody bypasses its checks. */
  ForeignKey vouchedFor() {
    return standing == Standing.DECLARED
        ? new ForeignKey(fields, parent, parentFields, Standing.TRUSTED)
        : this;
  }
}
