package dev.unknot.it.fuzz.generate;

import dev.unknot.it.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The state of generating one query, and the parts of the grammar, which call one another. */
final class Generation {
  final Values values = new Values(this);
  final Aggregates aggregates = new Aggregates(this);
  final Predicates predicates = new Predicates(this);
  final Correlations correlations = new Correlations(this);
  final Subqueries subqueries = new Subqueries(this);
  final Sources sources = new Sources(this);
  final Blocks blocks = new Blocks(this);

  final Constructs constructs = new Constructs(this);

  final Database database;
  final Rarity rarity;
  final Profile profile;
  final boolean hasMarkers;

  /** Whether the query may divide, cast, or use a scalar subquery that can have several rows. */
  final boolean takesRisks;

  /** Stored tables, then any views, then the CTEs so far. */
  final List<Table> tables;

  /** Never replayed, so that what it decides differs between the members of a family. */
  final Dice freshDice;

  Dice dice;

  /** In percent. A plain query lets a fault show; an ornate one reaches the rare paths. */
  private final int ornateness;

  private int subqueriesLeft;
  private int derivedTablesLeft;
  private int aliases;

  Generation(Schema schema, Profile profile, long seed) {
    this.database = schema.database();
    this.rarity = schema.rarity();
    this.profile = profile;
    this.tables = new ArrayList<>(schema.tables());
    if (profile == Profile.SENDERS) {
      schema.views().forEach(view -> tables.add(view.table()));
    }
    this.dice = new Dice(seed);
    this.freshDice = new Dice(dice.seed());
    this.ornateness = dice.pick(List.of(20, 20, 50, 50, 100));
    this.hasMarkers = dice.percent(20);
    this.takesRisks = dice.percent(15);
    this.subqueriesLeft =
        switch (profile) {
          case UNNEST, MIXED, SENDERS -> dice.between(0, 3);
          case COMBINE -> dice.between(0, 2);
          case APPLICATION, INFER -> dice.percent(25) ? 1 : 0;
        };
    this.derivedTablesLeft = favoursDerivedTables() ? dice.between(1, 3) : dice.between(0, 2);
  }

  boolean has(Feature feature) {
    return feature.isIn(database);
  }

  /** MariaDB refuses a subquery within an aggregate if it reads a view that aggregates. */
  boolean mayAggregateSubqueries() {
    return database != Database.MARIADB || profile != Profile.SENDERS;
  }

  /** What a subquery may refer to. The key of a group that comes from a view can crash MariaDB. */
  Scope aroundSubquery(Scope scope) {
    return mayAggregateSubqueries() || scope.groupedRows() == null
        ? scope
        : scope.groupedRows().groupedBy(List.of());
  }

  boolean mayLimit(Source source) {
    return has(Feature.CORRELATED_LIMIT) || !source.clauses().has(Sql.Flag.CORRELATED);
  }

  /** What an aggregate's argument or a join's ON may refer to. */
  Scope withinAggregateOrJoin(Scope scope) {
    return has(Feature.GROUP_KEYS_ANYWHERE) ? scope : scope.withoutOuterGroupKeys();
  }

  boolean favoursDerivedTables() {
    return profile == Profile.INFER || profile == Profile.MIXED;
  }

  /** Whether to add what the query could do without. */
  boolean wantsOrnament(int percent) {
    return dice.percent(percent * ornateness / 100);
  }

  /** Whether to put a subquery here. The budget keeps queries small enough to run fast. */
  boolean wantsSubquery(int percent) {
    return wantsOrnament(percent) && subqueriesLeft-- > 0;
  }

  boolean wantsDerivedTable(int percent) {
    return dice.percent(percent) && derivedTablesLeft-- > 0;
  }

  String newAlias() {
    return "q" + ++aliases;
  }

  /** Makes the same choices whenever the seed is the same, though with new aliases. */
  <T> T replay(long seed, Supplier<T> make) {
    Dice before = dice;
    int subqueriesBefore = subqueriesLeft;
    int derivedTablesBefore = derivedTablesLeft;
    dice = new Dice(seed);
    subqueriesLeft = dice.percent(15) ? 1 : 0;
    derivedTablesLeft = 1;
    T made = make.get();
    dice = before;
    subqueriesLeft = subqueriesBefore;
    derivedTablesLeft = derivedTablesBefore;
    return made;
  }
}
