package dev.unknot.cli;

import java.util.Locale;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JDBC URL, given plain or swapped. It may hold a password, so only its scheme is ever shown.
 *
 * @param scheme such as {@code postgresql}
 * @param address all that follows the scheme's colon
 */
record DatabaseUrl(String scheme, String address) {
  private static final Pattern SHAPE =
      Pattern.compile("jdbc:(?:unknot:)?+([\\w+.-]+):(.*)", Pattern.DOTALL);
  private static final String SQLITE_READ_WRITE_WITHOUT_CREATE = "2";

  static DatabaseUrl parse(String url) throws CannotStartException {
    Matcher parts = SHAPE.matcher(url.strip());
    if (!parts.matches() || parts.group(1).equals("jdbc")) {
      throw new CannotStartException(
          "--url must be a JDBC URL, such as jdbc:postgresql://localhost/shop"
              + " or jdbc:unknot:postgresql://localhost/shop");
    }
    return new DatabaseUrl(parts.group(1), parts.group(2));
  }

  String plain() {
    return "jdbc:" + scheme + ":" + address;
  }

  String swapped() {
    return "jdbc:unknot:" + scheme + ":" + address;
  }

  /** Keeps an embedded database from creating an empty file where the path is mistyped. */
  void refuseToCreate(Properties properties) {
    String lower = address.toLowerCase(Locale.ROOT);
    if (scheme.equals("sqlite") && !lower.contains("mode=")) {
      properties.setProperty("open_mode", SQLITE_READ_WRITE_WITHOUT_CREATE);
    }
    if (scheme.equals("h2") && !lower.contains("mem:") && !lower.contains(";ifexists=")) {
      properties.setProperty("IFEXISTS", "TRUE");
    }
  }

  @Override
  public String toString() {
    return "jdbc:" + scheme + ":";
  }
}
