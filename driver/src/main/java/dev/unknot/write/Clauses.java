package dev.unknot.write;

import dev.unknot.dialect.Capabilities.Feature;
import dev.unknot.dialect.Capabilities.Paging;
import dev.unknot.dialect.Dialect;
import dev.unknot.plan.Call;
import dev.unknot.plan.Expr;
import dev.unknot.plan.Lists;
import dev.unknot.plan.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Puts the clauses of a finished block together. */
final class Clauses {
  /** As a LIMIT, more rows than any result has. */
  private static final String ALL_ROWS = "9223372036854775807";

  private Clauses() {}

  /** The names are the aliases of the output columns; an empty one gives no alias. */
  static String select(Block block, List<String> names, Dialect dialect) {
    List<Sql> values =
        Lists.map(block.output, column -> Objects.requireNonNull(block.values.get(column)));
    StringBuilder sql = new StringBuilder(block.compound);
    if (block.compound.isEmpty()) {
      sql.append(block.distinct ? "SELECT DISTINCT " : "SELECT ");
      if (!block.distinctOn.isEmpty()) {
        sql.append("DISTINCT ON (").append(String.join(", ", block.distinctOn)).append(") ");
      }
      sql.append(values.isEmpty() ? "1 AS one" : selectList(values, names));
      append(sql, " FROM ", Lists.map(block.from, Block.Source::text), ", ");
      if (block.from.isEmpty()
          && dialect.has(Feature.DUAL)
          && !(block.where.isEmpty() && block.groupBy.isEmpty())) {
        sql.append(" FROM DUAL");
      }
      append(sql, " WHERE ", block.where, " AND ");
      sql.append(block.groupBy);
      append(sql, " HAVING ", block.having, " AND ");
      append(sql, " WINDOW ", block.windows, ", ");
    }
    append(sql, " ORDER BY ", Lists.map(block.orderBy, key -> sortKey(key, values, block)), ", ");
    return sql.append(cut(block.cut, dialect)).toString();
  }

  private static String selectList(List<Sql> values, List<String> names) {
    List<String> entries = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      String text = values.get(i).text();
      String name = names.get(i);
      boolean named =
          name.isEmpty()
              || (values.get(i).source() == Sql.Source.COLUMN && text.endsWith("." + name));
      entries.add(named ? text : text + " AS " + name);
    }
    return String.join(", ", entries);
  }

  /** By position where it can be, so that nothing is computed twice or has its markers copied. */
  private static String sortKey(Block.SortKey key, List<Sql> values, Block block) {
    int position = values.indexOf(key.value());
    // Above DISTINCT, Spark no longer knows a column by its table.
    boolean column =
        key.value().source() == Sql.Source.COLUMN && block.compound.isEmpty() && !block.distinct;
    boolean byPosition = position >= 0 && !column;
    return (byPosition ? Integer.toString(position + 1) : key.value().text()) + key.direction();
  }

  private static String cut(Order.Cut cut, Dialect dialect) {
    Expr limit = cut.limit();
    Expr offset = cut.offset();
    String skipped = offset == null ? "" : " OFFSET " + count(offset);
    if (dialect.has(Paging.FETCH_CLAUSE) || cut.withTies()) {
      String fetch =
          limit == null
              ? ""
              : " FETCH FIRST " + count(limit) + " ROWS " + (cut.withTies() ? "WITH TIES" : "ONLY");
      return (offset == null ? "" : skipped + " ROWS") + fetch;
    } else if (limit != null) {
      return " LIMIT " + count(limit) + skipped;
    }
    return offset == null || dialect.has(Paging.BARE_OFFSET)
        ? skipped
        : " LIMIT " + ALL_ROWS + skipped;
  }

  private static String count(Expr count) {
    if (!(count instanceof Call call)) {
      return ExpressionWriter.leaf(count);
    }
    StringBuilder text = new StringBuilder("(").append(call.op().pieces().get(0));
    for (int i = 0; i < call.operands().size(); i++) {
      text.append(count(call.operand(i))).append(call.op().pieces().get(i + 1));
    }
    return text.append(')').toString();
  }

  private static void append(
      StringBuilder sql, String keyword, List<String> parts, String separator) {
    if (!parts.isEmpty()) {
      sql.append(keyword).append(String.join(separator, parts));
    }
  }
}
