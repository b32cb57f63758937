package dev.unknot.choose;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one pass is to choose.
 *
 * @param bold whether to take bold offers whatever their estimates
 * @param variants the variant to take, if it is on offer, at one site ("or 2") or at all of a kind
 *     ("or")
 * @param exact whether all other sites stay as they are
 */
record Wish(boolean bold, Map<String, String> variants, boolean exact) {
  private static final Pattern STEP = Pattern.compile("([^;]+? \\d+): ([^;]+)(?:; |$)");

  /** The variant that leaves a site as it is. */
  static final String AS_WRITTEN = "as-written";

  /** Whichever variant has the lowest estimate. */
  static final String ANY = "any";

  static final Wish CHEAPEST = new Wish(false, Map.of(), false);
  static final Wish BOLDEST = new Wish(true, Map.of(), false);

  /** A variant at a site, or at all of a kind. */
  record Choice(String site, String variant) {}

  /** The wish that leads to a recipe. */
  static Wish of(String recipe) {
    Map<String, String> variants = new HashMap<>();
    for (Matcher step = STEP.matcher(recipe); step.find(); ) {
      variants.put(step.group(1), step.group(2));
    }
    return new Wish(false, variants, true);
  }

  /** Null if the estimates decide. */
  @Nullable String at(String site, int number) {
    String own =
        variants.isEmpty() ? null : variants.getOrDefault(site + " " + number, variants.get(site));
    return own == null && exact ? AS_WRITTEN : own;
  }

  /** Whether it names one site of a kind. */
  boolean singlesOut() {
    return variants.keySet().stream()
        .anyMatch(site -> Character.isDigit(site.charAt(site.length() - 1)));
  }

  Wish and(Choice choice) {
    Map<String, String> more = new HashMap<>(variants);
    more.put(choice.site, choice.variant);
    return new Wish(bold, more, exact);
  }
}
