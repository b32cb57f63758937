package dev.unknot.plan.bind;

import dev.unknot.catalog.Catalog;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.dialect.Dialect;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Statement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The binder's questions to the catalogue. */
final class Schema {
  private static final int MAX_VIEW_DEPTH = 16;

  private final Context context;
  private final Catalog catalog;
  private final Hazards hazards;
  private final int viewDepth;
  private final Map<String, Optional<Table>> tables = new HashMap<>();
  private final Map<String, Optional<Rel>> views = new HashMap<>();
  private final Map<String, Catalog.Routine> routines = new HashMap<>();

  /** Carries a failure of the catalogue through the binder's lambdas. */
  static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final SQLException cause;

    Unreadable(SQLException cause) {
      super(cause);
      this.cause = cause;
    }
  }

  Schema(Context context, Catalog catalog, Hazards hazards, int viewDepth) {
    this.context = context;
    this.catalog = catalog;
    this.hazards = hazards;
    this.viewDepth = viewDepth;
  }

  boolean exists(QualifiedName name) {
    return lookUp(name).isPresent();
  }

  Scan scan(QualifiedName name, String alias) {
    Table table =
        lookUp(name).orElseThrow(() -> new Declined("there is no table " + name.spelling()));
    Rel view = table.kind() == Table.Kind.VIEW ? definition(table) : null;
    if (table.kind() != Table.Kind.STORED && view == null) {
      hazards.add(name.spelling() + " may not give the same rows each time it is read");
    }
    boolean canFail =
        view == null
            ? Lists.any(table.fields(), field -> field.computed() && !field.hidden())
            : context.failures().canFail(view);
    return new Scan(
        new Scan.Source(name, alias, table, view, canFail),
        Lists.map(table.fields(), field -> context.column(field.name(), field.type(), field)));
  }

  /** The plan of a view that is shown to be as stable as a table; else null. */
  private @Nullable Rel definition(Table view) {
    String text = view.viewDefinition();
    if (text != null && viewDepth < MAX_VIEW_DEPTH && !views.containsKey(view.identity())) {
      views.put(view.identity(), bindView(text));
    }
    return views.getOrDefault(view.identity(), Optional.empty()).orElse(null);
  }

  private Optional<Rel> bindView(String text) {
    try {
      Binder binder = new Binder(context, catalog, viewDepth + 1);
      Bound bound = binder.statement(new Statement(text, context.dialect(), false).parse());
      Rel root = bound.plan().root();
      DerivedTables.of(root, binder);
      boolean stable =
          binder.hazards.first() == null
              && !binder.hazards.sawRandom()
              && context.keys().isRepeatable(root);
      return stable ? Optional.of(root) : Optional.empty();
    } catch (Declined notUnderstood) {
      return Optional.empty();
    }
  }

  /** What is known of the function that a call means. */
  Builtin function(QualifiedName name, String key, int arguments) {
    Builtin builtin = name.parts().size() == 1 ? context.dialect().builtin(key, arguments) : null;
    if (builtin == null && name.parts().size() == 1 && name.last().isQuoted()) {
      builtin = quotedBuiltin(name.last().value(), arguments);
    }
    Catalog.Routine routine = routines.computeIfAbsent(name.spelling(), unseen -> routine(name));
    if (routine == Catalog.Routine.NOT_USER_DEFINED && builtin != null) {
      return builtin;
    } else if (routine == Catalog.Routine.STABLE_SCALAR
        && (builtin == null || builtin.role() == Builtin.Role.SCALAR)) {
      return Builtin.STABLE;
    } else if (routine == Catalog.Routine.AGGREGATE
        && (builtin == null || builtin.role() == Builtin.Role.AGGREGATE)) {
      hazards.add(
          "the aggregate "
              + name.spelling()
              + " may be volatile, or depend on the order of its rows");
      return new Builtin(Builtin.Role.AGGREGATE, Builtin.Result.UNKNOWN, Set.of());
    }
    throw new Declined("the function " + name.spelling() + " may be volatile or have effects");
  }

  /** A scalar function whose name is in quotes, and means what it would without them. */
  private @Nullable Builtin quotedBuiltin(String name, int arguments) {
    Dialect dialect = context.dialect();
    Builtin builtin = dialect.builtin(name.toUpperCase(Locale.ROOT), arguments);
    boolean same = dialect.columnKey(dialect.fold(name, false)).equals(dialect.columnKey(name));
    return same
            && builtin != null
            && builtin.role() == Builtin.Role.SCALAR
            && builtin.result() == Builtin.Result.TEXT
        ? builtin
        : null;
  }

  private Catalog.Routine routine(QualifiedName name) {
    try {
      return catalog.routine(name);
    } catch (SQLException failure) {
      throw new Unreadable(failure);
    }
  }

  private Optional<Table> lookUp(QualifiedName name) {
    return tables.computeIfAbsent(
        name.spelling(),
        unseen -> {
          try {
            return catalog.table(name);
          } catch (SQLException failure) {
            throw new Unreadable(failure);
          }
        });
  }

  /** Whether FROM names the table that stands for no table. */
  boolean isDual(QualifiedName name) {
    return context.has(Feature.DUAL)
        && name.parts().size() == 1
        && name.last().spelling().equalsIgnoreCase("DUAL");
  }
}
