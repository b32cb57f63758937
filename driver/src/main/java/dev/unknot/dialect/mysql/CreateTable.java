package dev.unknot.dialect.mysql;

import dev.unknot.dialect.Row;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The text of MySQL's SHOW CREATE TABLE, which is always current. Its other SHOW statements give a
 * table as the transaction's snapshot has it.
 */
final class CreateTable {
  private final String text;

  CreateTable(String create) {
    this.text = plain(create);
  }

  /** Whether the rows of SHOW FULL COLUMNS, and the unique keys of SHOW INDEX, are still true. */
  boolean agreesWith(List<Row> columns, Collection<List<Row>> indexes) {
    List<String> lines = text.lines().skip(1).map(String::strip).toList();
    if (lines.size() <= columns.size()) {
      return false;
    }
    for (int i = 0; i < columns.size(); i++) {
      if (!defines(lines.get(i), columns.get(i))) {
        return false;
      }
    }
    return lines
            .get(columns.size())
            .matches("(\\)|(primary |unique |fulltext |spatial )?key |constraint ).*")
        && indexes.stream().allMatch(parts -> parts.get(0).isTrue(1) || hasKey(lines, parts));
  }

  private boolean defines(String line, Row column) {
    String start = plain(column.text(0) + " " + column.text(1));
    String collation = column.lowerCase(2);
    return (line.startsWith(start + " ") || line.startsWith(start + ",") || line.equals(start))
        && line.contains(" unsigned") == start.contains(" unsigned")
        && (column.isTrue(3) || line.contains(" not null"))
        && line.contains("invisible */") == column.lowerCase(6).contains("invisible")
        && (collation.isEmpty()
            || (line.contains(" collate ")
                ? line.contains(" collate " + collation)
                : !text.contains(" collate=") || text.contains(" collate=" + collation)));
  }

  private static boolean hasKey(List<String> lines, List<Row> parts) {
    // A key on a prefix or an expression is not trusted anyway.
    if (parts.stream().anyMatch(part -> part.isNull(4) || !part.isNull(7))) {
      return true;
    }
    String key =
        plain(parts.stream().map(part -> part.text(4)).collect(Collectors.joining(",", "(", ")")));
    return lines.stream()
        .filter(line -> line.startsWith("primary key ") || line.startsWith("unique key "))
        .anyMatch(line -> line.replace(" desc,", ",").replace(" desc)", ")").contains(key));
  }

  /** Which quotes a name has depends on the session. */
  private static String plain(String sql) {
    return sql.replaceAll("[`\"]", "").toLowerCase(Locale.ROOT);
  }
}
