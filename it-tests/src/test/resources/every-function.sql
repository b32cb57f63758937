-- The places that a rewrite can move a function to or from. fuzz.EveryFunction puts each function in turn around what stands
-- in braces, and each column of the tables for $k.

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
-- on: mysql mariadb
UPDATE p SET clock = '-00:05:10' WHERE id = 2;
CREATE TABLE c AS SELECT * FROM p;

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
