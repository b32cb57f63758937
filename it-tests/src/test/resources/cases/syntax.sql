-- Each statement is taken apart and written back, so a wrong tree gives other rows.

-- setup
CREATE TABLE n (id INT PRIMARY KEY, a INT, b INT, t VARCHAR(10), d DATE);
INSERT INTO n VALUES (1,7,2,'ab','2024-01-31'),(2,-3,5,'a%','2024-02-29'),(3,0,NULL,NULL,NULL),(4,12,4,'Cd','2023-12-01');
CREATE TABLE m (id INT, k INT);
INSERT INTO m VALUES (1,1),(1,2),(2,5),(5,NULL);

-- case: arithmetic-and-signs
-- about: parentheses, signs and left association
-- must: rewrite
SELECT a - (b - 1) AS x, a - b - 1 AS y, -a * -2 AS z, - (a + 1) AS w, a % (b * 2) * 2 AS v, 2 - -3 AS u, (SELECT COUNT(*) FROM m WHERE m.id = n.id) AS c FROM n;

-- case: not-between-and-or
-- about: NOT binds more loosely than comparisons, and BETWEEN takes its own AND
-- must: rewrite
SELECT id FROM n WHERE NOT a = 7 AND b BETWEEN 1 AND 4 OR NOT (a > 0 OR b IS NULL) AND t NOT LIKE 'a!%' ESCAPE '!' OR EXISTS (SELECT 1 FROM m WHERE m.k = n.b AND m.id = 2);

-- case: named-windows-and-frames
-- about: a window inherits its partition, and keeps its frame
-- must: rewrite
SELECT id, SUM(a) OVER (w ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) AS s, COUNT(*) OVER w AS c, (SELECT SUM(k) FROM m WHERE m.id = n.id) AS k FROM n WINDOW w AS (PARTITION BY a % 2);

-- case: set-operations-and-their-order
-- about: INTERSECT binds more tightly everywhere but on SQLite
-- must: rewrite
SELECT id FROM n WHERE EXISTS (SELECT 1 FROM m WHERE m.id = n.id) UNION SELECT b FROM n INTERSECT SELECT k FROM m EXCEPT SELECT 2;

-- case: grouping-by-a-key-shows-its-row
-- about: columns that depend on a grouped primary key need no aggregate
-- on: postgres mysql
-- must: rewrite
SELECT n.id, n.t, COUNT(m.k) AS c, (SELECT SUM(x.k) FROM m x WHERE x.id = n.b) AS s FROM n LEFT JOIN m ON m.id = n.id GROUP BY n.id;

-- case: grouping-by-expression-alias-and-position
-- about: three ways to name a key
-- must: rewrite
SELECT a % 2 AS parity, COUNT(*) AS c FROM n WHERE EXISTS (SELECT 1 FROM m WHERE m.id <= n.id) GROUP BY a % 2 HAVING COUNT(*) > 0 ORDER BY parity DESC, 2;

-- case: grouping-sets
-- about: the total rows and GROUPING stay
-- on: postgres
-- must: rewrite
SELECT a, b, GROUPING(a, b) AS g, COUNT(*) AS c FROM n WHERE NOT EXISTS (SELECT 1 FROM m WHERE m.k = n.a) GROUP BY GROUPING SETS ((a, b), ROLLUP (b), ());

-- case: postgres-operators
-- about: other operators bind more tightly than comparisons, and more loosely than plus
-- on: postgres
-- must: rewrite
SELECT t || a + 1 AS x, -2 ^ 2 AS p, t ~ 'a' AND a = ANY (ARRAY[7, 12]) AS y, (ARRAY[a, b])[2] AS z, d + INTERVAL '1 day' AS e, SUBSTRING(t FROM 2 FOR 1) AS s,
       EXTRACT(YEAR FROM d) AS yr, (SELECT COUNT(*) FROM m WHERE m.id = n.id) AS c FROM n;

-- case: mysql-operators
-- about: || is OR, XOR lies between OR and AND, and ^ binds more tightly than times
-- on: mariadb mysql
-- must: rewrite
SELECT a > 0 || b > 4 AND a = 0 AS x, a > 0 XOR b > 2 AND a > 7 AS y, 2 * id ^ 3 AS z, a DIV 2 * 2 AS v, !a = 0 AS w, id | 1 & 2 AS u, d + INTERVAL id + 1 DAY AS e,
       (SELECT COUNT(*) FROM m WHERE m.id = n.id) AS c FROM n;

-- case: sqlite-operators
-- about: || binds more tightly than times, and a comma joins from left to right
-- on: sqlite
-- must: rewrite
SELECT n.id || 1 * 2 AS x, a IS b AS y, a << 1 + 1 AS z, t GLOB 'a*' AS g, (SELECT COUNT(*) FROM m WHERE m.id = n.id) AS c FROM m p, n RIGHT JOIN m q ON q.id = n.id AND p.k = q.k;

-- case: values-and-column-lists
-- about: a column list names the columns of VALUES
-- skip: spark: it fails to plan a subquery above the UNION ALL that stands for VALUES
-- on: h2 postgres
-- must: rewrite
SELECT v.x, v.y, (SELECT SUM(k) FROM m WHERE m.id = v.x) AS s FROM (VALUES (1, 'one'), (2, 'two'), (3, 'three')) AS v (x, y);

-- case: recursive-cte-outside
-- about: the recursion is kept as it is, and its reader is rewritten
-- on: postgres mariadb mysql
-- must: rewrite
WITH RECURSIVE r (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 5) SELECT i, (SELECT COUNT(*) FROM m WHERE m.id = r.i) AS c FROM r;

-- case: order-of-a-derived-table-is-relied-on
-- about: a join above the sorted table would shuffle its rows, so the rewrite sorts them again
-- skip: spark: it loses the ORDER BY below the LIMIT
-- must: rewrite
-- ordered
SELECT p.id, (SELECT COUNT(*) FROM m WHERE m.id = p.id) AS c FROM (SELECT id FROM n ORDER BY a DESC LIMIT 3) p;

-- case: optimizer-hint
-- about: a hint speaks of the statement as written
-- must: pass
SELECT /*+ NO_INDEX(n) */ id, (SELECT COUNT(*) FROM m WHERE m.id = n.id) AS c FROM n;

-- case: integer-subquery-beside-a-window
-- about: MySQL returns the INT as a BIGINT, because the window makes it pass through a temporary table
SELECT id, COUNT(*) OVER () AS c, (SELECT MAX(k) FROM m WHERE m.id = n.id) AS k FROM n;

-- case: limit-above-a-union
-- about: H2 moves a join's condition below a limit that stands on the union itself
SELECT n.id, u.x, (SELECT COUNT(*) FROM m WHERE m.id = n.id) AS c FROM n
LEFT JOIN (SELECT x FROM (SELECT id AS x FROM n UNION ALL SELECT k FROM m WHERE k > 1) v ORDER BY x LIMIT 2) u ON u.x = n.id;

-- case: groups-come-sorted-without-order-by
-- about: these databases sort by the keys of GROUP BY, so LIMIT takes the first groups
-- on: h2 mariadb sqlite
-- must: rewrite
-- ordered
SELECT a, COUNT(*) AS c FROM n GROUP BY a HAVING (SELECT COUNT(*) FROM m WHERE m.k < n.a) <> 1 LIMIT 3;

-- case: limit-under-in-keeps-its-wrapper
-- about: MySQL and MariaDB accept a LIMIT under IN only within a derived table
-- must: rewrite
SELECT id, (SELECT COUNT(*) FROM m WHERE m.id = n.id) AS c FROM n WHERE id IN (SELECT id FROM (SELECT id FROM n ORDER BY a DESC LIMIT 2) top2);

-- case: full-join-stays-first-in-the-list
-- about: on SQLite, a table that a comma puts before a full join is NULL-extended with its left side
-- on: postgres sqlite
-- must: rewrite
SELECT n.id, (SELECT SUM(y.k) FROM m y WHERE y.id = x.c) AS s FROM (SELECT 4 AS c FROM m WHERE k > 99) x FULL JOIN n ON n.b = x.c WHERE EXISTS (SELECT 1 FROM m z WHERE z.id <= n.id);

-- case: bound-text-against-an-expression
-- about: on SQLite a bound text equals a numeric column, and does not equal the same number as an expression
-- on: sqlite
-- params: text:2
SELECT c.b FROM (SELECT 2.0 AS b FROM n) c JOIN (SELECT b, COUNT(*) AS rows_of FROM n GROUP BY b) g ON g.b = c.b WHERE c.b NOT IN (?);

-- case: affinity-of-a-union
-- about: merging a branch's derived table changes the affinity of the union's column
-- on: sqlite
-- must: pass
SELECT n.id, (SELECT COUNT(*) FROM m WHERE m.id = n.id) AS c FROM n LEFT JOIN (SELECT x FROM (SELECT id + 1 AS x FROM n) d UNION ALL SELECT k FROM m) u ON u.x = n.t;

-- case: constant-in-a-grouping-set
-- about: it is NULL in the rows of the other set
-- on: postgres
SELECT 'all' AS label, a, COUNT(*) AS c FROM n WHERE NOT EXISTS (SELECT 1 FROM m WHERE m.k = n.a) GROUP BY GROUPING SETS (1, 2);

-- case: constant-in-a-rollup
-- on: mysql mariadb
SELECT 'all' AS label, a, COUNT(*) AS c FROM n WHERE NOT EXISTS (SELECT 1 FROM m WHERE m.k = n.a) GROUP BY 1, 2 WITH ROLLUP;

-- case: star-over-using-in-parentheses
-- about: SQLite lists the merged column of such a join first
-- on: sqlite postgres
SELECT * FROM m, (n JOIN (SELECT DISTINCT b FROM n) o USING (b)) WHERE (SELECT COUNT(*) FROM m x WHERE x.k = m.k) > 0;

-- case: one-key-twice-in-a-rollup
-- on: mysql mariadb
SELECT a, b, a AS c, COUNT(*) AS k FROM n WHERE (SELECT COUNT(*) FROM m WHERE m.k = n.a) < 9 GROUP BY a, b, c WITH ROLLUP;

-- case: order-after-a-limit-in-parentheses
-- about: H2 and PostgreSQL sort by the outer keys before they cut
-- on: h2 postgres
(SELECT a, (SELECT COUNT(*) FROM m WHERE m.k = n.a) AS c FROM n WHERE a IS NOT NULL LIMIT 1) ORDER BY a DESC;

-- case: order-after-a-sorted-limit-in-parentheses
-- on: h2 mysql mariadb
-- must: rewrite
-- except: h2: the outer order replaces the inner
(SELECT a, (SELECT COUNT(*) FROM m WHERE m.k = n.a) AS c FROM n WHERE a IS NOT NULL ORDER BY a LIMIT 1) ORDER BY a DESC;

-- case: partition-added-to-a-named-window
-- on: h2
SELECT a, COUNT(*) OVER (w PARTITION BY a) AS k, (SELECT COUNT(*) FROM m WHERE m.k = n.a) AS c FROM n WINDOW w AS ();

-- case: interval-as-a-function
-- on: mysql mariadb
SELECT INTERVAL(a, 1, 2) AS band, (SELECT COUNT(*) FROM m WHERE m.k = n.a) AS c FROM n;

-- case: union-of-unnamed-columns
-- must: rewrite
-- on: h2
(SELECT 1 FROM n WHERE a NOT IN (SELECT k FROM m) LIMIT 0) UNION ALL SELECT (SELECT COUNT(*) FROM m WHERE m.k = n.a) FROM n;

-- case: full-as-an-alias
-- about: this is an inner join, which no filter may turn into a left join
-- on: mysql mariadb
SELECT a, k FROM n FULL JOIN m ON k = a WHERE a > 0 AND (SELECT COUNT(*) FROM m x WHERE x.k = a) < 9;

-- case: cte-that-hides-what-another-reads
-- on: sqlite postgres mysql
WITH early AS (SELECT k FROM m) SELECT d.k, (SELECT COUNT(*) FROM n WHERE n.a = d.k) AS c FROM (WITH m AS (SELECT 77 AS k) SELECT k FROM early) d;

-- case: plain-cte-beside-a-recursive-one
-- must: rewrite
WITH RECURSIVE peak (v) AS (SELECT MAX(a) FROM n), steps (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM steps WHERE i < 3) SELECT t.v, u.v AS w, s.i, (SELECT COUNT(*) FROM m WHERE m.k = t.v) AS c FROM peak t, peak u, steps s;

-- case: aggregate-of-a-constant-and-the-outer-row
-- about: with the constant written in its place, the aggregate would be the outer query's
-- on: postgres sqlite
-- must: rewrite
SELECT (SELECT SUM(d.one + n.a) FROM (SELECT 1 AS one) d) AS s, (SELECT COUNT(*) FROM m WHERE m.k = n.a) AS c FROM n;

-- case: any-of-an-array-subquery
-- on: postgres
-- must: rewrite
SELECT a, (SELECT COUNT(*) FROM m WHERE m.k = n.a) AS c FROM n WHERE a = ANY (ARRAY(SELECT k FROM m));

-- case: one-key-under-two-names-in-a-rollup
-- on: postgres
SELECT a AS kept, a AS rolled FROM n WHERE (SELECT COUNT(*) FROM m WHERE m.k = n.a) < 9 GROUP BY kept, ROLLUP (rolled);

-- case: whole-row-of-a-renamed-table
-- on: postgres
SELECT ROW_TO_JSON(r)::text AS j, (SELECT COUNT(*) FROM n WHERE n.a = r.other) AS c FROM m r (other);

-- case: distinct-on-beside-a-set-function
-- on: postgres
SELECT DISTINCT ON (a) a, GENERATE_SERIES(1, 2) AS g FROM n WHERE (SELECT COUNT(*) FROM m WHERE m.k = n.a) < 9 ORDER BY a;

-- case: cte-within-a-recursive-step
-- on: postgres
WITH RECURSIVE steps (i) AS (SELECT 1 UNION ALL (WITH last AS (SELECT i FROM steps) SELECT p.i + q.i FROM last p, last q WHERE p.i < 3)) SELECT i, (SELECT COUNT(*) FROM m WHERE m.k = steps.i) AS c FROM steps;

-- case: reserved-word-as-a-label
-- on: mysql mariadb
-- must: rewrite
SELECT d.rank, d.key, d.offset, (SELECT COUNT(*) FROM m WHERE m.k = d.key) AS c FROM (SELECT a AS `key`, b AS `rank`, a AS `offset` FROM n) d;
