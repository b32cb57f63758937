-- setup
CREATE TABLE item (id INT PRIMARY KEY, a INT, b INT, c INT);
-- on: mysql
INSERT INTO item WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n WHERE x < 300) SELECT x, x % 10, x % 7, x % 9 FROM n;
CREATE TABLE link (id INT, a INT, item INT);
INSERT INTO link SELECT id % 10, id % 4, id FROM item;
-- on: mysql
ANALYZE TABLE item, link;
CREATE TABLE lone (id INT, a INT);
INSERT INTO lone VALUES (NULL, NULL);
CREATE TABLE sole (a INT, c INT);
INSERT INTO sole VALUES (0, 5);

-- case: intersect-in-lateral-ends-the-server
-- about: MySQL 8.0 would die on a rewrite that joins a derived INTERSECT by a range
-- on: mysql
SELECT l.id, x.c FROM link l CROSS JOIN LATERAL (SELECT i.c FROM item i WHERE i.a = l.id INTERSECT SELECT m.id FROM link m WHERE m.a = l.a) x CROSS JOIN item j WHERE j.id = l.item AND j.b >= x.c;

-- case: all-of-no-groups
-- about: MySQL 8.0 would take 2 as not above all of no rows, once HAVING stands in the subquery itself
-- on: mysql
SELECT CASE WHEN 2 >= ALL (SELECT g.a FROM (SELECT a, SUM(a) AS b FROM lone GROUP BY id, a) g WHERE g.b > 1) THEN 1 ELSE 0 END AS above, (SELECT COUNT(*) FROM link l WHERE l.a = o.a) AS n FROM lone o;

-- case: markers-around-a-derived-table
-- about: H2 2.1 would fail on the second marker, once its branch has a derived table
-- on: h2
-- params: int:4 | int:1
SELECT COUNT(id) AS n FROM lone WHERE 3 <> ? UNION ALL SELECT SUM((SELECT COUNT(DISTINCT i.id) FROM lone i WHERE i.a >= ?)) FROM lone o;

-- case: filter-beside-a-lookup
-- about: as IN, MySQL 8.0 and 8.4 would find the row by its first column and test nothing else
-- on: mysql
-- must: rewrite
SELECT o.a FROM sole o WHERE NOT EXISTS (SELECT 1 FROM (SELECT a, COUNT(*) OVER (PARTITION BY c) AS n FROM sole) w WHERE w.a = o.a AND w.a = o.c AND w.n <= 0);
