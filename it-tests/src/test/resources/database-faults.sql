-- Statements that a database gets wrong by itself, so that its driver is no oracle for them.
-- The second statement of each case means the same as the first, and gets the right answer.
-- Seen on H2 2.5.252, MariaDB 10.11.19, MySQL 9.6.0 and Spark 4.1.2. No test runs these, since a later version may mend them.

-- setup
CREATE TABLE t (id INT PRIMARY KEY, a INT, b INT);
INSERT INTO t VALUES (1,1,NULL),(2,1,2),(3,2,2),(4,3,1),(5,NULL,7);
CREATE VIEW counted AS SELECT o.id, (SELECT COUNT(*) FROM t i WHERE i.a = o.a) AS n FROM t o;

-- case: outer-column-in-aggregate-above-groups
-- about: above GROUP BY, an outer column within a subquery's aggregate is not read from the group
-- on: h2
SELECT o.a, (SELECT SUM(i.id + o.a) FROM t i) FROM t o GROUP BY o.a;
SELECT o.a, (SELECT SUM(i.id + o.a) FROM t i) FROM (SELECT DISTINCT a FROM t) o;

-- case: outer-column-in-on-above-groups
-- about: the same happens to an outer column in a subquery's ON
-- on: h2
SELECT o.a, (SELECT COUNT(y.id) FROM t x LEFT JOIN t y ON y.id = o.a) FROM t o GROUP BY o.a;
SELECT o.a, (SELECT COUNT(y.id) FROM t x LEFT JOIN t y ON y.id = o.a) FROM (SELECT DISTINCT a FROM t) o;

-- case: row-not-in-with-null
-- about: a row with a NULL is taken as unknown, though its other field differs from every member's
-- on: h2
SELECT o.id FROM t o WHERE (o.id + 10, o.b) NOT IN (SELECT i.id, i.b FROM t i);
SELECT o.id FROM t o WHERE NOT EXISTS (SELECT 1 FROM t i WHERE (i.id = o.id + 10 AND i.b = o.b) IS NOT FALSE);

-- case: window-under-in
-- about: a window function in the select list of a correlated IN, ANY or ALL subquery gives the wrong truth value
-- on: mariadb
SELECT o.id, o.id IN (SELECT RANK() OVER (ORDER BY i.id) FROM t i WHERE i.id < o.id + 9) FROM t o;
SELECT o.id, o.id IN (SELECT r FROM (SELECT RANK() OVER (ORDER BY i.id) AS r FROM t i) w) FROM t o;

-- case: subquery-cache-above-groups
-- about: the subquery cache gives a group another group's result if the key comes through a derived table
-- on: mariadb
SELECT SUM(o.k) FROM (SELECT id AS k FROM t) o GROUP BY o.k HAVING (SELECT COUNT(*) FROM t i WHERE i.a = o.k) = 0;
SELECT SUM(o.id) FROM t o GROUP BY o.id HAVING (SELECT COUNT(*) FROM t i WHERE i.a = o.id) = 0;

-- case: except-under-in
-- about: IN over EXCEPT gives the wrong truth value when a NULL is involved
-- on: mysql
SELECT o.id, o.a IN (SELECT x.a FROM t x EXCEPT SELECT y.id FROM t y WHERE y.id > 1) FROM t o;
SELECT o.id, o.a IN (SELECT a FROM (SELECT x.a FROM t x EXCEPT SELECT y.id FROM t y WHERE y.id > 1) d) FROM t o;

-- case: outer-column-through-left-join-lateral
-- about: an outer column that a LATERAL table passes on is not NULL where the table has no row
-- on: mysql
SELECT o.id FROM t o LEFT JOIN LATERAL (SELECT o.b AS k FROM t i WHERE i.a > o.id) l ON TRUE WHERE l.k <> 3;
SELECT o.id FROM t o JOIN t i ON i.a > o.id WHERE o.b <> 3;

-- case: null-aggregate-in-subquery
-- about: an aggregate that is NULL is taken as not IN a correlated subquery that has rows, where it is unknown
-- on: mariadb
SELECT SUM(NULLIF(o.id, o.id)) IN (SELECT 4 FROM t i WHERE o.id <> -1) FROM t o GROUP BY o.id;
SELECT s IN (SELECT 4 FROM t i) FROM (SELECT SUM(NULLIF(id, id)) AS s FROM t GROUP BY id) o;

-- case: outer-key-in-nested-having
-- about: an outer group's key is reported as not grouped by within a subquery's HAVING
-- on: h2
SELECT (SELECT COUNT(*) FROM t i HAVING (SELECT COUNT(*) FROM t j WHERE j.a = o.a) >= 1) FROM t o GROUP BY o.a;
SELECT (SELECT COUNT(*) FROM t i HAVING (SELECT COUNT(*) FROM t j WHERE j.a = o.a) >= 1) FROM (SELECT DISTINCT a FROM t) o;

-- case: null-under-except
-- about: where the first branch is NOT NULL, a NULL in the second is taken for the value before it
-- on: mysql
SELECT id, id FROM t WHERE id = 1 EXCEPT SELECT id, b FROM t WHERE id = 1;
SELECT id, CASE WHEN TRUE THEN id END FROM t WHERE id = 1 EXCEPT SELECT id, b FROM t WHERE id = 1;

-- case: label-repeated-by-order-by
-- about: two entries for one subquery of a derived table both get the second one's label
-- on: mysql
SELECT d.n AS r1, d.n AS r2, (SELECT SUM(id) FROM t) r3, CASE WHEN d.n IS NULL THEN 0 ELSE d.b END r4 FROM (SELECT (SELECT COUNT(a) FROM t) AS n, b FROM t) d ORDER BY r1, r3, r4, r2;
SELECT d.n AS r1, d.n AS r2, (SELECT SUM(id) FROM t) r3, CASE WHEN d.n IS NULL THEN 0 ELSE d.b END r4 FROM (SELECT (SELECT COUNT(a) FROM t) AS n, b FROM t LIMIT 9) d ORDER BY r1, r3, r4, r2;

-- case: aggregated-date-under-in
-- about: a date that is NULL is taken as no member, where it makes the result unknown
-- on: mariadb
SELECT o.id FROM t o WHERE DATE '2024-01-01' + INTERVAL o.id DAY NOT IN (SELECT CASE WHEN COUNT(DISTINCT i.b) > 9 THEN DATE '2024-01-31' END FROM t i WHERE i.id = o.id GROUP BY i.id);
SELECT o.id FROM t o WHERE DATE '2024-01-01' + INTERVAL o.id DAY NOT IN (SELECT CAST(NULL AS DATE) FROM t i WHERE i.id = o.id);

-- case: groups-of-a-shared-cte
-- about: once one reader has an index on a CTE, another groups its rows as if they were sorted
-- on: mysql
WITH w AS (SELECT id % 2 AS c, RANK() OVER (ORDER BY id) AS r FROM t) SELECT o.c FROM w o LEFT JOIN (SELECT d.a FROM t d, w WHERE w.c = d.a GROUP BY d.a) h ON h.a = o.c LEFT JOIN (SELECT c, MIN(r) AS m FROM w GROUP BY c) g ON g.c = o.c;
WITH w AS (SELECT id % 2 AS c, RANK() OVER (ORDER BY id) AS r FROM t) SELECT o.c FROM w o;

-- case: equal-to-all-of-nothing
-- about: an indexed column is looked up among the subquery's rows, though it equals all of none
-- on: h2
SELECT id FROM t WHERE id = ALL (SELECT a FROM t WHERE a > 9);
SELECT id FROM t WHERE id + 0 = ALL (SELECT a FROM t WHERE a > 9);

-- case: except-in-shared-cte
-- about: a second reader of a CTE with EXCEPT can find no rows
-- on: mysql
WITH w AS (SELECT 5 AS a FROM t EXCEPT SELECT 2 FROM t) SELECT EXISTS (SELECT 1 FROM w WHERE w.a <> o.b) FROM t o WHERE o.id = 2 AND (SELECT COUNT(DISTINCT a) FROM w) >= 1;
WITH w AS (SELECT 5 AS a FROM t EXCEPT SELECT 2 FROM t) SELECT EXISTS (SELECT 1 FROM w WHERE w.a <> o.b) FROM t o WHERE o.id = 2;

-- case: distinct-aggregate-in-a-branch
-- about: over no rows, a DISTINCT aggregate that the run before skipped gives that run's value
-- on: mysql
SELECT (SELECT CASE WHEN COUNT(*) >= 1 THEN 0 ELSE COUNT(DISTINCT i.a) END FROM t i WHERE i.a = o.a) FROM t o;
SELECT (SELECT CASE WHEN COUNT(*) >= 1 THEN 0 ELSE COUNT(i.a) END FROM t i WHERE i.a = o.a) FROM t o;

-- case: sorted-constant-above-lateral
-- about: a subquery that sorts a lateral join with LIMIT gives NULL for its constant
-- on: mysql
SELECT (SELECT 3 FROM t o CROSS JOIN LATERAL (SELECT 4 AS c FROM t i WHERE i.b = o.a ORDER BY i.id LIMIT 2) l ORDER BY o.a, 1 LIMIT 1) FROM t;
SELECT (SELECT MAX(3) FROM t o CROSS JOIN LATERAL (SELECT 4 AS c FROM t i WHERE i.b = o.a ORDER BY i.id LIMIT 2) l) FROM t;

-- case: sort-by-a-joined-column-of-a-sorted-cte
-- about: the CTE's own order is taken for the one that is asked for
-- on: mysql
WITH w AS (SELECT g.a, g.a AS c FROM (SELECT a, AVG(b) AS m FROM t WHERE a < 3 GROUP BY a) g ORDER BY g.m + g.a DESC, 1, 2 LIMIT 4) SELECT 4 AS k, x.c FROM w x JOIN w y ON y.a = x.c WHERE x.c = y.c ORDER BY k, 2 LIMIT 1;
WITH w AS (SELECT g.a, g.a AS c FROM (SELECT a, AVG(b) AS m FROM t WHERE a < 3 GROUP BY a) g ORDER BY g.m + g.a DESC, 1, 2 LIMIT 4) SELECT 4 AS k, MIN(x.c) FROM w x JOIN w y ON y.a = x.c WHERE x.c = y.c;

-- case: intersect-of-a-constant-with-null
-- about: a row of NULLs from a CTE is taken to match the first branch's row
-- on: mysql
WITH w AS (SELECT b AS a, id AS b FROM t WHERE id < 2) SELECT SUM(s.b) FROM (SELECT 3 AS k, b FROM w INTERSECT SELECT a, SUM(a) FROM w GROUP BY a) s;
WITH w AS (SELECT b AS a, id AS b FROM t WHERE id < 2) SELECT SUM(b) FROM w WHERE a = 3 AND a = b;

-- case: number-in-two-spellings
-- about: a derived table's row comes once for each text that equals its number
-- on: h2
SELECT g.a FROM (SELECT a, MAX(id) AS m FROM t GROUP BY a, b) g WHERE g.a IN (SELECT CASE WHEN id = 1 THEN '03' ELSE '3' END FROM t);
SELECT g.a FROM (SELECT a, MAX(id) AS m FROM t GROUP BY a, b) g WHERE g.a + 0 IN (SELECT CASE WHEN id = 1 THEN '03' ELSE '3' END FROM t);

-- case: limit-under-a-key-that-is-cast
-- about: the subquery's LIMIT applies to all outer rows together
-- on: spark
SELECT o.id, (SELECT i.id FROM t i WHERE CAST(i.a AS BIGINT) = CAST(o.a AS BIGINT) ORDER BY i.id LIMIT 1) FROM t o;
SELECT o.id, (SELECT i.id FROM t i WHERE i.a = o.a ORDER BY i.id LIMIT 1) FROM t o;

-- case: outer-column-in-a-full-join
-- about: rows without a partner are lost if ON refers to the outer query
-- on: spark
SELECT o.id, (SELECT COUNT(y.id) FROM t x FULL JOIN t y ON x.a = y.b AND o.id > x.a) FROM t o;
SELECT o.id, (SELECT COUNT(y.id) FROM t x FULL JOIN t y ON x.a = y.b AND 1 > x.a) FROM t o WHERE o.id = 1;

-- case: subquery-above-a-sorted-limit
-- about: the derived table's ORDER BY is dropped, so its LIMIT takes other rows
-- on: spark
SELECT o.k, (SELECT COUNT(*) FROM t i WHERE i.a = o.k) FROM (SELECT id AS k FROM t ORDER BY id DESC LIMIT 2) o;
SELECT o.id, (SELECT COUNT(*) FROM t i WHERE i.a = o.id) FROM t o ORDER BY id DESC LIMIT 2;

-- case: null-safe-beside-plain-equality
-- about: of both tests on the same columns of a union, only the null-safe one is made
-- on: mysql
SELECT COUNT(*) FROM (SELECT 9.0 AS c FROM t UNION ALL SELECT b * 1.0 FROM t) u, (SELECT b * 1.0 AS d FROM t LIMIT 9) v WHERE v.d <=> u.c AND v.d = u.c;
SELECT COUNT(*) FROM (SELECT 9.0 AS c FROM t UNION ALL SELECT b * 1.0 FROM t) u, (SELECT b * 1.0 AS d FROM t LIMIT 9) v WHERE v.d = u.c;

-- case: window-over-a-derived-table-under-in
-- about: no row is found if the window's argument is the column that IN tests
-- on: mariadb
SELECT MIN(d.a) OVER (PARTITION BY d.a) FROM (SELECT a FROM t) d WHERE d.a IN (SELECT b FROM t);
SELECT MIN(a) OVER (PARTITION BY a) FROM t WHERE a IN (SELECT b FROM t);

-- case: aggregate-left-of-in
-- about: above GROUP BY, an aggregate can be taken for no member
-- on: mariadb
SELECT COUNT(*) IN (SELECT g.n FROM (SELECT COUNT(*) AS n FROM t GROUP BY a) g) FROM t GROUP BY a;
SELECT o.n IN (SELECT g.n FROM (SELECT COUNT(*) AS n FROM t GROUP BY a) g) FROM (SELECT COUNT(*) AS n FROM t GROUP BY a) o;

-- case: nullif-of-a-count
-- about: in HAVING, the count is taken for 0
-- on: mariadb
SELECT a FROM t GROUP BY a HAVING NULLIF(COUNT(*), 5) = 1;
SELECT a FROM t GROUP BY a HAVING NULLIF(COUNT(id), 5) = 1;

-- case: distinct-of-a-computed-aggregate
-- about: beside GROUP BY, all values are taken for equal
-- on: mariadb
SELECT DISTINCT COUNT(*) + 3 FROM t GROUP BY a;
SELECT DISTINCT n FROM (SELECT COUNT(*) + 3 AS n FROM t GROUP BY a) g;

-- case: exists-in-having-on-a-derived-key
-- about: the subquery does not see the group's key if that comes through a derived table
-- on: mariadb
SELECT 1 FROM t o, (SELECT * FROM t) d GROUP BY d.id, o.id HAVING EXISTS (SELECT * FROM t i WHERE i.b = d.id);
SELECT 1 FROM t o, t d WHERE EXISTS (SELECT * FROM t i WHERE i.b = d.id) GROUP BY d.id, o.id;

-- case: outer-join-by-a-fraction
-- about: the constant is rounded to look up an integer, and not tested again
-- on: mysql
SELECT g.a FROM t o LEFT JOIN (SELECT a, COUNT(*) AS n FROM t GROUP BY a) g ON g.a = 1.5;
SELECT g.a FROM t o LEFT JOIN (SELECT a, COUNT(*) AS n FROM t GROUP BY a) g ON g.a + 0 = 1.5;

-- case: distinct-count-of-no-rows
-- about: behind COALESCE, it keeps the count of the outer row before
-- on: mariadb
SELECT (SELECT COALESCE(MAX(i.a), COUNT(DISTINCT i.a)) FROM t i WHERE i.id <= o.k) FROM (SELECT 2 AS k UNION ALL SELECT NULL) o;
SELECT (SELECT COALESCE(MAX(i.a), COUNT(i.a)) FROM t i WHERE i.id <= o.k) FROM (SELECT 2 AS k UNION ALL SELECT NULL) o;

-- case: any-of-a-null-as-a-sort-key
-- about: the result is FALSE where it is unknown
-- on: mariadb
SELECT 3 <= ANY (SELECT i.b FROM t i WHERE i.id < o.id) AS r, CASE WHEN 1 = 1 THEN 1 END FROM t p CROSS JOIN t o ORDER BY r, 2 LIMIT 1;
SELECT 3 <= ANY (SELECT i.b FROM t i WHERE i.id < o.id) AS r, 1 FROM t o ORDER BY r LIMIT 1;

-- case: groups-of-a-shared-cte
-- about: one reader's GROUP BY leaves duplicates, if another reader groups the CTE under NOT IN
-- on: mysql
WITH w AS (SELECT (SELECT SUM(i.b) FROM t i WHERE i.a = o.k) AS c, o.k FROM (SELECT id % 2 + 2 AS k FROM t) o) SELECT (SELECT SUM(g.k) FROM (SELECT k FROM w GROUP BY k) g), (2, 0) NOT IN (SELECT k, k FROM w GROUP BY k) FROM t WHERE id = 1;
SELECT SUM(DISTINCT id % 2 + 2), TRUE FROM t;

-- case: right-join-on-an-outer-column
-- about: in a subquery, a false ON that reads only the outer query is ignored
-- on: mariadb
SELECT (SELECT MIN(x.id) FROM t x RIGHT JOIN t y ON o.a >= 3) FROM t o WHERE o.a = 2;
SELECT (SELECT MIN(x.id) FROM t x RIGHT JOIN t y ON 2 >= 3) FROM t o WHERE o.a = 2;

-- case: alias-of-a-grouped-subquery-in-a-view
-- about: where groups are sorted, the column is labelled by its name in the view and not by its alias
-- on: mariadb
SELECT v.n AS wanted, GROUP_CONCAT(v.id) FROM counted v GROUP BY v.n;
SELECT v.n + 0 AS wanted, GROUP_CONCAT(v.id) FROM counted v GROUP BY v.n;
