package dev.unknot.choose;

import java.util.HashMap;
import java.util.Map;

/**
 * How one pass is to choose.
 *
 * @param bold whether to take bold offers whatever their estimates
 * @param variants for some kinds of site, the variant to take wherever it is on offer
 */
record Wish(boolean bold, Map<String, String> variants) {
  /** The variant that leaves a site as it is. */
  static final String AS_WRITTEN = "as-written";

  /** Whichever variant has the lowest estimate. */
  static final String ANY = "any";

  static final Wish CHEAPEST = new Wish(false, Map.of());
  static final Wish BOLDEST = new Wish(true, Map.of());

  /** A variant at one kind of site. */
  record Choice(String site, String variant) {}

  Wish and(Choice choice) {
    Map<String, String> more = new HashMap<>(variants);
    more.put(choice.site, choice.variant);
    return new Wish(bold, more);
  }
}
