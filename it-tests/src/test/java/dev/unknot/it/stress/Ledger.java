package dev.unknot.it.stress;

import dev.unknot.it.Database;
import dev.unknot.it.Scratch;
import dev.unknot.it.answer.Answer;
import dev.unknot.it.answer.Parameter;
import dev.unknot.it.answer.Query;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Tables and questions whose answers no committed write or DDL of the run changes. */
final class Ledger {
  static final int CUSTOMERS = 60;

  /** Takes hours in any form. */
  static final String ENDLESS =
      "SELECT c.id, (SELECT COUNT(*) FROM purchase p, purchase q, purchase r, purchase s, purchase t"
          + " WHERE p.customer = c.id AND q.id <> p.id AND r.id <> q.id AND s.id <> r.id"
          + " AND t.id <> s.id) AS n FROM customer c";

  /** Moves an amount between two purchases of one customer and one kind. */
  static final String TRANSFER =
      "UPDATE purchase SET amount = amount + CASE WHEN id = %1$d THEN 1 ELSE -1 END"
          + " WHERE id IN (%1$d, %1$d + "
          + CUSTOMERS
          + ")";

  private static final List<String> TEXTS =
      List.of(
          "SELECT c.id, (SELECT SUM(amount) FROM purchase p WHERE p.customer = c.id"
              + " AND p.kind >= ?) AS total FROM customer c ORDER BY c.id",
          "SELECT c.id FROM customer c WHERE c.id = 1 OR NOT EXISTS"
              + " (SELECT 1 FROM purchase p WHERE p.customer = c.id AND p.kind = ?) ORDER BY c.id",
          "SELECT (SELECT COUNT(*) FROM purchase WHERE kind = ?) AS n,"
              + " (SELECT SUM(amount) FROM purchase WHERE kind < 2) AS total",
          "SELECT p.id, (SELECT COUNT(*) FROM purchase q WHERE q.customer = p.customer"
              + " AND q.id <= p.id) AS n FROM purchase p WHERE p.kind = ? ORDER BY p.id");

  /** A query with the answer of the database's own driver. */
  record Question(Query query, Answer answer) {}

  private Ledger() {}

  static List<Question> create(Scratch scratch) throws SQLException {
    StringJoiner customers = new StringJoiner(", ", "INSERT INTO customer VALUES ", "");
    StringJoiner purchases = new StringJoiner(", ", "INSERT INTO purchase VALUES ", "");
    for (int id = 0; id < 4 * CUSTOMERS; id++) {
      int customer = id % CUSTOMERS;
      if (id == customer) {
        customers.add("(" + id + ")");
      }
      int kind = (customer + id / (2 * CUSTOMERS)) % 4;
      purchases.add("(%d, %d, %d, %d)".formatted(id, customer, kind, id % 17));
    }
    scratch.execute(
        "CREATE TABLE customer (id INT PRIMARY KEY)",
        "CREATE TABLE purchase (id INT PRIMARY KEY, customer INT, kind INT, amount INT)",
        customers.toString(),
        purchases.toString());
    List<Question> questions = new ArrayList<>();
    try (Connection raw = scratch.raw()) {
      for (String text : TEXTS) {
        for (int kind = 0; kind < 4; kind++) {
          Query query = new Query(text, List.of(Parameter.parse("int:" + kind)), true, true);
          questions.add(new Question(query, Answer.of(raw, query)));
        }
      }
    }
    return questions;
  }

  /** One round of DDL, which leaves the tables as they were. */
  static List<String> ddl(Database database) {
    List<String> round = new ArrayList<>();
    round.add("CREATE INDEX by_customer ON purchase (customer)");
    // H2 changes columns by copying the table, and meanwhile its own queries do not find it.
    if (database != Database.H2) {
      round.add("ALTER TABLE customer ADD COLUMN spare INT");
      round.add("ALTER TABLE customer DROP COLUMN spare");
    }
    round.add(database.isMySqlFamily() ? "ANALYZE TABLE purchase" : "ANALYZE");
    round.add("DROP INDEX by_customer" + (database.isMySqlFamily() ? " ON purchase" : ""));
    return round;
  }
}
