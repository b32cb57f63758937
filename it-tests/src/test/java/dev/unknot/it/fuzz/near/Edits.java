package dev.unknot.it.fuzz.near;

import dev.unknot.it.answer.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Small changes to a statement's meaning. Those that leave it invalid are simply not judged. */
final class Edits {
  private static final String COLUMN = "\\b[a-z]\\w*\\.[a-z]\\w*\\b";
  private static final String VALUE = "(?:" + COLUMN + "|\\b[a-z]\\w*\\b|\\b\\d+\\b|'[^']*')";
  private static final String COMPARISON = VALUE + " (?:=|<>|<=|>=|<|>) " + VALUE + "(?![.(\\w])";
  private static final String PLAIN_TEST = "(?<=WHERE |AND |ON |OR |WHEN )" + COMPARISON;

  /** Each of a family may stand in for any other. The longer of two alike comes first. */
  private static final List<List<String>> FAMILIES =
      List.of(
          List.of(" = ", " <> ", " < ", " <= ", " > ", " >= "),
          List.of(" AND ", " OR ", " AND NOT "),
          List.of(" LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN ", " JOIN "),
          List.of("MIN(", "MAX(", "SUM(", "COUNT(", "AVG("),
          List.of(" UNION ALL ", " UNION ", " EXCEPT ", " INTERSECT "),
          List.of(" NOT IN (", " IN (", " <> ALL (", " >= ALL (", " < ANY (", " = ALL ("),
          List.of("NOT EXISTS (", "EXISTS ("),
          List.of(" IS NOT NULL", " IS NULL"),
          List.of("ROW_NUMBER()", "DENSE_RANK()", "RANK()", "COUNT(*)"),
          List.of("SELECT DISTINCT ", "SELECT "),
          List.of(" DESC", " ASC", " DESC NULLS LAST", " NULLS FIRST"),
          List.of(" + ", " - ", " * "));

  private final Random random;
  private final List<String> columnNames;
  private final List<Edit> edits = new ArrayList<>();
  private String text = "";

  private record Edit(Pattern place, Function<MatchResult, String> change) {}

  Edits(Random random, List<String> columnNames) {
    this.random = random;
    this.columnNames = columnNames;
    for (List<String> family : FAMILIES) {
      add(String.join("|", family.stream().map(Pattern::quote).toList()), at -> any(family));
    }
    addValues();
    addConditions();
    addSubqueries();
    addClauses();
  }

  /** The text after one more change. */
  String applyTo(String sql) {
    text = sql;
    while (true) {
      Edit edit = any(edits);
      List<MatchResult> places = edit.place.matcher(sql).results().toList();
      if (!places.isEmpty()) {
        MatchResult at = any(places);
        return sql.substring(0, at.start()) + edit.change.apply(at) + sql.substring(at.end());
      }
    }
  }

  /** Now and then, one of the values is of another kind. */
  List<Parameter> applyTo(List<Parameter> values) {
    List<Parameter> changed = new ArrayList<>(values);
    if (!values.isEmpty() && random.nextInt(3) == 0) {
      changed.set(
          random.nextInt(values.size()),
          Parameter.parse(
              any(
                  "int:0",
                  "int:1",
                  "int:-1",
                  "null:int",
                  "text:2",
                  "text:1.5",
                  "decimal:1.5",
                  "date:2024-03-01",
                  "text:2024-03-01 12:00:00")));
    }
    return changed;
  }

  private void addValues() {
    for (int weight = 0; weight < 3; weight++) {
      add(COLUMN, at -> column());
      add("(?<=\\w\\.)[a-z]\\w*", at -> any(columnNames));
      add("\\b[a-z]\\w*(?=\\.[a-z])", at -> column().split("\\.", -1)[0]);
      add("(?<=[ (])[a-z]\\w*\\b(?![.(])", at -> any(columnNames));
    }
    add(
        COLUMN,
        at ->
            any(
                    "COALESCE(%s, 1)",
                    "(%s + 1)",
                    "(-%s)",
                    "NULLIF(%s, 2)",
                    "LOWER(%s)",
                    "COALESCE(%s, 'b')",
                    "(%s / 2)",
                    "CAST(%s AS CHAR(8))")
                .formatted(at.group()));
    add(
        "(?<=[=<>] |IN \\(|BETWEEN )(\\d+\\b(?!\\.)|'[^']*')",
        at -> any("1.5", "'1.5'", "'2'", "2e0", "2.00", "'A'", "'a '", "''", "3000000000", "TRUE"));
    add("\\b(\\w+\\.)?(\\w+_at|taken)\\b", at -> "CAST(" + at.group() + " AS DATE)");
    add(
        "\\(SELECT (?:COUNT|SUM|MAX|MIN)\\((?!\\*)",
        at -> any("3 * ", "7 / ", "") + "(SELECT AVG(");
    add(
        "(?:COUNT|SUM|AVG|MIN|MAX)\\([^()]*\\)(?! OVER| FILTER)",
        at ->
            any(
                    "ROUND(%s, 1)",
                    "%s / 3",
                    "COALESCE(%s, 0)",
                    "100 * %s / COUNT(*)",
                    "SUM(%s) OVER ()",
                    "CASE WHEN %s > 1 THEN 1 ELSE 0 END")
                .formatted(at.group()));
    add("(?<=-\\d\\d)'", at -> any(" 12:00:00'", " 00:00:00'", " 23:59:59.5'"));
    add("(?<=[ (])\\d\\b(?![.'])", at -> any("0", "1", "2", "3", "NULL", "1.5", "-1"));
    add(
        "COUNT\\(\\*\\)",
        at -> any("COUNT(%s)", "COUNT(DISTINCT %s)", "MAX(%s)").formatted(column()));
    add(
        "(COUNT|SUM|AVG)\\((DISTINCT )?",
        at -> at.group(1) + (at.group(2) == null ? "(DISTINCT " : "("));
    add(
        "(?<=SELECT )(?!DISTINCT)",
        at ->
            any("%s", "COUNT(*)", "COUNT(*) OVER ()", "MAX(%s)", "RANK() OVER (ORDER BY %s)")
                    .formatted(column())
                + " AS extra"
                + at.start()
                + ", ");
  }

  private void addConditions() {
    for (int weight = 0; weight < 2; weight++) {
      add("(?:WHERE|ON|HAVING) ", at -> at.group() + test() + any(" AND ", " AND ", " OR "));
      add(" AND " + COMPARISON, at -> "");
      // One row is unique by any column, and a rule must not carry that over to the table's others.
      add(
          "(?:WHERE|ON) ",
          at -> at.group() + column().replaceFirst("\\w+$", "id") + any(" = 1", " = 2") + " AND ");
    }
    add(PLAIN_TEST, at -> test());
    add(
        PLAIN_TEST,
        at ->
            any("NOT (%s)", "(%s) IS NOT TRUE", "(%s) IS NOT FALSE", "(%s OR %s)")
                .formatted(at.group(), test()));
    add(
        "(" + COLUMN + ") = (" + COLUMN + ")",
        at ->
            any(
                    "%s IS NOT DISTINCT FROM %s",
                    "(%1$s = %2$s OR %1$s IS NULL)",
                    "(%1$s = %2$s OR (%1$s IS NULL AND %2$s IS NULL))")
                .formatted(at.group(1), at.group(2)));
    add(" WHERE | AND ", at -> at.group().equals(" AND ") ? " WHERE " : " AND ");
    add("(?= GROUP BY| ORDER BY|$)", at -> " WHERE " + test());
  }

  private void addSubqueries() {
    add(
        "(NOT )?EXISTS \\(SELECT [1*] (FROM [^()]*? WHERE )(%s) = (%s)".formatted(COLUMN, COLUMN),
        at ->
            "%s %sIN (SELECT %s %s1 = 1"
                .formatted(
                    at.group(4), at.group(1) == null ? "" : "NOT ", at.group(3), at.group(2)));
    add("(?<=EXISTS \\(SELECT )[1*]", at -> any("COUNT(*)", "MAX(%s)", "%s").formatted(column()));
    add(" = (?=\\(SELECT)", at -> any(" IN ", " NOT IN ", " = ALL ", " >= ALL "));
    add(
        "(?<=FROM |JOIN )([a-z]\\w*)(?= [a-z])",
        at ->
            any(
                    "(SELECT DISTINCT * FROM %s)",
                    "(SELECT * FROM %1$s UNION ALL SELECT * FROM %1$s)",
                    "(SELECT * FROM %s WHERE %s > 1)",
                    "(SELECT * FROM %s ORDER BY id LIMIT 3)")
                .formatted(at.group(), any(columnNames)));
    add(
        "(?s)^.+$",
        at ->
            any("SELECT COUNT(*) AS n FROM (%s) whole", "SELECT DISTINCT * FROM (%s) whole")
                .formatted(at.group()));
  }

  private void addClauses() {
    add("(?:GROUP|ORDER|PARTITION) BY ", at -> at.group() + column() + ", ");
    add("(?<=BY )" + VALUE + "(?: DESC)?, ", at -> "");
    add("GROUP BY (" + COLUMN + ")", at -> "GROUP BY ROLLUP (" + at.group(1) + ")");
    add("GROUP BY " + VALUE, at -> at.group() + " HAVING " + any("COUNT(*) > 1", test()));
    add("PARTITION BY " + VALUE, at -> "");
    add(" LIMIT \\d+", at -> any("", at.group() + " OFFSET 1", " FETCH FIRST 1 ROWS WITH TIES"));
    add("(?=\\))|$", at -> any(" LIMIT 0", " ORDER BY 1 LIMIT 2", " GROUP BY " + column()));
    add(
        "(?<=OVER \\()[^()]*ORDER BY [^()]*",
        at ->
            at.group()
                + any(" ROWS 1 PRECEDING", " ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING"));
  }

  private String test() {
    return any(
            "%s IS NULL",
            "%s IS NOT NULL", "%s > 1", "%s = 2", "%s <= 'a'", "%s = %s", "%s < %s", "%s <> %s")
        .formatted(column(), column());
  }

  private String column() {
    List<MatchResult> written = Pattern.compile(COLUMN).matcher(text).results().toList();
    if (written.isEmpty()) {
      return any(columnNames);
    }
    String column = any(written).group();
    return random.nextBoolean() ? column : column.replaceFirst("\\..*", "." + any(columnNames));
  }

  private void add(String place, Function<MatchResult, String> change) {
    edits.add(new Edit(Pattern.compile(place), change));
  }

  private String any(String... choices) {
    return any(List.of(choices));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
