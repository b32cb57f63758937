package dev.unknot.dialect.sqlite;

import dev.unknot.dialect.CatalogReader;
import dev.unknot.dialect.Queries;
import java.util.List;

/**
 * A table or view as sqlite_master has it.
 *
 * @param file empty for a database in memory, and for temporary objects
 * @param indexes the CREATE INDEX statements on a table
 * @param sources for a view, what its text may refer to, directly or through other views
 * @param shadowed whether a name in a view's text means something else outside the view
 */
record SqliteObject(
    String schema,
    String file,
    String name,
    boolean view,
    String sql,
    List<String> indexes,
    List<String> sources,
    boolean shadowed)
    implements CatalogReader.Stamp {

  @Override
  public boolean shared() {
    return !file.isEmpty();
  }

  @Override
  public long weight() {
    return (long) sql.length() + indexes.toString().length() + sources.toString().length();
  }

  String quotedName() {
    return Queries.quote(schema, '"') + "." + Queries.quote(name, '"');
  }

  /** The text of a pragma about this table or one of its indexes. */
  String pragma(String pragma, String subject) {
    return "PRAGMA %s.%s(%s)"
        .formatted(Queries.quote(schema, '"'), pragma, Queries.quote(subject, '"'));
  }
}
