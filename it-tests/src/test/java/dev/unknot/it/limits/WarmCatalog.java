package dev.unknot.it.limits;

import dev.unknot.catalog.Catalog;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.choose.Request;
import dev.unknot.dialect.Dialect;
import dev.unknot.dialect.Engine;
import dev.unknot.dialect.Engines;
import dev.unknot.it.Scratch;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** A real database's catalogue, asked each question once, so that only planning is measured. */
final class WarmCatalog implements Catalog {
  private final Dialect dialect;
  private final Catalog real;
  private final BiFunction<QualifiedName, Table, Table> statistics;
  private final Map<QualifiedName, Optional<Table>> tables = new HashMap<>();
  private final Map<QualifiedName, Routine> routines = new HashMap<>();

  WarmCatalog(Scratch scratch) throws SQLException {
    this(scratch, (name, table) -> table);
  }

  WarmCatalog(Scratch scratch, BiFunction<QualifiedName, Table, Table> statistics)
      throws SQLException {
    Engine engine = Engines.open(scratch.raw(), scratch.url(), null).orElseThrow();
    Engine.Session session = engine.session();
    this.dialect = session.dialect();
    this.real = engine.lookup(session);
    this.statistics = statistics;
  }

  Request request(String sql, boolean forced) {
    return new Request(sql, false, dialect, this, forced, Set.of(), 0);
  }

  @Override
  public Optional<Table> table(QualifiedName name) throws SQLException {
    if (!tables.containsKey(name)) {
      tables.put(name, real.table(name).map(table -> statistics.apply(name, table)));
    }
    return tables.get(name);
  }

  @Override
  public Routine routine(QualifiedName name) throws SQLException {
    if (!routines.containsKey(name)) {
      routines.put(name, real.routine(name));
    }
    return routines.get(name);
  }
}
