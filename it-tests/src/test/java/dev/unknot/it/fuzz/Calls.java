package dev.unknot.it.fuzz;

import dev.unknot.dialect.Builtin;
import dev.unknot.it.Database;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Ways to apply each function, operator and cast that the driver knows to one operand. */
final class Calls {
  static final String OPERAND = "@";

  /** A function is tried with the first arguments of each line that the database accepts. */
  private static final List<String> ARGUMENTS =
      List.of(
          "@|@, 2, 3|@, 'a', 'b'|@, 9, 'x'|@, 1, 2, 'x'|@, '+00:00', '+02:00'|'day', @|DAY, 2, @"
              + "|DAY, @, TIMESTAMP '2020-01-01 00:00:00'|YEAR FROM @|'%Y', @|'a' IN @",
          "@, '$[0]'|@, '%Y-%m-%d %H'|@, '$[0]', 1|@, 'YYYY'|@, INTERVAL '1' DAY",
          "@, 2|2, @|@, @");

  private static final String OPERATIONS =
      "(@ + 1)|(@ - 0.5)|(@ * 1.5)|(@ / 7)|(7 / @)|(@ % 3)|(@ DIV 2)|(-@)|(@ + 1e0)|(@ & 6)|(@ << 2)|(~@)"
          + "|(@ + INTERVAL '1' DAY)|(@ - INTERVAL '90' MINUTE)|(@ > 1)|(@ LIKE '2%')|(@ IS NULL)"
          + "|CASE WHEN @ IS NULL THEN 'none' ELSE @ END|CASE WHEN @ IS NULL THEN 0.5 ELSE @ END"
          + "|CASE WHEN @ IS NOT NULL THEN @ END|(DATE '2024-01-31' + INTERVAL (@) DAY)|ROUND(2.55555, @)|CAST(TRIM(@) AS DATE)|CONVERT(@ USING utf8mb4)|CONVERT(@, DATE)|TIME_FORMAT(@, '%i:%s')|SUBSTR(@, 0, 5)|EXTRACT(SECOND FROM @)|EXTRACT(EPOCH FROM @)";

  private static final String CASTS =
      "CHAR|CHAR(4)|VARCHAR(4)|TEXT|SIGNED|UNSIGNED|INTEGER|BIGINT|DECIMAL|DECIMAL(20,2)|DOUBLE|FLOAT"
          + "|DATE|TIME|DATETIME|DATETIME(2)|TIMESTAMP|BINARY|JSON";

  private Calls() {}

  /** Lists of alternatives, of which a database may accept none. */
  static List<List<String>> scalarsOf(Database database) throws ReflectiveOperationException {
    List<List<String>> calls = new ArrayList<>();
    known(database)
        .forEach(
            (name, builtin) -> {
              for (String line :
                  builtin.role() == Builtin.Role.SCALAR ? ARGUMENTS : List.<String>of()) {
                calls.add(split(line).stream().map(list -> name + "(" + list + ")").toList());
              }
            });
    split(OPERATIONS).forEach(operation -> calls.add(List.of(operation)));
    calls.add(List.of("(@ || 'x')"));
    split(CASTS).forEach(type -> calls.add(List.of("CAST(@ AS " + type + ")")));
    return calls;
  }

  static List<List<String>> aggregatesOf(Database database) throws ReflectiveOperationException {
    List<List<String>> calls = new ArrayList<>();
    known(database)
        .forEach(
            (name, builtin) -> {
              // The members of the others come in any order.
              if (builtin.role() == Builtin.Role.AGGREGATE
                  && builtin.promises(Builtin.Promise.ORDER_FREE)) {
                calls.add(List.of(name + "(@)", name + "(@, @)"));
                calls.add(List.of(name + "(DISTINCT @)"));
              }
            });
    return calls;
  }

  private static List<String> split(String alternatives) {
    return List.of(alternatives.split("\\|"));
  }

  @SuppressWarnings("unchecked")
  private static Map<String, Builtin> known(Database database) throws ReflectiveOperationException {
    String list =
        switch (database) {
          case H2 -> "h2.H2Functions";
          case POSTGRES -> "postgres.PostgresFunctions";
          case MARIADB, MYSQL -> "mysql.MySqlFunctions";
          case SQLITE -> "sqlite.SqliteFunctions";
          case SPARK -> "spark.SparkFunctions";
        };
    Field field = Class.forName("dev.unknot.dialect." + list).getDeclaredField("BY_NAME");
    field.setAccessible(true);
    return new TreeMap<>((Map<String, Builtin>) field.get(null));
  }
}
