package dev.unknot.it.bench;

import dev.unknot.sample.SampleTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Spark's tables, over Parquet files that outlast the server. */
final class ParquetTables {
  private ParquetTables() {}

  /** Declares a table, and writes its files unless an earlier run did so to the end. */
  static void provide(Connection spark, String dataSet, SampleTable table) throws SQLException {
    Path folder =
        Path.of(System.getProperty("java.io.tmpdir"), dataSet + ".parquet", table.name())
            .toAbsolutePath();
    try (Statement statement = spark.createStatement()) {
      if (!Files.exists(folder.resolve("_SUCCESS"))) {
        write(statement, table, folder);
      }
      statement.execute("DROP TABLE IF EXISTS " + table.name());
      statement.execute(declaration(table) + " LOCATION '" + folder + "'");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String declaration(SampleTable table) {
    return "CREATE TABLE " + table.name() + " " + columns(table) + " USING parquet";
  }

  private static void write(Statement spark, SampleTable table, Path folder)
      throws IOException, SQLException {
    Path text = Files.createTempFile("unknot-" + table.name(), ".tsv");
    try {
      try (Writer out = Files.newBufferedWriter(text)) {
        for (List<Object> row : table.rows()) {
          for (int i = 0; i < row.size(); i++) {
            out.append(i == 0 ? "" : "\t").append(Objects.toString(row.get(i), ""));
          }
          out.append('\n');
        }
      }
      spark.execute(
          ("CREATE OR REPLACE TEMPORARY VIEW generated %s USING csv"
                  + " OPTIONS (path '%s', sep '\\t', quote '', mode 'FAILFAST')")
              .formatted(columns(table), text));
      spark.execute(
          "INSERT OVERWRITE DIRECTORY '" + folder + "' USING parquet SELECT * FROM generated");
      spark.execute("DROP VIEW generated");
    } finally {
      Files.delete(text);
    }
  }

  private static String columns(SampleTable table) {
    return table.columns().stream()
        .map(column -> column.name() + " " + column.type().replaceAll("(VAR)?CHAR.*", "STRING"))
        .collect(Collectors.joining(", ", "(", ")"));
  }
}
