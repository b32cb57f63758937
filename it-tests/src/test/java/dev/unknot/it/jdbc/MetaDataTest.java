package dev.unknot.it.jdbc;

import static dev.unknot.it.jdbc.Shop.COUNTS;
import static dev.unknot.it.jdbc.Shop.COUNTS_ABOVE;
import static dev.unknot.it.jdbc.Shop.isRewritten;
import static dev.unknot.it.jdbc.Shop.outcome;
import static dev.unknot.it.jdbc.Shop.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.unknot.it.Database;
import dev.unknot.it.OnEachDatabase;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class MetaDataTest {
  private static final String AWKWARD =
      "SELECT c.id, d.id, c.name AS Label, d.credit,"
          + " (SELECT COUNT(*) FROM purchase p WHERE p.customer = c.id),"
          + " (SELECT MAX(p.note) FROM purchase p WHERE p.customer = c.id) AS id"
          + " FROM customer c LEFT JOIN customer d ON d.id = c.id + 1 ORDER BY c.id";

  @OnEachDatabase
  void everyAttributeIsTheOriginals(Database database) throws Exception {
    try (Shop shop = new Shop(database)) {
      for (String sql : List.of(COUNTS, AWKWARD)) {
        ResultSet original = query(shop.raw, sql);
        ResultSet rewritten = query(shop.forced, sql);
        assertThat(isRewritten(rewritten)).as(sql).isTrue();
        while (original.next()) {
          assertThat(rewritten.next()).isTrue();
          assertThat(attributes(rewritten.getMetaData()))
              .containsExactlyEntriesOf(attributes(original.getMetaData()));
        }
      }
    }
  }

  @OnEachDatabase
  void aPreparedStatementDescribesTheOriginal(Database database) throws Exception {
    try (Shop shop = new Shop(database)) {
      PreparedStatement original = shop.raw.prepareStatement(AWKWARD);
      PreparedStatement swapped = shop.forced.prepareStatement(AWKWARD);
      assertThat(attributes(swapped.getMetaData())).isEqualTo(attributes(original.getMetaData()));
      shop.assertRewrittenLike(original.executeQuery(), swapped.executeQuery());
      assertThat(
              shop.forced.prepareStatement(COUNTS_ABOVE).getParameterMetaData().getParameterCount())
          .isEqualTo(2);
    }
  }

  @OnEachDatabase
  void labelsAreFoundAsTheDriverFindsThem(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      ResultSet original = query(shop.raw, AWKWARD);
      ResultSet rewritten = query(shop.forced, AWKWARD);
      assertThat(isRewritten(rewritten)).isTrue();
      original.next();
      rewritten.next();
      String unaliased = original.getMetaData().getColumnLabel(5);
      String names = "id ID Id label LABEL name c.id D.ID d.credit customer.id customer.name";
      for (String label : (unaliased + "|c.label|none|" + names.replace(' ', '|')).split("\\|")) {
        assertThat(outcome(() -> rewritten.findColumn(label)))
            .as(label)
            .isEqualTo(outcome(() -> original.findColumn(label)));
        assertThat(outcome(() -> rewritten.getObject(label)))
            .as(label)
            .isEqualTo(outcome(() -> original.getObject(label)));
      }
    }
  }

  @OnEachDatabase
  void aLabelThatHoldsAMarkerIsTheOriginals(Database database) throws SQLException {
    try (Shop shop = new Shop(database)) {
      String sql = COUNTS_ABOVE.replace(" AS n", "");
      PreparedStatement original = shop.raw.prepareStatement(sql);
      PreparedStatement swapped = shop.forced.prepareStatement(sql);
      for (int amount : List.of(3, 17)) {
        for (PreparedStatement statement : List.of(original, swapped)) {
          statement.setInt(1, amount);
          statement.setInt(2, 5);
        }
        shop.assertLike(original.executeQuery(), swapped.executeQuery());
      }
    }
  }

  @Test
  void postgresQuestionMarkOperatorsAreNoMarkers() throws SQLException {
    assumeTrue(Database.POSTGRES.available());
    try (Shop shop = new Shop(Database.POSTGRES)) {
      String sql = COUNTS.replace("c.name,", "'{\"a?\": 1}'::jsonb ? 'a?' AS \"has?\",");
      shop.assertRewrittenLike(query(shop.raw, sql), query(shop.forced, sql));
    }
  }

  private static Map<String, String> attributes(ResultSetMetaData metaData) throws Exception {
    Map<String, String> attributes = new TreeMap<>();
    for (Method getter : ResultSetMetaData.class.getDeclaredMethods()) {
      for (int column = 1; column <= metaData.getColumnCount(); column++) {
        if (getter.getParameterCount() == 1) {
          attributes.put(getter.getName() + column, "" + getter.invoke(metaData, column));
        }
      }
    }
    return attributes;
  }
}
