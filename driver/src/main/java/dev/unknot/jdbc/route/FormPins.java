package dev.unknot.jdbc.route;

import dev.unknot.catalog.BoundedCache;
import dev.unknot.choose.Form;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first decision for each shape whose LIMIT cuts an order that may not be total. Another form
 * could break ties another way, and pages would then skip or repeat rows. Pins do not expire.
 */
final class FormPins {
  private static final int MAX_PINS = 20_000;
  private static final BoundedCache<Key, Pin> PINS = new BoundedCache<>(MAX_PINS, (key, pin) -> 1);

  private final String owner;

  FormPins(String owner) {
    this.owner = owner;
  }

  /** The forms that keep to this text's pin, the closest first; null if it has no pin. */
  @Nullable List<Form> allowed(String sql, List<Form> forms) {
    Pin pin = PINS.get(key(sql));
    if (pin == null) {
      return null;
    }
    return forms.stream()
        .filter(form -> form.rules().equals(pin.rules))
        .sorted(Comparator.comparing(form -> StatementText.shape(form.sql()) != pin.formShape))
        .toList();
  }

  /** Pins the text's shape to a form or, given null, to the original. */
  void pin(String sql, @Nullable Form form) {
    PINS.put(
        key(sql),
        form == null ? new Pin(null, 0) : new Pin(form.rules(), StatementText.shape(form.sql())));
  }

  private Key key(String sql) {
    return new Key(owner, StatementText.shape(sql));
  }

  private record Key(String owner, long shape) {}

  private record Pin(@Nullable List<String> rules, long formShape) {}
}
