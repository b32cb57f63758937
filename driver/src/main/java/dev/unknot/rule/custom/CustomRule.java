package dev.unknot.rule.custom;

import dev.unknot.api.QueryPlan;
import dev.unknot.api.Rule;
import dev.unknot.api.Slot;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** An application's rule, called so that nothing it does can keep a statement from running. */
final class CustomRule {
  private static final int MAX_SECONDS = 3;

  /** Address space only. Rules recurse over trees that are as deep as the parser accepts. */
  private static final long STACK_BYTES = 64L << 20;

  private static final AtomicLong SERIALS = new AtomicLong();
  private static final Map<Rule, History> HISTORIES = new WeakHashMap<>();

  private final Rule rule;
  private final String name;
  private final Slot slot;
  private final History history;

  /** What all connections that use one rule share. */
  private static final class History {
    final long serial = SERIALS.incrementAndGet();
    volatile @Nullable Thread overdue;
  }

  CustomRule(Rule rule) {
    this.rule = rule;
    this.name = Objects.requireNonNull(rule.name(), "its name is null");
    this.slot = Objects.requireNonNull(rule.slot(), "its slot is null");
    synchronized (HISTORIES) {
      this.history = HISTORIES.computeIfAbsent(rule, unseen -> new History());
    }
  }

  String name() {
    return name;
  }

  Slot slot() {
    return slot;
  }

  /** Tells this rule from another of the same name, whose plans it must not share. */
  long serial() {
    return history.serial;
  }

  boolean mayApplyTo(String sql) {
    try {
      return rule.mayApplyTo(sql);
    } catch (Exception | LinkageError | AssertionError | StackOverflowError thrown) {
      throw RuleFailure.threw(name, thrown);
    }
  }

  /** Calls the rule on a thread of its own, since only that can be left behind if it never ends. */
  @Nullable QueryPlan apply(QueryPlan plan) {
    Thread overdue = history.overdue;
    if (overdue != null && overdue.isAlive()) {
      throw new RuleFailure(name, "is still busy with an earlier statement");
    }
    FutureTask<QueryPlan> call = new FutureTask<>(() -> rule.apply(plan));
    Thread thread = new Thread(null, call, "unknot-rule-" + name, STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      return await(call);
    } catch (ExecutionException failure) {
      throw RuleFailure.threw(name, Objects.requireNonNullElse(failure.getCause(), failure));
    } catch (TimeoutException late) {
      history.overdue = thread;
      throw new RuleFailure(name, "did not end within " + MAX_SECONDS + " seconds");
    }
  }

  /** Asks a call that ran out of time to stop. */
  void interruptOverdue() {
    Thread overdue = history.overdue;
    if (overdue != null) {
      overdue.interrupt();
    }
  }

  private static QueryPlan await(FutureTask<QueryPlan> call)
      throws ExecutionException, TimeoutException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(MAX_SECONDS);
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return call.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException later) {
          // The interrupt is meant for the caller's statement, and says nothing about the rule.
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
