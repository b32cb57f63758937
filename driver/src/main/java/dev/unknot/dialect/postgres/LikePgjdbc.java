package dev.unknot.dialect.postgres;

/** A connection that is not pgjdbc's, but answers the getters that we read from those. */
public interface LikePgjdbc {
  Enum<?> getTransactionState();

  Enum<?> getAutosave();

  boolean getForceBinary();

  int getBackendPID();

  int getPrepareThreshold();
}
