package dev.unknot.rule.custom;

import dev.unknot.api.Rule;
import dev.unknot.api.Rules;
import dev.unknot.plan.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** The custom rules of one connection, in the order of their names. */
public final class CustomRules {
  public static final CustomRules NONE = new CustomRules(List.of());

  /** A class path that cannot be read fails again at each step, so the search must give up. */
  private static final int MAX_BROKEN_PROVIDERS = 20;

  /** One instance for each class, so that connections share plans, and no class loader is held. */
  private static final ClassValue<AtomicReference<Optional<Rule>>> INSTANCES =
      new ClassValue<>() {
        @Override
        protected AtomicReference<Optional<Rule>> computeValue(Class<?> type) {
          return new AtomicReference<>(Optional.empty());
        }
      };

  private final List<CustomRule> rules;

  private CustomRules(List<CustomRule> rules) {
    this.rules = List.copyOf(rules);
  }

  /**
   * The rules that are registered now, or that our class loader or the thread's provides.
   *
   * @param problems is told of each rule that is left out, and why
   */
  public static CustomRules find(Consumer<String> problems) {
    Set<Rule> found = new LinkedHashSet<>(Rules.registered());
    ClassLoader own = Rule.class.getClassLoader();
    ClassLoader threads = Thread.currentThread().getContextClassLoader();
    load(own, found, problems);
    if (threads != null && threads != own) {
      load(threads, found, problems);
    }
    List<CustomRule> usable = new ArrayList<>();
    for (Rule rule : found) {
      try {
        usable.add(checked(new CustomRule(rule), usable));
      } catch (RuntimeException | LinkageError e) {
        problems.accept(rule.getClass().getName() + ": " + e);
      }
    }
    usable.sort(Comparator.comparing(CustomRule::name));
    return new CustomRules(usable);
  }

  private static void load(ClassLoader loader, Set<Rule> found, Consumer<String> problems) {
    Iterator<ServiceLoader.Provider<Rule>> providers =
        ServiceLoader.load(Rule.class, loader).stream().iterator();
    for (int broken = 0; broken < MAX_BROKEN_PROVIDERS; broken++) {
      try {
        providers.forEachRemaining(provider -> found.add(instance(provider)));
        return;
      } catch (ServiceConfigurationError | LinkageError e) {
        problems.accept(e + (e.getCause() == null ? "" : ", caused by " + e.getCause()));
      }
    }
  }

  private static Rule instance(ServiceLoader.Provider<Rule> provider) {
    // The provider methods of modules may all declare the interface as their type.
    return provider.type().isInterface()
        ? provider.get()
        : INSTANCES
            .get(provider.type())
            .updateAndGet(known -> known.isPresent() ? known : Optional.of(provider.get()))
            .orElseThrow();
  }

  private static CustomRule checked(CustomRule rule, List<CustomRule> others) {
    String name = rule.name();
    if (!name.matches("[\\w.-]+")) {
      throw new IllegalArgumentException(
          "the name '" + name + "' must be letters, digits, dots, hyphens and underscores");
    } else if (Lists.any(others, other -> other.name().equalsIgnoreCase(name))
        || Lists.any(dev.unknot.rule.Rules.names(), name::equalsIgnoreCase)) {
      throw new IllegalArgumentException("another rule is named " + name);
    }
    return rule;
  }

  public List<String> names() {
    return Lists.map(rules, CustomRule::name);
  }

  public CustomRules without(Set<String> disabled) {
    return new CustomRules(Lists.filter(rules, rule -> !disabled.contains(rule.name())));
  }

  /** Equal only for the very same rules. */
  public String signature() {
    return Lists.map(rules, CustomRule::serial).toString();
  }

  /** Whether any rule wants to see this query. */
  public boolean mayApplyTo(String sql) {
    try {
      return !rules.isEmpty() && Lists.any(rules, rule -> rule.mayApplyTo(sql));
    } catch (RuleFailure failure) {
      // Planning asks again, and reports it.
      return true;
    }
  }

  List<CustomRule> forStatement(String sql) {
    return rules.isEmpty() ? rules : Lists.filter(rules, rule -> rule.mayApplyTo(sql));
  }
}
