package dev.unknot.plan.bind;

import dev.unknot.catalog.Catalog;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.SqlType;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Builtin;
import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.dialect.Dialect;
import dev.unknot.plan.Call;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Op;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The binder's questions to the catalogue. */
final class Schema {

  private final Context context;
  private final Catalog catalog;
  private final Hazards hazards;

  private final Map<String, Optional<Table>> tables = new HashMap<>();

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

  Schema(Context context, Catalog catalog, Hazards hazards) {
    this.context = context;
    this.catalog = catalog;
    this.hazards = hazards;
  }

  boolean exists(QualifiedName name) {
    return lookUp(name).isPresent();
  }

  Catalog catalog() {
    return catalog;
  }

  Table table(QualifiedName name) {
    return lookUp(name).orElseThrow(() -> new Declined("there is no table " + name.spelling()));
  }

  /**
   * Whether it matters who runs the text so far: this user may not read one of its tables, or it
   * calls a user's function, which may run with the rights of a view's owner.
   */
  boolean dependsOnUser() {
    return Lists.any(
            tables.values(),
            table -> table.isPresent() && table.get().access() == Table.Access.RESTRICTED)
        || Lists.any(routines.values(), routine -> routine != Catalog.Routine.NOT_USER_DEFINED);
  }

  /** What is known of the function that a call means. */
  Builtin function(QualifiedName name, String key, int arguments) {
    // The key of a qualified name is a bare one only in the schema of the built-in functions.
    Builtin builtin = context.dialect().builtin(key, arguments);
    if (builtin == null && name.parts().size() == 1 && name.last().isQuoted()) {
      builtin = quotedBuiltin(name.last().value(), arguments);
    }
    Catalog.Routine routine = routines.computeIfAbsent(name.spelling(), unseen -> routine(name));
    boolean ownTypes = routine == Catalog.Routine.AGGREGATE_OF_OWN_TYPES;
    if ((routine == Catalog.Routine.NOT_USER_DEFINED || ownTypes) && builtin != null) {
      return builtin;
    } else if (routine == Catalog.Routine.STABLE_SCALAR
        && (builtin == null || builtin.role() == Builtin.Role.SCALAR)) {
      return Builtin.STABLE;
    } else if (routine == Catalog.Routine.STABLE_TABLE && builtin == null) {
      return Builtin.STABLE_TABLE;
    } else if ((routine == Catalog.Routine.AGGREGATE || ownTypes)
        && (builtin == null || builtin.role() == Builtin.Role.AGGREGATE)) {
      usersAggregate(name);
      return new Builtin(Builtin.Role.AGGREGATE, Builtin.Result.UNKNOWN, Set.of());
    }
    throw new Declined("the function " + name.spelling() + " may be volatile or have effects");
  }

  /** Notes the operands of an aggregate, whose types decide whether it is the built-in one. */
  void aggregated(QualifiedName name, List<Expr> operands) {
    if (routines.get(name.spelling()) == Catalog.Routine.AGGREGATE_OF_OWN_TYPES
        && Lists.any(operands, this::mayHaveOwnType)) {
      usersAggregate(name);
    }
  }

  private boolean mayHaveOwnType(Expr value) {
    return context.types().of(value).family() == SqlType.Family.UNKNOWN
        && (!(value instanceof Call call)
            || call.kind() == Op.Kind.CAST
            || Builtin.STABLE.equals(call.op().builtin())
            || Lists.any(call.operands(), this::mayHaveOwnType));
  }

  private void usersAggregate(QualifiedName name) {
    hazards.add(
        "the aggregate "
            + name.spelling()
            + " may be volatile, or depend on the order of its rows");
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
