package dev.unknot.api;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** The rules that are given in code. A connection uses those registered when it is opened. */
public final class Rules {
  private static final CopyOnWriteArrayList<Rule> REGISTERED = new CopyOnWriteArrayList<>();

  private Rules() {}

  /** Adds a rule, unless it is registered already. */
  public static void register(Rule rule) {
    REGISTERED.addIfAbsent(Objects.requireNonNull(rule, "rule"));
  }

  /** Removes a rule. Connections that are open keep it. */
  public static void unregister(Rule rule) {
    REGISTERED.remove(rule);
  }

  /** The registered rules, without those that {@code ServiceLoader} finds. */
  public static List<Rule> registered() {
    return List.copyOf(REGISTERED);
  }
}
