package dev.unknot.dialect;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares product versions. */
public final class Version {
  private static final Pattern NUMBERS = Pattern.compile("\\d{1,9}(?:\\.\\d{1,9}){0,2}");

  private Version() {}

  /** Whether the first dotted number in the text is at least the given one. */
  public static boolean isAtLeast(String text, int... minimum) {
    Matcher numbers = NUMBERS.matcher(text);
    if (!numbers.find()) {
      return false;
    }
    int[] parts = Arrays.stream(numbers.group().split("\\.")).mapToInt(Integer::parseInt).toArray();
    return Arrays.compare(Arrays.copyOf(parts, minimum.length), minimum) >= 0;
  }
}
