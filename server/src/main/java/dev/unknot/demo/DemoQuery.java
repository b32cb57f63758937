package dev.unknot.demo;

import java.util.List;

/**
 * A statement on the shop or on the TPC-H schema, as an application would write it.
 *
 * @param rewrite the kind of rewrite that it calls for
 */
public record DemoQuery(String name, String rewrite, String about, String sql) {
  /** The demo's queries. None has a floating-point result. */
  public static List<DemoQuery> all() {
    return List.of(
        new DemoQuery(
            "search-two-tables",
            "OR to UNION",
            "One search box over two tables. Each column has an index, and the OR can use neither.",
            """
            SELECT o.id, o.reference, o.total, c.email
            FROM shop.orders o JOIN shop.customers c ON c.id = o.customer_id
            WHERE c.email = 'user321@example.com' OR o.reference = 'R1001234'"""),
        new DemoQuery(
            "page-with-counts",
            "page first",
            "Every order is joined and grouped, for a page of 25.",
            """
            SELECT o.id, o.reference, COUNT(i.id) line_count, SUM(i.qty) units
            FROM shop.orders o LEFT JOIN shop.order_items i ON i.order_id = o.id
            GROUP BY o.id, o.reference
            ORDER BY o.id DESC LIMIT 25"""),
        new DemoQuery(
            "combine-dashboard",
            "combine subqueries",
            "Five headline figures, each from its own pass over the same join.",
            """
            SELECT
              (SELECT COUNT(*) FROM orders JOIN lineitem ON l_orderkey = o_orderkey
                WHERE o_orderpriority = '1-URGENT') n,
              (SELECT SUM(l_extendedprice) FROM orders JOIN lineitem ON l_orderkey = o_orderkey
                WHERE o_orderpriority = '1-URGENT') revenue,
              (SELECT MAX(l_quantity) FROM orders JOIN lineitem ON l_orderkey = o_orderkey
                WHERE o_orderpriority = '1-URGENT') largest,
              (SELECT MIN(l_shipdate) FROM orders JOIN lineitem ON l_orderkey = o_orderkey
                WHERE o_orderpriority = '1-URGENT') earliest,
              (SELECT COUNT(*) FROM orders JOIN lineitem ON l_orderkey = o_orderkey
                WHERE o_orderpriority = '1-URGENT' AND l_returnflag = 'R') returned"""),
        new DemoQuery(
            "nested-count",
            "decorrelate",
            "Customers with more than five large orders: a subquery per row, two levels deep.",
            """
            SELECT c_custkey, c_name
            FROM customer
            WHERE c_mktsegment = 'AUTOMOBILE'
              AND (SELECT COUNT(*) FROM orders
                   WHERE o_custkey = c_custkey
                     AND (SELECT SUM(l_extendedprice) FROM lineitem
                          WHERE l_orderkey = o_orderkey) > 200000) > 5"""),
        new DemoQuery(
            "per-row-figures",
            "decorrelate",
            "Three figures for each customer, each from its own scan of the orders.",
            """
            SELECT c_custkey,
              (SELECT COUNT(*) FROM orders WHERE o_custkey = c_custkey) n,
              (SELECT SUM(o_totalprice) FROM orders WHERE o_custkey = c_custkey) total,
              (SELECT MAX(o_orderdate) FROM orders WHERE o_custkey = c_custkey) latest
            FROM customer
            WHERE c_nationkey < 5"""),
        new DemoQuery(
            "list-into-window",
            "push filters down",
            "The two latest orders of a few customers, found by ranking everybody's orders.",
            """
            SELECT c_custkey, o_orderkey
            FROM customer
            LEFT JOIN (SELECT o_custkey, o_orderkey, ROW_NUMBER() OVER (
                         PARTITION BY o_custkey ORDER BY o_orderdate DESC, o_orderkey) r
                       FROM orders) o ON o_custkey = c_custkey AND r <= 2
            WHERE c_custkey IN (3, 7, 100, 2000, 4001)"""));
  }
}
