package dev.unknot.plan;

import java.util.List;

/** One row for each group, or just one if there are no keys. Without calls, this is DISTINCT. */
public final class Aggregate extends Rel {
  private final int keyCount;
  private final List<String> groupingSets;

  public Aggregate(Rel input, List<Item> keys, List<Item> calls) {
    this(input, Lists.concat(keys, calls), keys.size(), List.of());
  }

  /** The grouping sets are given by the text around the keys in GROUP BY, or are empty. */
  public Aggregate(Rel input, List<Item> keysAndCalls, int keyCount, List<String> groupingSets) {
    super(List.of(input), Item.values(keysAndCalls), Item.columns(keysAndCalls));
    this.keyCount = keyCount;
    this.groupingSets = groupingSets;
  }

  public List<Item> keys() {
    return Item.zip(defined().subList(0, keyCount), expressions());
  }

  public List<Item> calls() {
    int size = defined().size();
    return Item.zip(defined().subList(keyCount, size), expressions().subList(keyCount, size));
  }

  public List<String> groupingSets() {
    return groupingSets;
  }

  public boolean hasGroupingSets() {
    return !groupingSets.isEmpty();
  }

  /** Whether it gives exactly one row, whatever its input. */
  public boolean isUngrouped() {
    return keyCount == 0 && !hasGroupingSets();
  }

  /** Whether it gives one row for each distinct value of its keys, and no other. */
  public boolean isPlainlyGrouped() {
    return keyCount > 0 && !hasGroupingSets();
  }

  @Override
  public Rel with(List<Rel> inputs, List<Expr> expressions, List<Column> defined) {
    return new Aggregate(inputs.get(0), Item.zip(defined, expressions), keyCount, groupingSets);
  }

  @Override
  public String label() {
    return "Aggregate keys="
        + keyCount
        + (hasGroupingSets() ? " " + String.join("_", groupingSets) : "");
  }
}
