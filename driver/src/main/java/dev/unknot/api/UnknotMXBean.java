package dev.unknot.api;

import java.util.List;
import java.util.Map;

/**
 * The bean {@code dev.unknot:type=Driver}: the {@link Statistics}, and what an operator can order.
 */
public interface UnknotMXBean {
  long getSeen();

  long getRewritten();

  Map<String, Long> getDeclined();

  long getFallbacks();

  long getDemotions();

  long getMismatches();

  long getTimeSavedMillis();

  List<TopStatement> getTopStatements();

  boolean isEnabled();

  void setEnabled(boolean enabled);

  /**
   * For each statement's id, the order given through this bean: {@code ban} or {@code pin FORM}.
   */
  Map<String, String> getOrders();

  /** Sends the statement of this id as written, until it is released or the JVM ends. */
  void ban(String id);

  /** Sends it in this form, as EXPLAIN REWRITE names it, and without trials. */
  void pin(String id, String form);

  /** Takes back a ban or a pin that was given through this bean. */
  void release(String id);

  /** One rewritten statement shape. */
  interface TopStatement {
    String getId();

    String getStatement();

    String getRewrite();

    long getExecutions();

    double getGain();

    long getTimeSavedMillis();
  }
}
