package dev.unknot.it.fuzz.generate;

import static dev.unknot.it.fuzz.generate.Sql.sql;

import dev.unknot.it.Database;
import dev.unknot.it.fuzz.generate.Blocks.Relation;
import dev.unknot.it.fuzz.generate.Table.Field;
import java.util.ArrayList;
import java.util.List;

/** A generated view, over the tables and perhaps the first two views. */
record View(Table table, String select) {
  private static final int COUNT = 4;

  static List<View> generate(Schema schema, long seed) {
    List<View> views = new ArrayList<>();
    Dice dice = new Dice(seed);
    while (views.size() < COUNT && schema.database() != Database.SPARK) {
      // Only two levels, or a query would join dozens of tables.
      Generation g =
          new Generation(
              schema.withViews(views.subList(0, views.size() < 2 ? 0 : 2)),
              Profile.SENDERS,
              dice.seed());
      Relation relation = dice.percent(40) ? withSubquery(g) : g.blocks.table(null);
      String select = relation.sql().toQuery().sql();
      // A view takes no markers, and one that the database refuses would stop the whole schema.
      if (!g.hasMarkers
          && !g.takesRisks
          && !select.matches(".*(rare|word|EXCEPT|INTERSECT).*")
          && relation.fields().stream().noneMatch(field -> field.type() == Type.RARE)) {
        views.add(new View(Table.computed("v" + (views.size() + 1), relation.fields()), select));
      }
    }
    return views;
  }

  private static Relation withSubquery(Generation g) {
    Source source = g.sources.filtered(null);
    Sql key = g.dice.pick(source.scope().ofType(Type.INT)).sql();
    return new Relation(
        sql(
            "SELECT {} AS id, {} AS a{}",
            key,
            g.subqueries.scalar(Type.INT, source.scope()),
            source.clauses()),
        List.of(new Field("id", Type.INT, ""), new Field("a", Type.INT, "")));
  }

  String definition() {
    return "CREATE VIEW " + table.name() + " AS " + select;
  }
}
