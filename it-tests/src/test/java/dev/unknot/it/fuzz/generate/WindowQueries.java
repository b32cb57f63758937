package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Dice.option;
import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.fuzz.generate.ApplicationFilters.Alias;
import java.util.List;

/** Windows as applications use them: to page, to rank, and to look at a row's neighbours. */
final class WindowQueries {
  private final Dice dice;
  private final ApplicationFilters filters;

  WindowQueries(Dice dice, ApplicationFilters filters) {
    this.dice = dice;
    this.filters = filters;
  }

  Sql statement() {
    return dice.choose(
        option(25, this::paged),
        option(15, this::pageOfParents),
        option(35, this::fewRows),
        option(12, this::extreme),
        option(13, this::edgeValues));
  }

  private Sql paged() {
    Alias table = filters.alias(dice.pick("t1", "t2", "t3"));
    Sql where =
        dice.percent(60) ? sql(" WHERE {}", filters.filter(List.of(table))).optional() : Sql.EMPTY;
    return dice.percent(50)
        ? sql(
            "SELECT id AS c0, COUNT(*) OVER ({}) AS total FROM {}{}{}",
            dice.pick("", "PARTITION BY a", "PARTITION BY up ORDER BY b"),
            table,
            where,
            sql(
                " ORDER BY c0{} LIMIT {}{}{}",
                dice.pick("", " DESC"),
                dice.between(1, 4),
                dice.pick("", " OFFSET 1"),
                Sql.Flag.ORDERED))
        : sql(
            "SELECT id, n FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY {}id) AS n FROM {}{}) listed WHERE n {}",
            dice.pick("", "b DESC, "),
            table,
            where,
            dice.pick("<= 3", "< 3", "BETWEEN 2 AND 4", "> 2"));
  }

  private Sql pageOfParents() {
    Alias parent = filters.alias(dice.pick("t1", "t2"));
    Alias child = filters.child(parent);
    return sql(
        "SELECT id, b, n FROM (SELECT {}, {}, {}() OVER (ORDER BY {}{}{}) AS n FROM {} {}JOIN {} ON {} = {}{}) listed WHERE n {}",
        parent.column("id"),
        child.column("b"),
        dice.pick("DENSE_RANK", "DENSE_RANK", "RANK"),
        parent.column(dice.pick("id", "id", "a", "up")),
        direction(),
        dice.pick("", ", " + child.column("a")),
        parent,
        dice.pick("", "LEFT "),
        child,
        child.column("up"),
        parent.column("id"),
        where(parent),
        dice.pick("<= 2", "< 3", "BETWEEN 2 AND 3", "= 1"));
  }

  private Sql fewRows() {
    Alias table = keyed();
    String order = "ORDER BY " + dice.pick("a", "b", "up", "price") + direction();
    String function =
        dice.pick(
            "RANK()", "RANK()", "ROW_NUMBER()", "ROW_NUMBER()", "DENSE_RANK()", "LAG(b)", "SUM(b)");
    return sql(
        "SELECT id, v FROM (SELECT id, a, b, {} OVER ({}{}{}) AS v FROM {}{}) listed WHERE {}{}",
        function,
        dice.pick("", "PARTITION BY up ", "PARTITION BY up ", "PARTITION BY a, up "),
        order,
        function.contains("RANK") && dice.percent(70) ? "" : ", id" + direction(),
        table,
        where(table),
        dice.pick("id = 3", "id IN (1, 2, 5, 7)", "b = 1", "a = 2", "b > 2"),
        dice.pick("", "", " AND v > 1"));
  }

  private Sql extreme() {
    Alias table = filters.alias(dice.pick(ApplicationSchema.TABLES));
    String value = dice.pick("id", "a", "b", "price");
    return sql(
        "SELECT id, m FROM (SELECT id, {} AS v, {}({}) OVER (PARTITION BY {}) AS m FROM {}{}) listed WHERE v {} m",
        value,
        dice.pick("MAX", "MIN"),
        dice.percent(90) ? value : "code",
        dice.pick("up", "a", "up, a"),
        table,
        where(table),
        dice.pick("=", "=", "=", "<"));
  }

  private Sql edgeValues() {
    Alias table = keyed();
    String group = dice.pick("up", "a");
    return sql(
        "SELECT {}{}, {}({}) OVER (PARTITION BY {} ORDER BY {}id{}{}) AS v FROM {}{}",
        dice.percent(90) ? "DISTINCT " : "",
        dice.percent(90) ? group : "b",
        dice.pick("FIRST_VALUE", "LAST_VALUE"),
        dice.pick("b", "price", "code"),
        group,
        dice.pick("", "", "b, ", "a DESC, "),
        direction(),
        dice.pick("", " ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING"),
        table,
        where(table));
  }

  private Alias keyed() {
    return filters.alias(dice.pick("t2", "t3", "t4"));
  }

  private String direction() {
    return dice.pick("", " DESC");
  }

  private Sql where(Alias table) {
    return dice.percent(30) ? sql(" WHERE {}", filters.simple(table)).optional() : Sql.EMPTY;
  }
}
