package dev.unknot.it.fuzz;

import dev.unknot.choose.Form;
import dev.unknot.choose.Planner;
import dev.unknot.choose.Request;
import dev.unknot.it.answer.Query;
import dev.unknot.it.answer.Referee;
import dev.unknot.sql.Statement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Stops texts on MariaDB as budgets do, but at any moment of their planning and running. */
final class Stops {
  private static final int TRIES = 4;
  private static final int MOST_ROWS = 1000;
  private static final int MOST_MICROS = 1000;
  private static final String TIMER =
      "SET STATEMENT max_statement_time = 0.%06d, optimizer_switch = 'split_materialized=off' FOR %s";

  private final Referee referee;
  private final Random random;

  Stops(Referee referee, long seed) {
    this.referee = referee;
    this.random = new Random(seed);
  }

  /** The original and its first form, under several limits; nothing if it has no form. */
  List<Query> of(Query whole) throws SQLException {
    Query query = whole.cutTo(0);
    Request request = referee.request(query.sql(), query.prepared());
    List<Form> forms = Planner.plan(request).forms();
    List<Query> texts = new ArrayList<>();
    for (int i = 0; i < TRIES && !forms.isEmpty(); i++) {
      Statement statement = new Statement(query.sql(), request.dialect(), query.prepared());
      texts.add(query.withSql(statement.readingAtMost(query.sql(), upTo(MOST_ROWS))));
      texts.add(query.withSql(timed(query.sql())));
      texts.add(query.withSql(timed(forms.get(0).sql()), forms.get(0).parameters()));
    }
    return texts;
  }

  private String timed(String sql) {
    return String.format(Locale.ROOT, TIMER, upTo(MOST_MICROS), sql);
  }

  /** Small limits are the likelier, as most texts are quick. */
  private int upTo(int most) {
    return (int) Math.pow(most, random.nextDouble());
  }
}
