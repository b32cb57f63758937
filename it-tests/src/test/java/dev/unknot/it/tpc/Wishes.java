package dev.unknot.it.tpc;

import dev.unknot.sample.SampleTable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The constants that a query compares its columns with. On a small sample of generated rows almost
 * no row passes a benchmark query's filters, and two empty answers prove little; so the samples
 * take many of their values from here.
 */
final class Wishes {
  private static final String CONSTANT = "(?:'[^']*'|-?\\d+(?:\\.\\d+)?(?: ?[-+] ?\\d+)?)";
  private static final Pattern CONSTANTS = SqlText.pattern(CONSTANT);
  private static final Pattern CONDITION =
      SqlText.pattern(
          "\\b([a-z]+_\\w+)(?:, 1, \\d\\))?\\s*(<=|>=|=|<|>|IN|LIKE|BETWEEN)\\s*"
              + "((?:[(\\s]*+%1$s\\)?(?:\\s*,\\s*%1$s)*+)(?:\\s+AND\\s+\\(?%1$s)?)"
                  .formatted(CONSTANT));
  private static final Pattern SUM = Pattern.compile("(\\d+) ?([-+] ?\\d+)");
  private static final Pattern DATE = Pattern.compile("'(\\d{4}-\\d\\d-\\d\\d)'");

  private final Map<String, List<Condition>> conditions = new HashMap<>();
  private final List<LocalDate> dates;

  /**
   * Reads a query's conditions.
   *
   * @param hint conditions that take the place of the query's own on the same columns
   */
  Wishes(String sql, String hint) {
    conditions.putAll(conditionsIn(sql));
    conditions.putAll(conditionsIn(hint));
    dates = DATE.matcher(sql + hint).results().map(date -> LocalDate.parse(date.group(1))).toList();
  }

  private static Map<String, List<Condition>> conditionsIn(String sql) {
    Map<String, List<Condition>> conditions = new HashMap<>();
    Matcher match = CONDITION.matcher(sql);
    while (match.find()) {
      List<Object> values =
          CONSTANTS.matcher(match.group(3)).results().map(Wishes::constant).toList();
      conditions
          .computeIfAbsent(match.group(1), column -> new ArrayList<>())
          .add(new Condition(match.group(2).toUpperCase(Locale.ROOT), values));
    }
    return conditions;
  }

  /** Every date that the query names. */
  List<LocalDate> dates() {
    return dates;
  }

  /** Whether one of the query's conditions on the column accepts the value. */
  boolean accepts(String column, Object value) {
    Object comparable = value instanceof Integer number ? BigDecimal.valueOf(number) : value;
    return conditions.getOrDefault(column, List.of()).stream().anyMatch(c -> c.accepts(comparable));
  }

  /**
   * Changes a row, keys and dates aside, so that it meets the conditions.
   *
   * @param branch which of several conditions on a column to meet; the same for each column, since
   *     that is how the branches of an OR line up
   */
  void grant(SampleTable table, List<Object> row, int branch, Random random) {
    for (int index = 0; index < row.size(); index++) {
      SampleTable.Column column = table.columns().get(index);
      List<Condition> onColumn = conditions.get(column.name());
      if (onColumn != null && !column.name().endsWith("_sk") && !column.type().equals("DATE")) {
        Object value = onColumn.get(branch % onColumn.size()).example(random);
        row.set(index, value instanceof BigDecimal number ? fit(number, column.type()) : value);
      }
    }
  }

  private static Object fit(BigDecimal number, String type) {
    return type.equals("INTEGER")
        ? (Object) number.setScale(0, RoundingMode.HALF_UP).intValue()
        : number.setScale(2, RoundingMode.HALF_UP);
  }

  private static Object constant(MatchResult match) {
    String text = match.group();
    if (text.startsWith("'")) {
      return text.substring(1, text.length() - 1);
    }
    Matcher sum = SUM.matcher(text);
    return sum.matches()
        ? new BigDecimal(sum.group(1)).add(new BigDecimal(sum.group(2).replace(" ", "")))
        : new BigDecimal(text);
  }

  private record Condition(String operator, List<Object> values) {
    Object example(Random random) {
      Object any = values.get(random.nextInt(values.size()));
      if (any instanceof String text) {
        return operator.equals("LIKE") ? text.replace("%", "") : text;
      }
      BigDecimal first = (BigDecimal) values.get(0);
      BigDecimal margin = BigDecimal.valueOf(1 + random.nextInt(50));
      return switch (operator) {
        case "BETWEEN" ->
            first.add(last().subtract(first).multiply(BigDecimal.valueOf(random.nextDouble())));
        case ">" -> first.add(margin);
        case "<" -> first.subtract(BigDecimal.ONE);
        case "IN" -> any;
        default -> first;
      };
    }

    boolean accepts(Object value) {
      if (!(value instanceof BigDecimal number && values.get(0) instanceof BigDecimal first)) {
        return values.contains(value);
      }
      return switch (operator) {
        case "BETWEEN" -> number.compareTo(first) >= 0 && number.compareTo(last()) <= 0;
        case ">", ">=" -> number.compareTo(first) >= 0;
        case "<", "<=" -> number.compareTo(first) <= 0;
        default -> values.contains(number);
      };
    }

    private BigDecimal last() {
      return (BigDecimal) values.get(values.size() - 1);
    }
  }
}
