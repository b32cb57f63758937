package dev.unknot.run;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.choose.Form;
import dev.unknot.run.verdict.FirstRace;
import dev.unknot.run.verdict.Fixed;
import dev.unknot.run.verdict.Judge;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one form for each shape whose LIMIT cuts an order that may not be total. Another form could
 * break ties another way, and pages would then skip or repeat rows. Pins do not expire.
 */
final class FormPins {
  private static final int MAX_PINS = 20_000;
  private static final BoundedCache<Key, Pin> PINS = new BoundedCache<>(MAX_PINS, (key, pin) -> 1);

  private final String owner;

  FormPins(String owner) {
    this.owner = owner;
  }

  /** A form by its rules and shape, and the judge between it and the original. */
  record Pin(@Nullable List<String> rules, long formShape, Judge judge) {
    /** The forms that keep to this pin, the closest first. */
    List<Form> allowed(List<Form> forms) {
      if (rules == null) {
        return List.of();
      }
      if (!forms.isEmpty() && forms.get(0).rules().equals(rules) && hasShape(forms.get(0))) {
        // The others need not be planned.
        return List.of(forms.get(0));
      }
      return forms.stream()
          .filter(form -> form.rules().equals(rules))
          .sorted(Comparator.comparing(form -> !hasShape(form)))
          .toList();
    }

    private boolean hasShape(Form form) {
      return StatementText.shape(form.sql()) == formShape;
    }
  }

  @Nullable Pin get(String sql) {
    return PINS.get(key(sql));
  }

  /** Pins the text's shape to a form or, given null, to the original, unless it has a pin. */
  Pin pin(String sql, @Nullable Form form, long estimate) {
    Key key = key(sql);
    Pin pin =
        form == null
            ? new Pin(null, 0, Fixed.ORIGINAL)
            : new Pin(form.rules(), StatementText.shape(form.sql()), new FirstRace(estimate));
    synchronized (PINS) {
      Pin first = PINS.get(key);
      if (first != null) {
        return first;
      }
      PINS.put(key, pin);
      return pin;
    }
  }

  private Key key(String sql) {
    return new Key(owner, StatementText.shape(sql));
  }

  private record Key(String owner, long shape) {}
}
