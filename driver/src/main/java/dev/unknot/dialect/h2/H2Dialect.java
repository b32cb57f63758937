package dev.unknot.dialect.h2;

import dev.unknot.dialect.Dialect;

/**
 * H2 2.x.
 *
 * @param mode the compatibility mode as H2 reports it, such as REGULAR, PostgreSQL or MySQL
 * @param toUpper DATABASE_TO_UPPER
 * @param toLower DATABASE_TO_LOWER
 * @param caseInsensitiveNames CASE_INSENSITIVE_IDENTIFIERS
 * @param exactText whether texts compare exactly: no COLLATION is set, and IGNORECASE is off
 */
public record H2Dialect(
    String mode, boolean toUpper, boolean toLower, boolean caseInsensitiveNames, boolean exactText)
    implements Dialect {
  @Override
  public String name() {
    return "H2";
  }
}
