package dev.unknot.dialect;

import java.util.Comparator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A product's version. */
public record Version(int major, int minor, int patch) {
  /** MariaDB 10 greets clients with a prefix that makes it look like MySQL 5. */
  private static final Pattern NUMBERS =
      Pattern.compile("(?:^5\\.5\\.5-(?=\\d))?(\\d{1,9})(?:\\.(\\d{1,9}))?(?:\\.(\\d{1,9}))?");

  private static final Comparator<Version> ORDER =
      Comparator.comparingInt(Version::major)
          .thenComparingInt(Version::minor)
          .thenComparingInt(Version::patch);

  /** The first dotted number in the text; 0.0.0 if there is none. */
  public static Version of(String text) {
    Matcher found = NUMBERS.matcher(text);
    return found.find()
        ? new Version(part(found, 1), part(found, 2), part(found, 3))
        : new Version(0, 0, 0);
  }

  private static int part(Matcher found, int group) {
    return Integer.parseInt(Objects.requireNonNullElse(found.group(group), "0"));
  }

  public boolean isAtLeast(String minimum) {
    return ORDER.compare(this, of(minimum)) >= 0;
  }

  @Override
  public String toString() {
    return major + "." + minor + "." + patch;
  }
}
