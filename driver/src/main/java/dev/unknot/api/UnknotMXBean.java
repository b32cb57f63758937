package dev.unknot.api;

import java.util.List;
import java.util.Map;

/** The bean {@code dev.unknot:type=Driver}: the {@link Statistics}, and a switch for rewriting. */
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

  /** One rewritten statement shape. */
  interface TopStatement {
    String getStatement();

    String getRewrite();

    long getExecutions();

    double getGain();

    long getTimeSavedMillis();
  }
}
