package dev.unknot.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the rules have asked about the bound values. Their plans hold only for the same answers. */
public final class Assumptions {
  /** Of a plan that holds for all values. */
  public static final Assumptions NONE = new Assumptions(BoundValues.UNKNOWN);

  private final Map<Integer, BoundValues.Kind> kinds = new HashMap<>();
  private final Map<List<Integer>, Boolean> sameness = new HashMap<>();
  private final Map<Question, Boolean> natures = new HashMap<>();
  private BoundValues values;

  private record Question(int marker, Nature nature) {}

  public Assumptions(BoundValues values) {
    this.values = values;
  }

  public BoundValues.Kind kind(Marker marker) {
    return values == BoundValues.UNKNOWN
        ? kinds.getOrDefault(marker.index(), BoundValues.Kind.UNKNOWN)
        : kinds.computeIfAbsent(marker.index(), values::kind);
  }

  public boolean is(Marker marker, Nature nature) {
    Question question = new Question(marker.index(), nature);
    return values == BoundValues.UNKNOWN
        ? natures.getOrDefault(question, false)
        : natures.computeIfAbsent(question, unseen -> values.is(marker.index(), nature));
  }

  public boolean areSame(Marker first, Marker second) {
    List<Integer> pair = List.of(first.index(), second.index());
    return values == BoundValues.UNKNOWN
        ? sameness.getOrDefault(pair, false)
        : sameness.computeIfAbsent(pair, unseen -> values.areSame(first.index(), second.index()));
  }

  /** Lets go of the values. Forms that are planned later learn nothing new of them. */
  public void close() {
    values = BoundValues.UNKNOWN;
  }

  /** Whether other values give the same answers, and so would be planned alike. */
  public boolean holdFor(BoundValues other) {
    return Lists.all(kinds.entrySet(), asked -> other.kind(asked.getKey()) == asked.getValue())
        && Lists.all(
            natures.entrySet(),
            asked -> other.is(asked.getKey().marker, asked.getKey().nature) == asked.getValue())
        && Lists.all(
            sameness.entrySet(),
            asked ->
                other.areSame(asked.getKey().get(0), asked.getKey().get(1)) == asked.getValue());
  }

  public boolean isEmpty() {
    return kinds.isEmpty() && natures.isEmpty() && sameness.isEmpty();
  }
}
