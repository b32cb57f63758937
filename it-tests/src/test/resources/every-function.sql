-- The places that a rewrite can move a function to or from. fuzz.EveryFunction puts each function in turn around what stands
-- in braces, each column of the tables for $k, and one of the results for $v. Cases named aggregate-* get the aggregates instead.

-- setup
-- on: mysql mariadb
CREATE TABLE p (id INT PRIMARY KEY, n INT, whole INT, big BIGINT, exact DECIMAL(12,3), wide DOUBLE, narrow FLOAT, word VARCHAR(30), fixed CHAR(6), born DATE, moment DATETIME(3), clock TIME, flag BOOLEAN);
-- on: postgres h2 sqlite
CREATE TABLE p (id INT PRIMARY KEY, n INT, whole INT, big BIGINT, exact DECIMAL(12,3), wide DOUBLE PRECISION, narrow REAL, word VARCHAR(30), fixed CHAR(6), born DATE, moment TIMESTAMP(3), clock TIME, flag BOOLEAN);
INSERT INTO p VALUES
  (1, 1, 2147483647, 900000000000000001, 123456789.125, 1.5e20, 1234567.9, '2024-02-29 10:11:12.345', 'ab', '2024-02-29', '2024-02-29 23:59:59.999', '23:59:59', TRUE),
  (2, 1, -7, -3, -0.005, -0.123456789012, 0.1, 'xyz', '12.5', '1999-12-31', '1999-12-31 00:00:00', '00:00:01', FALSE),
  (3, 2, 3, 20240131, 2.5, 2.5, 2.5, '[1, {"a": 2.50}]', '7', '2001-01-01', '2010-06-15 09:30:00.5', '09:30:00', TRUE),
  (4, 3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (5, 9, 0, 0, 0, 1e-12, 3e18, '0012.75', 'q', '9999-12-31', '1970-01-02 00:00:00.001', '12:00:00', FALSE);
-- on: mariadb
UPDATE p SET clock = '-00:05:10' WHERE id = 2;
-- on: mysql mariadb
ALTER TABLE p ADD natural_number BIGINT UNSIGNED, ADD padded INT(5) ZEROFILL, ADD bits BIT(8), ADD era YEAR, ADD grade ENUM('3','1','b'), ADD bytes VARBINARY(8), ADD latin VARCHAR(8) CHARACTER SET latin1, ADD prose TEXT, ADD document JSON;
-- on: mysql mariadb
UPDATE p SET natural_number = IF(id = 1, 18000000000000000000, id), padded = id * 7, bits = id + 48, era = 1990 + id * 5, grade = 1 + id % 3, bytes = CONCAT(id, 'a'), latin = CONCAT('é', id), prose = word, document = ELT(id, '[1, 2.50]', '{"a": 1}', '7', NULL, '"x"') WHERE id <> 4;
-- on: postgres
ALTER TABLE p ADD instant TIMESTAMPTZ, ADD span INTERVAL, ADD bytes BYTEA, ADD document JSONB, ADD numbers INT[], ADD free NUMERIC;
-- on: postgres
UPDATE p SET instant = moment, span = id * INTERVAL '1 month 25 hours', bytes = CAST(word AS BYTEA), document = jsonb_build_array(id, exact), numbers = ARRAY[id, n], free = exact / 7 WHERE id <> 4;
CREATE TABLE c AS SELECT * FROM p;
CREATE TABLE indexed_copy AS SELECT * FROM p;

-- case: beside-a-sorted-subquery
-- ordered
SELECT {p.$k} AS v, (SELECT SUM(c.id) FROM c WHERE c.n = p.id) AS total FROM p ORDER BY total, p.id;

-- case: beside-a-subquery-of-its-own-table
SELECT p.id, {p.$k} AS v, (SELECT COUNT(*) FROM p o WHERE o.n = p.n) AS total FROM p;

-- case: sort-key
-- ordered
SELECT p.id, (SELECT SUM(c.id) FROM c WHERE c.n = p.id) AS total FROM p ORDER BY {p.$k}, total, p.id;

-- case: in-an-extreme
SELECT p.id, (SELECT MAX({c.$k}) FROM c WHERE c.id = p.id) AS v FROM p;

-- case: of-an-extreme
SELECT p.id, (SELECT {MAX(c.$k)} FROM c WHERE c.n = p.id) AS v FROM p;

-- case: of-the-last-row
SELECT p.id, (SELECT {c.$k} FROM c WHERE c.n = p.id ORDER BY c.id DESC LIMIT 1) AS v FROM p;

-- case: of-a-subquery
SELECT c.id, {(SELECT p.$k FROM p WHERE p.id = c.n)} AS v FROM c;

-- case: handed-on-from-a-subquery
SELECT c.id, {NULLIF((SELECT p.$k FROM p WHERE p.id = c.n), NULL)} AS v FROM c;

-- case: handed-on-from-an-extreme
SELECT p.id, {IF(p.id > 0, (SELECT MAX(c.$k) FROM c WHERE c.n = p.id), NULL)} AS v FROM p;

-- case: handed-on-from-an-average
SELECT p.id, {COALESCE((SELECT AVG(c.$k) FROM c WHERE c.n = p.id), 0)} AS v FROM p;

-- case: handed-on-by-a-case
SELECT p.id, {CASE WHEN p.id > 0 THEN (SELECT MAX(c.$k) FROM c WHERE c.n = p.id) END} AS v FROM p;

-- case: of-a-returned-average
SELECT p.id, {(SELECT AVG(c.$k) FROM c WHERE c.n = p.id)} AS v FROM p;

-- case: of-a-returned-sum-or-zero
SELECT p.id, {COALESCE((SELECT SUM(c.$k) FROM c WHERE c.n = p.id), 0)} AS v FROM p;

-- case: of-an-average-or-zero
SELECT p.id, (SELECT {COALESCE(AVG(c.$k), 0)} FROM c WHERE c.n = p.id) AS v FROM p;

-- case: of-a-joined-average
SELECT p.id, {COALESCE(g.mean, 0)} AS v FROM p LEFT JOIN (SELECT c.n, AVG(c.$k) AS mean FROM c GROUP BY c.n) g ON g.n = p.id WHERE p.id < 4;

-- case: key
SELECT p.id, (SELECT COUNT(*) FROM c WHERE {c.$k} = {p.$k}) AS v FROM p;

-- case: compared-with-an-extreme
SELECT p.id FROM p WHERE {p.$k} >= (SELECT MAX({c.$k}) FROM c WHERE c.n = p.n);

-- case: combined
SELECT (SELECT MAX({c.$k}) FROM c WHERE c.id = 1) AS a, (SELECT MIN({c.$k}) FROM c WHERE c.id = 3) AS b;

-- case: outer-value
SELECT d.id, (SELECT COUNT(*) FROM c WHERE {c.$k} <= d.v) AS v FROM (SELECT p.id, {p.$k} AS v FROM p) d;

-- case: running-total
SELECT p.id, (SELECT SUM(o.id) FROM p o WHERE {o.$k} <= {p.$k}) AS v FROM p;

-- case: other-than-the-outer-value
SELECT p.id FROM p WHERE NOT EXISTS (SELECT 1 FROM c WHERE c.n = p.n AND {c.$k} <> {p.$k});

-- case: in-an-or
SELECT p.id FROM p JOIN c ON c.n = p.id WHERE c.id = 3 OR {p.$k} > {c.$k};

-- case: filter-over-an-outer-join
SELECT p.id, c.id AS other FROM p LEFT JOIN c ON c.n = p.id WHERE {c.$k} <= {p.$k};

-- case: groups-over-a-join
SELECT {c.$k} AS v, COUNT(*) AS total, MAX(p.n) AS most FROM c JOIN p ON p.id = c.n GROUP BY 1;

-- case: of-an-average
SELECT p.id, (SELECT {AVG(c.$k)} FROM c WHERE c.n = p.id) AS v FROM p;

-- case: of-a-sum
SELECT p.id, {(SELECT SUM(c.$k) FROM c WHERE c.n = p.id)} AS v FROM p;

-- case: of-a-count
SELECT p.id, {(SELECT COUNT(c.$k) FROM c WHERE c.n = p.id)} AS v FROM p;

-- case: in-a-sum
SELECT p.id, (SELECT SUM({c.$k}) FROM c WHERE c.n = p.id) AS v FROM p;

-- case: equal-to-a-constant
SELECT i.id FROM indexed_copy i WHERE {i.$k} = $v;

-- case: above-a-constant
SELECT i.id FROM indexed_copy i WHERE {i.$k} >= $v;

-- case: below-a-constant-through-a-join
SELECT p.id, g.total FROM p JOIN (SELECT c.$k, COUNT(*) AS total FROM c GROUP BY c.$k) g ON g.$k = p.$k WHERE {p.$k} <= $v;

-- case: aggregate-by-key
SELECT p.id, (SELECT {c.$k} FROM c WHERE c.n = p.id) AS v FROM p;

-- case: aggregate-of-its-own-table
SELECT p.id, (SELECT {o.$k} FROM p o WHERE o.n = p.n) AS v FROM p;

-- case: aggregate-of-earlier-rows
SELECT p.id, (SELECT {o.$k} FROM p o WHERE o.id < p.id) AS v FROM p;

-- case: aggregate-combined
SELECT (SELECT {c.$k} FROM c WHERE c.n = 1) AS a, (SELECT {c.$k} FROM c WHERE c.n > 1) AS b, (SELECT {c.$k} FROM c WHERE c.n = 7) AS e;

-- case: aggregate-compared
SELECT p.id FROM p WHERE p.$k >= (SELECT {c.$k} FROM c WHERE c.n = p.n);

-- case: aggregate-in-a-text
SELECT p.id, CONCAT('', (SELECT {c.$k} FROM c WHERE c.n = p.id)) AS v FROM p;

-- case: aggregate-in-a-product
SELECT p.id, (SELECT {c.$k} FROM c WHERE c.n = p.id) * 1.5 AS v FROM p;

-- case: aggregate-sorted
-- ordered
SELECT p.id, (SELECT {c.$k} FROM c WHERE c.n = p.id) AS v FROM p ORDER BY 2, p.id LIMIT 4;

-- case: aggregate-over-a-fan-out
SELECT p.id, {c.$k} AS v, COUNT(DISTINCT o.id) AS total FROM p LEFT JOIN c ON c.n = p.id LEFT JOIN p o ON o.n = p.id GROUP BY p.id;

-- case: aggregate-of-a-union
SELECT u.n, {u.$k} AS v FROM (SELECT n, $k FROM p UNION ALL SELECT n, $k FROM c) u GROUP BY u.n;
