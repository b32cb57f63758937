package dev.unknot.run.describe;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** Makes the result of a rewrite look like that of the original. Immutable. */
public final class Overlay {
  private final Description original;
  private final Description form;
  private final boolean fixedTypes;
  private final boolean hasMarkers;

  Overlay(Description original, Description form, boolean fixedTypes, boolean hasMarkers) {
    this.original = original;
    this.form = form;
    this.fixedTypes = fixedTypes;
    this.hasMarkers = hasMarkers;
  }

  /** How the rewrite's columns differ in a way that cannot be hidden; null if they do not. */
  public @Nullable String mismatch() {
    if (original.columns.size() != form.columns.size()) {
      return "the rewrite has another number of columns";
    }
    for (int i = 0; i < form.columns.size(); i++) {
      Column.Type was = original.columns.get(i).type();
      Column.Type now = form.columns.get(i).type();
      boolean same =
          fixedTypes ? was.readsLike(now) : !isDeclared(now) || was.name().equals(now.name());
      if (!same) {
        return "the rewrite would change the type of column %d from %s to %s"
            .formatted(i + 1, spell(was), spell(now));
      }
    }
    return null;
  }

  /** The original's columns. */
  public Description original() {
    return original;
  }

  /** The metadata that the original's result would have, given that of the rewrite's result. */
  public ResultSetMetaData over(ResultSetMetaData live) {
    return new DescribedMetaData(original, live) {
      @Override
      Column.Type type(int column) throws SQLException {
        Column described = column(column);
        Column.Type inForm = form.columns.get(column - 1).type();
        if (!fixedTypes) {
          return typeOfValue(described.type(), inForm, Column.Type.read(live, column));
        }
        // Bound values can change an expression's type, and so can MySQL's temporary tables and
        // PostgreSQL's folding of constants. All tend to change it alike in the two texts.
        boolean sizeFollows = hasMarkers || described.type().hasSameSize(inForm);
        Column.Type now = Column.Type.read(live, column);
        boolean asDescribed =
            now.jdbcType() == inForm.jdbcType()
                && (!described.isComputed()
                    || (now.name().equals(inForm.name())
                        && (!sizeFollows || now.hasSameSize(inForm))));
        return asDescribed ? described.type() : now;
      }
    };
  }

  /** Roughly the bytes that this holds. */
  public long weight() {
    return original.weight() + form.weight();
  }

  /**
   * SQLite's driver makes a type from the column's declaration and the current value. A rewrite can
   * lose the declaration, which counts wherever the value is of a class that it could describe.
   */
  private static Column.Type typeOfValue(Column.Type was, Column.Type inForm, Column.Type live) {
    if (!isDeclared(was) || was.name().equals(inForm.name()) && was.hasSameSize(inForm)) {
      return live;
    }
    boolean declarationCounts = !isDeclared(inForm) && fits(was.jdbcType(), live.name());
    return new Column.Type(
        declarationCounts ? was.jdbcType() : live.jdbcType(),
        was.name(),
        live.className(),
        was.precision(),
        was.scale(),
        was.displaySize(),
        was.signed(),
        was.caseSensitive(),
        was.currency());
  }

  /** For an undeclared column the driver names the value's class, and NUMERIC for a null. */
  private static boolean fits(int declared, String valueClass) {
    return valueClass.equals("NUMERIC")
        || switch (declared) {
          case Types.BOOLEAN, Types.TINYINT, Types.SMALLINT, Types.BIGINT ->
              valueClass.equals("INTEGER");
          case Types.DATE, Types.TIMESTAMP ->
              valueClass.equals("INTEGER") || valueClass.equals("TEXT");
          case Types.DECIMAL, Types.DOUBLE, Types.NUMERIC, Types.REAL -> valueClass.equals("FLOAT");
          case Types.CHAR, Types.CLOB -> valueClass.equals("TEXT");
          case Types.BINARY -> valueClass.equals("BLOB");
          default -> false;
        };
  }

  private static boolean isDeclared(Column.Type type) {
    return !type.name().equals("NUMERIC") || type.precision() > 0;
  }

  private static String spell(Column.Type type) {
    return type.scale() > 0
        ? type.name() + "(" + type.precision() + ", " + type.scale() + ")"
        : type.name();
  }
}
