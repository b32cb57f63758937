package dev.unknot.plan.bind;

import dev.unknot.catalog.QualifiedName;
import dev.unknot.catalog.Table;
import dev.unknot.plan.Context;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Plan;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds the tables that a statement names, and a view as a derived table where it may be one. */
final class ViewBinder {
  private static final int MAX_DEPTH = 16;

  private final Binder binder;
  private final Context context;
  private final int depth;
  private final Map<String, Optional<Definition>> known = new HashMap<>();

  /**
   * The text of a view, bound, where it holds nothing whose answer depends on the plan.
   *
   * @param table the text as a derived table
   * @param portable whether the user could run it with the same outcome
   */
  private record Definition(Plan plan, Rel table, boolean portable) {}

  /** The depth is the number of views around the text that is being bound. */
  ViewBinder(Binder binder, int depth) {
    this.binder = binder;
    this.context = binder.context;
    this.depth = depth;
  }

  /** All rows of a table or view, with one column for each of its fields. */
  Rel read(QualifiedName name, String alias, Table table) {
    Definition view = table.kind() == Table.Kind.VIEW ? definition(table) : null;
    Rel root = view == null ? null : view.plan.root();
    boolean canFail =
        root == null
            ? Lists.any(table.fields(), field -> field.computed() && !field.hidden())
            : context.failures().canFail(root);
    Scan scan =
        new Scan(
            new Scan.Source(name, alias, table, root, canFail),
            Lists.map(table.fields(), field -> context.column(field.name(), field.type(), field)));
    if (view != null
        && view.portable
        && binder.opensViews
        && table.access() == Table.Access.OPEN
        && view.table.output().size() == table.fields().size()) {
      binder.bodies.putAll(view.plan.bodies());
      Rel copy = context.copy(view.table);
      context.views().add(scan, copy);
      return copy;
    }
    if (table.kind() != Table.Kind.STORED && (root == null || !context.keys().isRepeatable(root))) {
      binder.hazards.add(name.spelling() + " may not give the same rows each time it is read");
    }
    return scan;
  }

  private @Nullable Definition definition(Table view) {
    String text = view.viewDefinition();
    if (text != null && depth < MAX_DEPTH && !known.containsKey(view.identity())) {
      known.put(view.identity(), bind(text));
    }
    return known.getOrDefault(view.identity(), Optional.empty()).orElse(null);
  }

  private Optional<Definition> bind(String text) {
    try {
      Binder inner = new Binder(context, binder.schema.catalog(), depth + 1, binder.opensViews);
      Plan plan = inner.statement(new Statement(text, context.dialect(), false).parse()).plan();
      Rel table = DerivedTables.of(plan.root(), inner);
      return inner.hazards.first() == null && !inner.hazards.sawRandom()
          ? Optional.of(new Definition(plan, table, !inner.schema.dependsOnUser()))
          : Optional.empty();
    } catch (Declined notUnderstood) {
      return Optional.empty();
    }
  }
}
