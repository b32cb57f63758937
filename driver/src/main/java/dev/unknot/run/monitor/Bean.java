package dev.unknot.run.monitor;

import dev.unknot.api.Statistics;
import dev.unknot.api.UnknotMXBean;
import dev.unknot.run.control.Control;
import java.util.List;
import java.util.Map;

/** Answers JMX from the monitor. */
final class Bean implements UnknotMXBean {
  @Override
  public long getSeen() {
    return Statistics.current().seen();
  }

  @Override
  public long getRewritten() {
    return Statistics.current().rewritten();
  }

  @Override
  public Map<String, Long> getDeclined() {
    return Statistics.current().declined();
  }

  @Override
  public long getFallbacks() {
    return Statistics.current().fallbacks();
  }

  @Override
  public long getDemotions() {
    return Statistics.current().demotions();
  }

  @Override
  public long getMismatches() {
    return Statistics.current().mismatches();
  }

  @Override
  public long getTimeSavedMillis() {
    return Statistics.current().timeSaved().toMillis();
  }

  @Override
  public List<TopStatement> getTopStatements() {
    return Statistics.current().top().stream().<TopStatement>map(Top::new).toList();
  }

  @Override
  public boolean isEnabled() {
    return !Monitor.isSwitchedOff();
  }

  @Override
  public void setEnabled(boolean enabled) {
    Monitor.switchOff(!enabled);
  }

  @Override
  public Map<String, String> getOrders() {
    return Control.ordersByJmx();
  }

  @Override
  public void ban(String id) {
    Control.ban(id);
  }

  @Override
  public void pin(String id, String form) {
    Control.pin(id, form);
  }

  @Override
  public void release(String id) {
    Control.release(id);
  }

  private record Top(Statistics.Entry entry) implements TopStatement {
    @Override
    public String getId() {
      return entry.id();
    }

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
