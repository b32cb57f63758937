package dev.unknot.compare.log;

import dev.unknot.dialect.Lexicon;
import dev.unknot.dialect.Product;
import dev.unknot.dialect.Word;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The rows of {@code pg_stat_statements} and of {@code performance_schema}'s digests. */
public final class Digests {
  /** A line of column names, among them that of the statement. */
  static final Pattern HEADER =
      Pattern.compile(
          "(?im)^(?=[^\\n]{0,4000}\\b(calls|count.star|total.(exec.)?time|sum.timer.wait)\\b)[\\w \",;|\\t]{0,4000}?(?<![^,;|\\t\\n])[ \"]*(query|digest.text|query.sample.text)[ \"]*(?![^,;|\\t\\r\\n])");

  private static final Pattern DELIMITER = Pattern.compile("[,;|\\t]");
  private static final double PICOSECONDS_IN_MILLI = 1e9;

  private final Traffic traffic;

  public Digests(Traffic traffic) {
    this.traffic = traffic;
  }

  /** Reads them from the database itself. */
  public void readLive(Connection connection) throws SQLException {
    Product product = traffic.lexicon().product();
    String source = product == Product.POSTGRES ? "pg_stat_statements" : "performance_schema";
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(liveQuery(statement, product))) {
      for (int number = 1; rows.next(); number++) {
        Map<String, String> row = new HashMap<>();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          String name = rows.getMetaData().getColumnLabel(column).toLowerCase(Locale.ROOT);
          row.put(name, Objects.requireNonNullElse(rows.getString(column), ""));
        }
        take(row, source + ":" + number);
      }
    }
  }

  private static String liveQuery(Statement statement, Product product) throws SQLException {
    if (product == Product.POSTGRES) {
      String schema =
          only(
              statement,
              "SELECT extnamespace::regnamespace FROM pg_catalog.pg_extension WHERE extname = 'pg_stat_statements'",
              "the extension pg_stat_statements is not installed in this database");
      return "SELECT d.datname, s.* FROM %s.pg_stat_statements s JOIN pg_catalog.pg_database d ON d.oid = s.dbid WHERE d.datname = current_database()"
          .formatted(schema);
    } else if (product.isMySqlFamily()) {
      only(
          statement,
          "SELECT 1 FROM DUAL WHERE @@performance_schema",
          "performance_schema is off on this server");
      return "SELECT * FROM performance_schema.events_statements_summary_by_digest";
    }
    throw new SQLException("only PostgreSQL, MySQL and MariaDB keep them");
  }

  private static String only(Statement statement, String sql, String ifNone) throws SQLException {
    try (ResultSet row = statement.executeQuery(sql)) {
      if (!row.next()) {
        throw new SQLException(ifNone);
      }
      return row.getString(1);
    }
  }

  /** Reads an export. Titles may stand above its header, whose delimiter holds for the rest. */
  void readCsv(Reader in, String file) throws IOException {
    BufferedReader lines = new BufferedReader(in);
    long headerLine = 1;
    String header = lines.readLine();
    for (; header != null && !HEADER.matcher(header).lookingAt(); header = lines.readLine()) {
      headerLine++;
    }
    Matcher delimiter = DELIMITER.matcher(Objects.requireNonNullElse(header, ""));
    if (header == null || !delimiter.find()) {
      throw new IOException("it has no header with the statement and its calls or time");
    }
    CSVFormat format =
        CSVFormat.DEFAULT
            .builder()
            .setDelimiter(delimiter.group())
            .setIgnoreSurroundingSpaces(true)
            .setIgnoreEmptyLines(false)
            .get();
    List<String> names = new ArrayList<>();
    format
        .parse(new StringReader(header))
        .forEach(
            record ->
                record.forEach(
                    name -> names.add(name.strip().toLowerCase(Locale.ROOT).replace(' ', '_'))));
    CSVParser parser = format.parse(lines);
    long line = headerLine + 1;
    try {
      for (CSVRecord record : parser) {
        take(names, record, file + ":" + line, !delimiter.group().equals(","));
        line = headerLine + 1 + parser.getCurrentLineNumber();
      }
    } catch (UncheckedIOException damaged) {
      throw new IOException(
          "from line " + line + " on it is no CSV: " + damaged.getMessage(), damaged);
    }
  }

  private void take(List<String> names, CSVRecord record, String place, boolean decimalComma) {
    if (record.stream().allMatch(String::isBlank)) {
      return;
    }
    if (record.size() < names.size()
        || record.stream().skip(names.size()).anyMatch(cell -> !cell.isBlank())) {
      traffic.unreadable(place, "it has not the " + names.size() + " columns of the header");
      return;
    }
    Map<String, String> row = new HashMap<>();
    for (int at = 0; at < names.size(); at++) {
      String cell = record.get(at);
      // With three digits after it, the comma could as well set off thousands.
      boolean isDecimal =
          decimalComma
              && cell.matches("0,\\d+|\\d{4,},\\d+|\\d+,(\\d\\d?|\\d{4,})([eE][-+]?\\d+)?");
      row.put(names.get(at), isDecimal ? cell.replace(',', '.') : cell);
    }
    take(row, place);
  }

  private void take(Map<String, String> row, String place) {
    // A statement inside a function is also part of its caller's time.
    if (text(row, "toplevel").matches("(?i)f|false")) {
      return;
    }
    if (text(row, "query", "digest_text").matches("(?i)(grand |sub)?total:?|sum:?")) {
      traffic.unreadable(place, "it is a spreadsheet's sum of other rows");
      return;
    }
    String database = text(row, "datname", "schema_name").replaceFirst("^NULL$", "");
    long calls;
    double millis;
    try {
      calls = Math.round(number(row, "calls", "count_star"));
      double mean = number(row, "mean_exec_time", "mean_time");
      double total = number(row, "total_exec_time", "total_time");
      millis =
          (total > 0 ? total : mean * calls)
              + number(row, "total_plan_time")
              + number(row, "sum_timer_wait") / PICOSECONDS_IN_MILLI;
    } catch (NumberFormatException noNumber) {
      traffic.unreadable(place, "its calls or its time is no plain number, such as 1234.5");
      return;
    }
    String sample = text(row, "query_sample_text");
    String sql = isWhole(sample) ? sample : runnable(text(row, "query", "digest_text"));
    if (isWhole(sql)) {
      traffic.add(new Logged(place, sql, Math.max(1, calls), millis, "", database, place));
    } else {
      traffic.addUnnamed(database, calls, millis);
      traffic.unreadable(place, "the database has cut its text short, or does not show it");
    }
  }

  private boolean isWhole(String sql) {
    long open =
        traffic.lexicon().words(sql).stream()
            .mapToInt(word -> word.is("(") ? 1 : word.is(")") ? -1 : 0)
            .sum();
    return open == 0
        && !sql.isBlank()
        && !sql.endsWith("...")
        && !sql.equals("NULL")
        && !sql.startsWith("<");
  }

  /** A digest is no SQL where it has shortened a list or replaced the text of a typed literal. */
  private String runnable(String digest) {
    Lexicon lexicon = traffic.lexicon();
    if (lexicon.product().isMySqlFamily()) {
      return digest
          .replace("(...)", "(?)")
          .replace("?, ...", "?")
          .replaceAll("\\b(DATE|TIME|TIMESTAMP) \\?", "$1(?)")
          .replaceAll("(?<=[A-Z`]) \\(", "(")
          .replace("` . `", "`.`")
          .replaceAll("\\bDISTINCTROW\\b", "DISTINCT")
          .replaceAll("\\bSQL_TSI_", "");
    }
    List<Word> words = lexicon.words(digest);
    StringBuilder sql = new StringBuilder(digest);
    for (int at = words.size() - 3; at >= 0; at--) {
      Word type = words.get(at);
      if (type.is("DATE", "TIME", "TIMESTAMP", "TIMESTAMPTZ", "INTERVAL")
          && words.get(at + 1).is("$")) {
        Word number = words.get(at + 2);
        sql.replace(
            type.start(), number.end(), "CAST($" + number.key() + " AS " + type.key() + ")");
      }
    }
    return sql.toString();
  }

  private static String text(Map<String, String> row, String... names) {
    for (String name : names) {
      String value = row.get(name);
      if (value != null) {
        return value.strip();
      }
    }
    return "";
  }

  private static double number(Map<String, String> row, String... names) {
    String text = text(row, names);
    if (!text.matches("(\\d+(\\.\\d*)?([eE][-+]?\\d{1,2})?)?")) {
      throw new NumberFormatException();
    }
    return text.isEmpty() ? 0 : Double.parseDouble(text);
  }
}
