package dev.unknot.it.fuzz.generate;

import dev.unknot.it.answer.Parameter;
import dev.unknot.it.answer.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Generated text that knows how it could be simpler. A simpler text may be invalid, but if it is
 * valid its answer is as determined as the first one's.
 */
public sealed interface Sql {
  Sql EMPTY = new Text("");

  /** Plain text. */
  record Text(String text) implements Sql {}

  /** A {@code ?} with its value in the first execution, and in the second. */
  record Marker(Parameter value, Parameter second) implements Sql {
    Marker(Parameter value) {
      this(value, value);
    }
  }

  /** Parts that all have to stay. */
  record Sequence(List<Sql> parts) implements Sql {}

  /** Items of which any may go, as long as one stays. */
  record Items(String separator, List<Sql> items) implements Sql {}

  /** A part, and what may stand in its place. */
  record Replaceable(Sql part, List<Sql> simpler) implements Sql {}

  /**
   * A scalar subquery that may have several rows.
   *
   * @param substitutes the same, but giving NULL or some other value where that fails
   */
  record Fallible(Sql part, List<Sql> substitutes) implements Sql {}

  /** Prints nothing, and tells something of the statement for as long as it is in it. */
  enum Flag implements Sql {
    CORRELATED,
    ORDERED
  }

  /** Puts an Sql, or the text of any other object, in the place of each pair of braces. */
  static Sql sql(String template, Object... arguments) {
    String[] texts = template.split("\\{}", -1);
    if (texts.length != arguments.length + 1) {
      throw new IllegalArgumentException(arguments.length + " arguments for " + template);
    }
    List<Sql> parts = new ArrayList<>(List.of(new Text(texts[0])));
    for (int i = 0; i < arguments.length; i++) {
      parts.add(arguments[i] instanceof Sql part ? part : new Text(arguments[i].toString()));
      parts.add(new Text(texts[i + 1]));
    }
    return new Sequence(parts);
  }

  static Sql anyOf(String separator, List<Sql> items) {
    return new Items(separator, List.copyOf(items));
  }

  static Sql allOf(String separator, List<Sql> items) {
    List<Sql> parts = new ArrayList<>();
    for (Sql item : items) {
      parts.add(new Text(parts.isEmpty() ? "" : separator));
      parts.add(item);
    }
    return new Sequence(parts);
  }

  default Sql or(Sql... simpler) {
    return new Replaceable(this, List.of(simpler));
  }

  default Sql optional() {
    return or(EMPTY);
  }

  default boolean has(Flag flag) {
    List<Sql> leaves = new ArrayList<>();
    forEachLeaf(leaves::add);
    return leaves.contains(flag);
  }

  /** The statement to run; prepared if it has markers. */
  default Query toQuery() {
    StringBuilder text = new StringBuilder();
    List<Parameter> values = new ArrayList<>();
    List<Parameter> second = new ArrayList<>();
    forEachLeaf(
        leaf -> {
          if (leaf instanceof Text plain) {
            text.append(plain.text());
          } else if (leaf instanceof Marker marker) {
            text.append('?');
            values.add(marker.value());
            second.add(marker.second());
          }
        });
    return new Query(
        text.toString(),
        values,
        !values.isEmpty(),
        has(Flag.ORDERED),
        second.equals(values) ? List.of() : List.of(second));
  }

  /** The text with the first or the second substitute for each {@link Fallible}. */
  default Sql substituted(int which) {
    if (this instanceof Fallible fallible) {
      return fallible.substitutes().get(which).substituted(which);
    } else if (this instanceof Replaceable replaceable) {
      return replaceable.part().substituted(which);
    } else if (this instanceof Items list) {
      return allOf(list.separator(), list.items()).substituted(which);
    }
    return this instanceof Sequence sequence
        ? new Sequence(sequence.parts().stream().map(part -> part.substituted(which)).toList())
        : this;
  }

  /** Every text that is one step simpler. */
  default List<Sql> simplifications() {
    List<Sql> found = new ArrayList<>();
    if (this instanceof Replaceable replaceable) {
      found.addAll(replaceable.simpler());
      for (Sql part : replaceable.part().simplifications()) {
        found.add(new Replaceable(part, replaceable.simpler()));
      }
    } else if (this instanceof Fallible fallible) {
      found.addAll(fallible.part().simplifications());
    } else if (this instanceof Items list) {
      for (int i = 0; list.items().size() > 1 && i < list.items().size(); i++) {
        List<Sql> rest = new ArrayList<>(list.items());
        rest.remove(i);
        found.add(new Items(list.separator(), rest));
      }
      found.addAll(withOneSimplified(list.items(), items -> new Items(list.separator(), items)));
    } else if (this instanceof Sequence sequence) {
      found.addAll(withOneSimplified(sequence.parts(), Sequence::new));
    }
    return found;
  }

  private static List<Sql> withOneSimplified(List<Sql> parts, Function<List<Sql>, Sql> rebuild) {
    List<Sql> found = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      for (Sql simpler : parts.get(i).simplifications()) {
        List<Sql> changed = new ArrayList<>(parts);
        changed.set(i, simpler);
        found.add(rebuild.apply(changed));
      }
    }
    return found;
  }

  private void forEachLeaf(Consumer<Sql> action) {
    if (this instanceof Replaceable replaceable) {
      replaceable.part().forEachLeaf(action);
    } else if (this instanceof Fallible fallible) {
      fallible.part().forEachLeaf(action);
    } else if (this instanceof Items list) {
      allOf(list.separator(), list.items()).forEachLeaf(action);
    } else if (this instanceof Sequence sequence) {
      sequence.parts().forEach(part -> part.forEachLeaf(action));
    } else {
      action.accept(this);
    }
  }
}
