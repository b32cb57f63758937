package dev.unknot.it.fuzz.suites;

import dev.unknot.it.answer.Answer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Puts a query where the rules will work on it, with values from its own answer. */
final class Surroundings {
  /** F is the query, A and B are columns, V and W their values in one row, and O compares. */
  private static final List<String> TEMPLATES =
      """
      SELECT * FROM @F dd WHERE dd.@A @O @V
      SELECT dd.@B FROM @F dd WHERE dd.@A @O @V
      SELECT COUNT(*) FROM @F dd
      SELECT dd.@A FROM @F dd WHERE dd.@B IS NULL
      SELECT COUNT(*) FROM @F dd WHERE dd.@A = @V OR dd.@B = @W
      SELECT COUNT(DISTINCT dd.@A) FROM @F dd
      SELECT dd.@A, (SELECT COUNT(*) FROM @F ee WHERE ee.@A @O dd.@A) AS n FROM @F dd
      SELECT dd.@B, (SELECT COUNT(ee.@B) FROM @F ee WHERE ee.@A = dd.@B) AS n FROM @F dd
      SELECT dd.@A FROM @F dd WHERE dd.@B = (SELECT MAX(ee.@B) FROM @F ee WHERE ee.@A = dd.@A)
      SELECT dd.@A FROM @F dd WHERE dd.@B > (SELECT AVG(ee.@B) FROM @F ee WHERE ee.@A @O dd.@A)
      SELECT dd.@A, (SELECT MIN(ee.@B) FROM @F ee WHERE ee.@A @O dd.@A) AS n FROM @F dd
      SELECT dd.@A, (SELECT SUM(ee.@B) FROM @F ee WHERE ee.@A @O dd.@A) AS n FROM @F dd
      SELECT dd.@A FROM @F dd WHERE EXISTS (SELECT 1 FROM @F ee WHERE ee.@A @O dd.@B) OR dd.@A IS NULL
      SELECT dd.@A FROM @F dd WHERE NOT EXISTS (SELECT 1 FROM @F ee WHERE ee.@A = dd.@A AND ee.@B > dd.@B)
      SELECT dd.@A FROM @F dd WHERE dd.@A NOT IN (SELECT ee.@B FROM @F ee WHERE ee.@A @O @V)
      SELECT dd.@A FROM @F dd WHERE (SELECT COUNT(*) FROM @F ee WHERE ee.@B = dd.@A) > 0
      SELECT dd.@A, ee.@B FROM @F dd JOIN @F ee ON ee.@A = dd.@B WHERE dd.@B @O @W
      SELECT dd.@A, ee.@B FROM @F dd LEFT JOIN @F ee ON ee.@A = dd.@A WHERE dd.@A @O @V
      SELECT dd.@B FROM @F dd LEFT JOIN @F ee ON ee.@A = dd.@B WHERE ee.@A IS NULL
      SELECT COUNT(DISTINCT dd.@B) FROM @F dd JOIN @F ee ON ee.@A = dd.@B
      SELECT COUNT(*), COUNT(ee.@B) FROM @F dd JOIN @F ee ON ee.@A = dd.@A GROUP BY dd.@B
      SELECT (SELECT COUNT(*) FROM @F dd WHERE dd.@A @O @V) AS p, (SELECT COUNT(dd.@B) FROM @F dd WHERE dd.@B @O @W) AS q
      SELECT dd.@A FROM @F dd WHERE COALESCE((SELECT 1 FROM @F ee WHERE ee.@A = dd.@A ORDER BY ee.@B LIMIT 1), 0) = 1 AND (SELECT 1 FROM @F ee WHERE ee.@B = dd.@B AND ee.@A @O @V ORDER BY ee.@A LIMIT 1) IS NULL
      SELECT COUNT(*) FROM (SELECT EXISTS (SELECT 1 FROM @F ee WHERE ee.@A > dd.@A) AS p, dd.@B IN (SELECT ee.@B FROM @F ee WHERE ee.@A @O @V) AS q FROM @F dd) gg GROUP BY p, q
      SELECT dd.@A, (SELECT ee.@B FROM @F ee WHERE ee.@A = dd.@A ORDER BY ee.@B DESC LIMIT 1) AS n FROM @F dd
      SELECT dd.@B FROM @F dd WHERE dd.@A >= ALL (SELECT ee.@A FROM @F ee WHERE ee.@B = dd.@B)
      SELECT dd.@A, dd.@B IN (SELECT ee.@B FROM @F ee WHERE ee.@A <> dd.@A) AS n FROM @F dd
      SELECT dd.@A FROM @F dd WHERE NOT EXISTS (SELECT 1 FROM @F ee WHERE ee.@A = dd.@A AND ee.@B BETWEEN @W AND @W)
      SELECT dd.@A, ee.@B FROM @F dd JOIN @F ee ON ee.@A = dd.@A WHERE dd.@A IN (@V, @V) OR ee.@B @O @W
      SELECT dd.@A, gg.n FROM @F dd JOIN (SELECT ee.@A AS k, COUNT(*) AS n FROM @F ee GROUP BY ee.@A) gg ON gg.k = dd.@A WHERE dd.@A @O @V
      SELECT dd.@B FROM @F dd JOIN (SELECT ee.@A AS k, MAX(ee.@B) AS n FROM @F ee GROUP BY ee.@A) gg ON gg.k = dd.@A AND gg.n = dd.@B
      SELECT gg.n FROM (SELECT dd.@A AS k, RANK() OVER (PARTITION BY dd.@A ORDER BY dd.@B) AS n FROM @F dd) gg WHERE gg.n = 1 AND gg.k @O @V
      SELECT COUNT(*) FROM (SELECT dd.@A AS k FROM @F dd UNION ALL SELECT ee.@B FROM @F ee) gg WHERE gg.k @O @V
      SELECT COUNT(*) FROM @F dd WHERE dd.@A @O @V UNION ALL SELECT COUNT(dd.@A) FROM @F dd WHERE dd.@B @O @W
      SELECT COUNT(*) FROM @F dd GROUP BY dd.@A HAVING dd.@A @O @V AND COUNT(*) >= (SELECT COUNT(*) FROM @F ee WHERE ee.@A = dd.@A)
      SELECT dd.@A, (SELECT COUNT(*) FROM @F ee WHERE ee.@A = dd.@A AND EXISTS (SELECT 1 FROM @F ff WHERE ff.@B = ee.@B AND ff.@A @O dd.@A)) AS n FROM @F dd
      """
          .lines()
          .toList();

  private static final List<String> COMPARISONS = List.of("=", "=", "=", "<", ">=", "<>");

  private Surroundings() {}

  /** The answer must have a row and a column. */
  static String around(String sql, Answer answer, Random random) {
    List<String> labels = answer.columns().stream().map(Answer.Column::label).toList();
    boolean named =
        labels.stream().allMatch(label -> label != null && label.matches("[A-Za-z_]\\w*"))
            && labels.stream().distinct().count() == labels.size();
    List<String> names =
        named ? labels : IntStream.range(0, labels.size()).mapToObj(i -> "cc" + i).toList();
    String with = named ? "" : "WITH zz (" + String.join(", ", names) + ") AS (" + sql + ") ";
    int first = random.nextInt(names.size());
    int second = random.nextInt(names.size());
    List<Object> row = any(answer.rows(), random);
    return with
        + any(TEMPLATES, random)
            .replace("@A", names.get(first))
            .replace("@B", names.get(second))
            .replace("@O", any(COMPARISONS, random))
            .replace("@F", named ? "(" + sql + ")" : "zz")
            .replace("@V", literal(row.get(first)))
            .replace("@W", literal(row.get(second)));
  }

  private static String literal(Object value) {
    return value == null || value instanceof Number || value instanceof Boolean
        ? String.valueOf(value)
        : "'" + value.toString().replaceAll("[\\\\@]", "").replace("'", "''") + "'";
  }

  private static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
