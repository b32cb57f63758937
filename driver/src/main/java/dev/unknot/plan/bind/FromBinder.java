package dev.unknot.plan.bind;

import dev.unknot.catalog.Name;
import dev.unknot.catalog.Table;
import dev.unknot.dialect.Capabilities.Correlation;
import dev.unknot.dialect.Execution.Strategy;
import dev.unknot.dialect.Grammar;
import dev.unknot.dialect.Grammar.Scoping;
import dev.unknot.dialect.Grammar.Syntax;
import dev.unknot.plan.Column;
import dev.unknot.plan.Columns;
import dev.unknot.plan.Context;
import dev.unknot.plan.Expand;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Exprs;
import dev.unknot.plan.Filter;
import dev.unknot.plan.Join;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Literal;
import dev.unknot.plan.OneRow;
import dev.unknot.plan.Rel;
import dev.unknot.plan.Scan;
import dev.unknot.plan.bind.Scope.Entry;
import dev.unknot.sql.Declined;
import dev.unknot.sql.Node;
import dev.unknot.sql.Query;
import dev.unknot.sql.Query.JoinType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds one FROM clause. */
final class FromBinder {
  private final Binder binder;
  private final Context context;
  private final @Nullable Scope outer;
  private final Set<String> aliases;
  private final Map<Node, Expr> correlatedOn = new IdentityHashMap<>();
  private final Map<String, Scope.WholeRow> wholeRows = new HashMap<>();
  private int mergingJoins;
  private boolean starIsUnclear;

  /** A plan, and the columns that it makes visible, in the order of {@code *}. */
  record Tables(Rel rel, List<Entry> entries) {}

  FromBinder(Binder binder, @Nullable Scope outer, Set<String> aliases) {
    this.binder = binder;
    this.context = binder.context;
    this.outer = outer;
    this.aliases = aliases;
  }

  Tables bind(Query.@Nullable From from) {
    Tables tables = from == null ? new Tables(OneRow.INSTANCE, List.of()) : bind(from, List.of());
    if (context.has(Syntax.FLAT_PRECEDENCE) && outer != null) {
      // SQLite lets ON see tables further right, which win over those of enclosing queries.
      ExpressionBinder whole = new ExpressionBinder(binder, scope(tables.entries));
      correlatedOn.forEach(
          (on, bound) -> {
            if (!whole.bind(on).equals(bound)) {
              throw new Declined("an ON clause reads a table that is joined later");
            }
          });
    }
    return tables;
  }

  /** Whether we cannot be sure in which order the database lists merged columns. */
  boolean starIsUnclear() {
    return starIsUnclear;
  }

  private Tables bind(Query.From from, List<Entry> before) {
    if (from instanceof Query.Named named) {
      return named(named);
    } else if (from instanceof Query.Function function) {
      return function(function, OneRow.INSTANCE, before);
    } else if (from instanceof Query.Derived derived) {
      if (derived.lateral() && !context.has(Correlation.LATERAL)) {
        throw new Declined(context.dialect().name() + " has no LATERAL");
      }
      Scope visible =
          derived.lateral()
              ? scope(before)
              : context.has(Correlation.IN_DERIVED_TABLES) ? outer : null;
      Relation query = binder.query(derived.query(), visible);
      return table(
          DerivedTables.of(query.rel(), binder),
          derived.alias(),
          List.of(),
          DerivedTables.renamed(query.names(), derived.columns()));
    }
    return joined((Query.Joined) from, before);
  }

  private Tables function(Query.Function function, Rel input, List<Entry> before) {
    Tables tables = new TableFunctions(binder).bind(function, input, scope(before));
    starIsUnclear |= tables.entries.contains(Entry.FURTHER);
    if (tables.entries.size() == 1) {
      // The name of a table of single values stands for that value.
      wholeRows.put(tables.entries.get(0).table(), new Scope.WholeRow(Literal.TRUE, true));
    }
    return tables;
  }

  /** What is known of the rows of the clause's tables, by the keys of their names. */
  Map<String, Scope.WholeRow> wholeRows() {
    return wholeRows;
  }

  /** Notes that an outer join may put NULL in place of these rows. */
  private void pad(Tables side) {
    for (Entry entry : side.entries) {
      Scope.WholeRow row = wholeRows.get(entry.table());
      if (row != null && !row.single() && row.present().equals(Literal.TRUE)) {
        Columns filled = context.nulls().neverNull(side.rel);
        List<Entry> witnesses =
            Lists.filter(
                side.entries,
                other -> other.table().equals(entry.table()) && filled.contains(other.value()));
        wholeRows.compute(
            entry.table(),
            (table, known) ->
                witnesses.isEmpty()
                    ? null
                    : new Scope.WholeRow(Exprs.isNotNull(witnesses.get(0).value()), false));
      }
    }
  }

  private Tables named(Query.Named named) {
    List<Name> parts = named.name().parts();
    Name alias = named.alias() == null ? named.name().last() : named.alias();
    binder.tableNames.add(binder.tableKey(parts.get(0)));
    Relation cte = parts.size() == 1 ? binder.ctes.read(binder.tableKey(parts.get(0))) : null;
    if (cte != null) {
      return table(
          cte.rel(), alias, List.of(), DerivedTables.renamed(cte.names(), named.columns()));
    } else if (binder.schema.isDual(named.name())) {
      return bind(null);
    }
    Table table = binder.schema.table(named.name());
    List<Optional<Name>> names =
        Lists.map(
            table.fields(),
            field -> Optional.of(new Name(field.name(), context.dialect().quote(field.name()))));
    List<Table.Field> fields = table.fields();
    if (Lists.any(
        fields.subList(0, Math.min(fields.size(), named.columns().size())), Table.Field::hidden)) {
      throw new Declined("a table with hidden columns has a column list");
    }
    List<Name> qualifiers = named.alias() == null ? parts.subList(0, parts.size() - 1) : List.of();
    Tables read =
        table(
            binder.views.read(named.name(), alias.value(), table),
            alias,
            qualifiers,
            DerivedTables.renamed(names, named.columns()));
    if (!named.columns().isEmpty()) {
      // Its whole row keeps the table's own names for the fields.
      wholeRows.remove(binder.tableKey(alias));
    }
    return read;
  }

  private Tables table(
      Rel rel, @Nullable Name alias, List<Name> qualifiers, List<Optional<Name>> names) {
    String table = alias == null ? "" : binder.tableKey(alias);
    if (context.has(Scoping.DERIVES_NAMES)) {
      wholeRows.put(table, new Scope.WholeRow(Literal.TRUE, false));
    }
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Column column = rel.output().get(i);
      boolean hidden = rel instanceof Scan && Scan.field(column).hidden();
      entries.add(
          new Entry(
              table,
              qualifiers,
              names.get(i).map(binder::key).orElse(""),
              names.get(i),
              column,
              true,
              !hidden));
    }
    return new Tables(rel, entries);
  }

  private Tables joined(Query.Joined join, List<Entry> before) {
    Tables left = bind(join.left(), before);
    boolean seesLeft = join.type() != JoinType.RIGHT && join.type() != JoinType.FULL;
    boolean inner = join.type() == JoinType.INNER || join.type() == JoinType.CROSS;
    int mergedOnLeft = mergingJoins;
    Tables right = bind(join.right(), seesLeft ? Lists.concat(before, left.entries) : before);
    starIsUnclear |=
        mergingJoins > mergedOnLeft
            && context.dialect().grammar().using().place() == Grammar.Place.KEPT;
    if (!inner && join.type() != JoinType.LEFT) {
      pad(left);
    }
    if (!inner && join.type() != JoinType.RIGHT) {
      pad(right);
    }
    List<Entry> entries = Lists.concat(left.entries, right.entries);
    List<Expr> conditions = new ArrayList<>();
    if (join.on() != null) {
      conditions.add(new ExpressionBinder(binder, scope(entries)).bind(join.on()));
      if (!left.rel.columns().plus(right.rel.columns()).covers(conditions.get(0).free())) {
        correlatedOn.put(join.on(), conditions.get(0));
      }
    } else if (join.natural() || !join.using().isEmpty()) {
      entries = merged(join, left.entries, right.entries, conditions);
    }
    if (inner
        && right.rel instanceof Expand expand
        && expand.input() instanceof OneRow
        && expand.free().intersects(left.rel.columns())) {
      return new Tables(Filter.of(expand.withInput(left.rel), conditions), entries);
    }
    Rel rel =
        switch (join.type()) {
          case INNER -> new Join(Join.Kind.INNER, left.rel, right.rel, conditions);
          case CROSS ->
              new Join(
                  context.has(Strategy.CROSS_JOIN_PINS_ORDER) ? Join.Kind.PINNED : Join.Kind.INNER,
                  left.rel,
                  right.rel,
                  conditions);
          case LEFT -> new Join(Join.Kind.LEFT, left.rel, right.rel, conditions);
          case RIGHT -> new Join(Join.Kind.LEFT, right.rel, left.rel, conditions);
          case FULL -> new Join(Join.Kind.FULL, left.rel, right.rel, conditions);
        };
    return new Tables(rel, entries);
  }

  /** The columns of a join with USING or NATURAL, whose equalities go to {@code conditions}. */
  private List<Entry> merged(
      Query.Joined join, List<Entry> left, List<Entry> right, List<Expr> conditions) {
    List<String> keys =
        join.natural() ? sharedKeys(left, right) : Lists.map(join.using(), binder::key);
    Grammar.Place place = context.dialect().grammar().using().place();
    boolean inPlace = place == Grammar.Place.KEPT;
    boolean standard = place == Grammar.Place.FIRST;
    mergingJoins++;
    starIsUnclear |=
        !inPlace
            && !standard
            && (mergingJoins > 1 || keys.size() > 1 || join.type() == JoinType.RIGHT);
    starIsUnclear |=
        place == Grammar.Place.FIRST_IF_ONLY_JOIN
            && !(join.left() instanceof Query.Named || join.left() instanceof Query.Derived);
    List<Entry> entries = new ArrayList<>(Lists.concat(left, right));
    for (int i = 0; i < keys.size(); i++) {
      Entry first = only(left, keys.get(i));
      Entry second = only(right, keys.get(i));
      binder.hazards.mixed(List.of(first.value(), second.value()));
      conditions.add(Exprs.equal(first.value(), second.value()));
      Entry merged =
          new Entry(
              "",
              List.of(),
              first.key(),
              first.name(),
              mergedValue(join.type(), first.value(), second.value()),
              true,
              true);
      entries.set(entries.indexOf(second), second.qualifiedOnly());
      int position = entries.indexOf(first);
      entries.set(position, first.qualifiedOnly());
      entries.add(inPlace ? position : i, merged);
    }
    return entries;
  }

  private Expr mergedValue(JoinType type, Expr left, Expr right) {
    boolean converts = context.dialect().grammar().using().converts();
    boolean takesLeft = !converts && type != JoinType.RIGHT && type != JoinType.FULL;
    if (!takesLeft && !context.types().of(left).equals(context.types().of(right))) {
      if (converts && context.types().comparesLike(left, right)) {
        // The merged column has the type that both sides are converted to.
        return type == JoinType.RIGHT
            ? context.call("COALESCE", right, left)
            : context.call("COALESCE", left, right);
      }
      throw new Declined("USING merges columns of different types");
    }
    return type == JoinType.FULL
        ? context.call("COALESCE", left, right)
        : type == JoinType.RIGHT ? right : left;
  }

  private static List<String> sharedKeys(List<Entry> left, List<Entry> right) {
    if (Lists.any(Lists.concat(left, right), entry -> entry.key().isEmpty())) {
      throw new Declined("a NATURAL join has a column whose name is not known");
    }
    return Lists.map(
        Lists.filter(
            left,
            entry ->
                entry.bare()
                    && entry.starred()
                    && Lists.any(
                        right,
                        other ->
                            other.bare() && other.starred() && other.key().equals(entry.key()))),
        Entry::key);
  }

  private static Entry only(List<Entry> entries, String key) {
    List<Entry> matches = Lists.filter(entries, entry -> entry.bare() && entry.key().equals(key));
    if (matches.size() != 1) {
      throw new Declined("a column of USING is missing or ambiguous");
    }
    return matches.get(0);
  }

  private Scope scope(List<Entry> entries) {
    return new Scope(context.dialect(), outer, entries, aliases, wholeRows);
  }
}
