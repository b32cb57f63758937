package dev.unknot.plan.bind;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.SqlType;
import dev.unknot.dialect.Grammar.Scoping;
import dev.unknot.dialect.Semantics.Meaning;
import dev.unknot.plan.Column;
import dev.unknot.plan.Context;
import dev.unknot.plan.Cte;
import dev.unknot.plan.CteScan;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Rels;
import dev.unknot.plan.Types;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds a WITH clause, and brings its names into sight. */
final class CteBinder {
  private final Binder binder;
  private final Context context;
  private final @Nullable Scope outer;

  CteBinder(Binder binder, @Nullable Scope outer) {
    this.binder = binder;
    this.context = binder.context;
    this.outer = outer;
  }

  void define(Query.With with) {
    boolean recursive = with.recursive() || context.has(Scoping.IMPLICIT_RECURSION);
    boolean nested = binder.ctes != CteScope.EMPTY;
    for (Query.Definition definition : with.definitions()) {
      Name name = definition.name();
      if (context.has(Scoping.TABLES_HIDE_CTES)
          && binder.schema.exists(new QualifiedName(List.of(name)))) {
        throw new Declined("the CTE " + name.spelling() + " has the name of a table");
      } else if (nested && binder.tableNames.contains(binder.tableKey(name))) {
        // MySQL looks up the names in an outer CTE where that is read, not where it is defined.
        throw new Declined("the CTE " + name.spelling() + " hides a name that another may read");
      } else if (recursive) {
        binder.ctes =
            binder.ctes.plus(
                binder.tableKey(name),
                () -> {
                  throw new Declined(
                      "the CTE " + name.spelling() + " is read before it is defined");
                });
      }
    }
    for (Query.Definition definition : with.definitions()) {
      if (recursive
          && definition.query() instanceof Query.Compound union
          && union.operator().startsWith("UNION")) {
        defineUnion(definition, union);
      } else {
        definePlain(definition, binder.query(definition.query(), outer));
      }
    }
  }

  private void definePlain(Query.Definition definition, Relation body) {
    List<Optional<Name>> names = DerivedTables.renamed(body.names(), definition.columns());
    String key = binder.tableKey(definition.name());
    if (!body.rel().free().isEmpty()) {
      if (!context.keys().isRepeatable(body.rel())) {
        throw new Declined("a correlated CTE may not give the same rows twice");
      }
      Rel table = DerivedTables.of(body.rel(), binder);
      binder.ctes = binder.ctes.plus(key, () -> new Relation(context.copy(table), names));
      return;
    }
    Cte cte = context.cte(definition.name().value(), definition.hint(), false, body.rel());
    binder.bodies.put(cte, body.rel());
    binder.ctes = binder.ctes.plus(key, () -> new Relation(context.scan(cte), names));
  }

  /** A union whose later branches may read the CTE itself. */
  private void defineUnion(Query.Definition definition, Query.Compound union) {
    Relation first = binder.query(union.branches().get(0), outer);
    List<Optional<Name>> names = DerivedTables.renamed(first.names(), definition.columns());
    Cte cte = context.cte(definition.name().value(), definition.hint(), true, first.rel());
    CteScope before = binder.ctes;
    binder.ctes =
        before.plus(binder.tableKey(definition.name()), () -> new Relation(scan(cte), names));
    List<Relation> branches = new ArrayList<>(List.of(first));
    union
        .branches()
        .subList(1, union.branches().size())
        .forEach(branch -> branches.add(binder.query(branch, outer)));
    Relation body = binder.compound(union.operator(), branches);
    if (Lists.any(binder.bodies.values(), nested -> reads(nested, cte))) {
      throw new Declined("a recursive CTE is read by a CTE within it");
    }
    if (!reads(body.rel(), cte)) {
      binder.ctes = before;
      definePlain(definition, body);
    } else if (!body.rel().free().isEmpty()) {
      throw new Declined("a recursive CTE is correlated");
    } else {
      binder.bodies.put(cte, body.rel());
    }
  }

  private static boolean reads(Rel tree, Cte cte) {
    return Rels.contains(tree, rel -> rel instanceof CteScan scan && scan.cte() == cte);
  }

  /** Where later steps may widen or change the first step's types, nothing is assumed of them. */
  private Rel scan(Cte cte) {
    boolean fixed = context.has(Meaning.ANCHORED_RECURSIVE_TYPES);
    List<Column> columns =
        Lists.map(
            cte.output(),
            column ->
                context.column(
                    column.name(), fixed ? widest(column.type()) : SqlType.UNKNOWN, null));
    return new CteScan(cte, columns);
  }

  private static SqlType widest(SqlType type) {
    return type.family() == SqlType.Family.INTEGER
        ? Types.widest(type)
        : type.family() == SqlType.Family.DECIMAL ? SqlType.UNKNOWN : type;
  }
}
