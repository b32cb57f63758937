package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Dice.option;
import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.Database;
import dev.unknot.it.fuzz.generate.Scope.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes that hold a subquery, each with one right effect. */
public final class WriteGenerator {
  /** The table that INSERT fills. */
  public static final String SINK = "sink";

  /** The table that CREATE TABLE AS makes. */
  public static final String MADE = "made";

  private final Schema schema;
  private final Generation g;
  private final Table target;
  private final String qualifier;
  private final boolean ofApplication;
  private Scope row;

  private WriteGenerator(Schema schema, long seed) {
    this.schema = schema;
    Dice dice = new Dice(seed);
    this.ofApplication = schema.tables().size() == ApplicationSchema.TABLES.size();
    this.g =
        new Generation(
            schema,
            dice.pick(List.of(Profile.UNNEST, Profile.COMBINE, Profile.MIXED)),
            dice.seed());
    this.target = dice.pick(schema.tables().subList(0, 3));
    // MariaDB takes no alias in a plain DELETE.
    this.qualifier = g.database == Database.MARIADB || dice.percent(50) ? target.name() : "w";
    this.row = Scope.of(columns(target, qualifier), null);
    // Some subqueries need a table whose ids are unique.
    boolean isNeeded =
        g.tables.stream().noneMatch(table -> table.hasUniqueId() && !table.equals(target));
    if (!isNeeded
        && (g.database.isMySqlFamily() || g.database == Database.SQLITE || dice.percent(50))) {
      // Mostly, no subquery reads the target.
      Table other = schema.tables().get((schema.tables().indexOf(target) + 1) % 3);
      g.tables.replaceAll(table -> table.equals(target) && dice.percent(95) ? other : table);
    }
  }

  public static Sql generate(Schema schema, long seed) {
    return new WriteGenerator(schema, seed).statement();
  }

  /** The statements that make the tables of a schema, and the one that INSERT fills. */
  public static List<String> setup(Schema schema) {
    List<String> setup = new ArrayList<>(schema.setup());
    // Any other table of SQLite's numbers its rows.
    String key = schema.database() == Database.SQLITE ? "INTEGER PRIMARY KEY" : "INT";
    setup.add("CREATE TABLE " + SINK + " (k " + key + ", x DECIMAL(20,4), y VARCHAR(60))");
    return setup;
  }

  public static List<String> tables(Schema schema) {
    return Stream.concat(schema.tables().stream().map(Table::name), Stream.of(SINK)).toList();
  }

  private static List<Column> columns(Table table, String alias) {
    return table.fields().stream()
        .map(field -> new Column(alias, field.name(), field.type(), table))
        .toList();
  }

  private Sql statement() {
    return g.dice.choose(
        option(35, this::delete),
        option(42, this::update),
        option(20, this::insert),
        option(g.database == Database.POSTGRES, 6, this::create));
  }

  private String named() {
    return target.name() + (qualifier.equals(target.name()) ? "" : " AS " + qualifier);
  }

  private Sql delete() {
    boolean joins = g.database == Database.POSTGRES && g.dice.percent(10);
    String using = joins ? " USING " + join() : "";
    return sql("DELETE FROM {}{}{}{}", named(), using, where(joins), tail(true));
  }

  private Sql update() {
    boolean joins =
        (g.database == Database.POSTGRES || g.database == Database.SQLITE) && g.dice.percent(8);
    String from = joins ? " FROM " + join() : "";
    boolean fills = !joins && g.dice.percent(45);
    List<Sql> assignments = new ArrayList<>();
    for (String column : g.dice.shuffled(List.of("a", "b")).subList(0, g.dice.between(1, 2))) {
      Sql value =
          fills && (assignments.isEmpty() || g.dice.percent(50))
              ? sql(g.dice.pick("{}", "COALESCE({}, 0)", "COALESCE({}, 0)"), scalar())
              : sql(
                  g.dice.pick("7", "8", qualifier + ".a + 1", qualifier + ".b", qualifier + ".id"));
      // MySQL's plan decides whether an assignment sees the one before it.
      boolean isOpen = g.database == Database.MYSQL && !assignments.isEmpty();
      assignments.add(sql("{} = {}", column, isOpen ? sql(qualifier + ".id") : value));
    }
    Sql where = fills && g.dice.percent(35) ? Sql.EMPTY : where(joins);
    return sql(
        "UPDATE {} SET {}{}{}{}", named(), Sql.allOf(", ", assignments), from, where, tail(false));
  }

  /** A further table with at most one row for each of the target's. */
  private String join() {
    List<Column> both = new ArrayList<>(row.columns());
    both.addAll(columns(schema.tables().get(0), "j"));
    row = Scope.of(both, null);
    return schema.tables().get(0).name() + " j";
  }

  private Sql insert() {
    return sql(
        "INSERT INTO {} (k, x, y) SELECT {}.id, {}, {} FROM {}{}",
        SINK,
        qualifier,
        g.dice.percent(50) ? scalar() : sql(qualifier + ".a"),
        g.dice.percent(30) ? scalar() : sql("'new'"),
        named(),
        where(false));
  }

  private Sql create() {
    Profile profile = ofApplication ? Profile.APPLICATION : g.profile;
    return sql(
        "CREATE TABLE {} AS {}", MADE, QueryGenerator.generate(schema, profile, g.dice.seed()));
  }

  private Sql where(boolean joins) {
    List<Sql> conditions = new ArrayList<>(List.of(condition()));
    if (joins) {
      conditions.add(sql("j.id = {}.a", qualifier));
    }
    if (g.dice.percent(12)) {
      conditions.add(condition());
    }
    if (g.dice.percent(45)) {
      conditions.add(
          ofApplication || g.dice.percent(50) ? plain(qualifier) : g.predicates.simple(row));
    }
    return sql(" WHERE {}", Sql.allOf(" AND ", g.dice.shuffled(conditions)));
  }

  private Sql condition() {
    if (!ofApplication && g.dice.percent(70)) {
      return g.subqueries.condition(row);
    }
    String own = qualifier + "." + number();
    String other = g.dice.pick(g.tables).name();
    String key = "s." + number();
    Sql filter = g.dice.percent(30) ? sql(" WHERE {}", plain("s")) : Sql.EMPTY;
    return g.dice.choose(
        option(35, () -> sql("{} NOT IN (SELECT {} FROM {} s{})", own, key, other, filter)),
        option(12, () -> sql("{} IN (SELECT {} FROM {} s{})", own, key, other, filter)),
        option(
            8,
            () ->
                sql(
                    "{} IN (SELECT {} FROM {} s WHERE s.id = {})",
                    own,
                    key,
                    other,
                    g.values.constant(Type.INT))),
        option(
            20,
            () ->
                sql(
                    "{} {}IN (SELECT {} FROM {} s{} GROUP BY {} HAVING {} {} {})",
                    own,
                    g.predicates.maybeNot(),
                    key,
                    other,
                    filter,
                    key,
                    aggregate(),
                    g.predicates.operator(),
                    g.values.constant(Type.INT))),
        option(
            10,
            () ->
                sql(
                    "{}EXISTS (SELECT 1 FROM {} s WHERE {} = {})",
                    g.predicates.maybeNot(),
                    other,
                    key,
                    own)),
        option(15, () -> sql("{} {} {}", scalar(), g.predicates.operator(), g.dice.between(0, 2))));
  }

  private Sql scalar() {
    if (!ofApplication && g.dice.percent(70)) {
      return g.subqueries.scalar(Type.INT, row);
    }
    return sql(
        "(SELECT {} FROM {} s WHERE s.{} = {}.{})",
        aggregate(),
        g.dice.pick(g.tables).name(),
        number(),
        qualifier,
        number());
  }

  private String aggregate() {
    return g.dice.pick("COUNT(*)", "COUNT(*)", "SUM(s.a)", "MAX(s.b)", "COUNT(s.b)");
  }

  private Sql plain(String alias) {
    return sql(
        "{}.{} {} {}", alias, number(), g.predicates.operator(), g.values.constant(Type.INT));
  }

  private String number() {
    return ofApplication
        ? g.dice.pick("id", "id", "up", "up", "a", "code")
        : g.dice.pick("id", "id", "a", "b");
  }

  private String tail(boolean deletes) {
    if (g.database.isMySqlFamily() && target.hasUniqueId() && g.dice.percent(6)) {
      return " ORDER BY id DESC LIMIT 2";
    }
    boolean returns =
        g.database == Database.POSTGRES
            || g.database == Database.SQLITE
            || (g.database == Database.MARIADB && deletes);
    return returns && g.dice.percent(10) ? " RETURNING *" : "";
  }
}
