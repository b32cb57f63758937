-- Joins that MySQL and MariaDB get wrong in some plans: of a table whose missing row must give NULLs, or of a set.

-- setup
-- on: mysql mariadb
CREATE TABLE shelf (id INT PRIMARY KEY, aisle INT);
-- on: mysql mariadb
INSERT INTO shelf VALUES (1,1),(2,2),(3,3);
-- on: mysql mariadb
CREATE TABLE aisle (id INT PRIMARY KEY, width DECIMAL(4,1));
-- on: mysql mariadb
INSERT INTO aisle VALUES (1,NULL),(2,7);
-- on: mysql mariadb
CREATE VIEW placed AS SELECT s.aisle, a.width FROM shelf s LEFT JOIN (SELECT id, COALESCE(width, 0) AS width FROM aisle) a ON a.id = s.aisle;
-- on: mysql
CREATE TABLE dock (id INT PRIMARY KEY, gate INT NOT NULL);
-- on: mysql
INSERT INTO dock VALUES (4,1),(8,0),(7,3),(2,0);
-- on: mysql
CREATE TABLE crate (id INT PRIMARY KEY, dock INT NOT NULL, tier INT NOT NULL, KEY (dock), KEY (dock, tier));
-- on: mysql
INSERT INTO crate VALUES (133,2,0),(13,8,0),(138,2,0),(43,2,0),(81,7,1),(83,8,1),(154,7,1),(241,2,1),(98,8,1),(292,8,0),(144,2,2),(171,2,1),(186,7,1),(1,2,0),(11,2,1),(173,4,0),(217,2,0),(159,8,1),(33,2,1),(235,8,1),(69,2,0),(108,2,3),(115,7,1),(76,2,0);
-- on: mysql
CREATE TABLE claim (id INT PRIMARY KEY, crate INT, fee INT);
-- on: mysql
INSERT INTO claim VALUES (2,1,4),(3,1,2),(4,0,0),(11,0,4),(9,5,NULL);
-- on: mysql
ANALYZE TABLE dock, crate, claim;

-- case: default-of-a-missing-row-as-a-tested-key
-- about: MariaDB gets the original wrong
-- on: mysql
-- must: rewrite
SELECT a.width, COUNT(*) AS n FROM shelf s LEFT JOIN (SELECT id, COALESCE(width, 0) AS width FROM aisle) a ON a.id = s.aisle GROUP BY a.width HAVING EXISTS (SELECT 1 FROM aisle o WHERE a.width IS NULL);

-- case: default-of-a-missing-row-in-a-view
-- on: mysql
-- must: rewrite
SELECT g.n FROM (SELECT p.width, COUNT(*) AS n FROM placed p GROUP BY p.width) g WHERE (SELECT COUNT(*) FROM aisle o WHERE g.width IS NULL) > 0;

-- case: largest-default-of-a-missing-row
-- on: mysql mariadb
-- must: rewrite
SELECT s.id, MAX(p.width) AS widest, COUNT(DISTINCT q.id) AS n FROM shelf s LEFT JOIN placed p ON p.aisle = s.id LEFT JOIN shelf q ON q.aisle = s.id GROUP BY s.id;

-- case: largest-constant-of-a-copied-table
-- about: once stored, the constant has another type, so no form is left
-- on: mariadb
SELECT s.id, MAX(p.known) AS known, COUNT(DISTINCT q.id) AS n FROM shelf s LEFT JOIN (SELECT o.aisle, a.known FROM shelf o LEFT JOIN (SELECT id, 1 AS known FROM aisle) a ON a.id = o.aisle) p ON p.aisle = s.id LEFT JOIN shelf q ON q.aisle = s.id GROUP BY s.id;

-- case: found-row-read-by-a-subquery
-- on: mysql mariadb
-- must: rewrite
SELECT d.id FROM (SELECT s.id, (SELECT s.aisle FROM aisle a WHERE a.id = s.aisle) AS known FROM shelf s) d WHERE (SELECT o.id FROM shelf o WHERE o.aisle * 9223372036854 = d.known * 9223372036854) > 0;

-- case: two-sets-beside-two-tables
-- on: mysql
-- must: rewrite
-- ordered
SELECT DISTINCT c.id, c.dock, c.tier FROM crate c JOIN dock d ON d.id = c.dock JOIN dock o ON o.gate = d.gate WHERE c.id IN (SELECT l.crate FROM claim l) ORDER BY c.dock DESC, c.id, c.tier LIMIT 4;
