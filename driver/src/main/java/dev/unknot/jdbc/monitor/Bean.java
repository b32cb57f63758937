package dev.unknot.jdbc.monitor;

import dev.unknot.api.Statistics;
import dev.unknot.api.UnknotMXBean;
import java.util.List;
import java.util.Map;

/** Answers JMX from the monitor. */
final class Bean implements UnknotMXBean {
  @Override
  public long getSeen() {
    return Monitor.statistics().seen();
  }

  @Override
  public long getRewritten() {
    return Monitor.statistics().rewritten();
  }

  @Override
  public Map<String, Long> getDeclined() {
    return Monitor.statistics().declined();
  }

  @Override
  public long getFallbacks() {
    return Monitor.statistics().fallbacks();
  }

  @Override
  public long getDemotions() {
    return Monitor.statistics().demotions();
  }

  @Override
  public long getTimeSavedMillis() {
    return Monitor.statistics().timeSaved().toMillis();
  }

  @Override
  public List<TopStatement> getTopStatements() {
    return Monitor.statistics().top().stream().<TopStatement>map(Top::new).toList();
  }

  @Override
  public boolean isEnabled() {
    return !Monitor.isSwitchedOff();
  }

  @Override
  public void setEnabled(boolean enabled) {
    Monitor.switchOff(!enabled);
  }

  private record Top(Statistics.Entry entry) implements TopStatement {
    @Override
    public String getStatement() {
      return entry.statement();
    }

    @Override
    public String getRewrite() {
      return entry.rewrite();
    }

    @Override
    public long getExecutions() {
      return entry.executions();
    }

    @Override
    public double getGain() {
      return entry.gain();
    }

    @Override
    public long getTimeSavedMillis() {
      return entry.timeSaved().toMillis();
    }
  }
}
