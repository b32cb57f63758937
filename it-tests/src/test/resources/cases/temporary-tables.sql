-- MySQL and MariaDB change the type of a computed value when their plan stores the select list.

-- setup
CREATE TABLE shop (id INT PRIMARY KEY, area INT, stars SMALLINT, tier CHAR(4), credit DECIMAL(8,2));
INSERT INTO shop VALUES (1,1,3,'gold',1.50),(2,1,4,'std',2.25),(3,2,5,'std',NULL),(4,NULL,1,NULL,0.75);
CREATE TABLE area (id INT PRIMARY KEY, name VARCHAR(8));
INSERT INTO area VALUES (1,'north'),(2,'south');
CREATE TABLE sale (id INT PRIMARY KEY, shop INT, qty INT, state CHAR(4));
INSERT INTO sale VALUES (1,1,5,'open'),(2,1,7,'ok'),(3,2,1,'ok'),(4,NULL,2,'open');
-- on: mysql mariadb
CREATE TABLE seal (id INT PRIMARY KEY, shop INT, mark BINARY(2));
-- on: mysql mariadb
INSERT INTO seal VALUES (1,1,'ab'),(2,2,'cd');
-- on: mysql mariadb
CREATE TABLE lamp (area BIGINT, shop INT, lit TINYINT(1), KEY (area));
-- on: mysql mariadb
INSERT INTO lamp VALUES (1,NULL,127);
-- on: mysql
CREATE TABLE scan (shop INT, head TINYBLOB);
-- on: mariadb
CREATE TABLE memo (shop BIGINT, body TINYTEXT);
-- on: mariadb
INSERT INTO memo VALUES (1,'a');

-- case: sorted-table-is-not-stored
-- about: the new join must not bring a temporary table that the original has not
-- on: mysql mariadb
-- must: rewrite
-- ordered
SELECT s.id, s.stars + 1 AS p, COALESCE(s.tier, s.tier) AS t, CASE WHEN s.area > 1 THEN s.credit ELSE 0 END AS c,
  (SELECT MAX(x.qty) FROM sale x WHERE x.shop = s.id) AS most FROM shop s ORDER BY s.stars DESC, s.id;

-- case: outer-join-by-key-is-not-stored
-- about: the same where every other table is outer joined by its key
-- on: mysql mariadb
-- must: rewrite
-- except: mysql: it may hash so small a table, and then stores the rows to sort them
-- ordered
SELECT s.id, a.name, s.stars + 1 AS p, (SELECT MAX(x.state) FROM sale x WHERE x.shop = s.id) AS state
FROM shop s LEFT JOIN area a ON a.id = s.area ORDER BY s.stars DESC, s.id;

-- case: groups-without-an-index-are-stored
-- about: the groups move into a derived table, and the list must still be stored
-- on: mysql mariadb
-- must: rewrite
SELECT s.area, s.area > 1 AS far, COUNT(*) AS n, (SELECT MAX(x.qty) FROM sale x WHERE x.shop = s.area) AS most
FROM shop s GROUP BY s.area;

-- case: join-order-decides
-- about: whether p is an INT or a BIGINT depends on which table the database reads first
-- on: mysql
-- must: pass
-- ordered
SELECT s.id, s.stars + 1 AS p, (SELECT COUNT(*) FROM sale x WHERE x.shop = s.id) AS n
FROM shop s JOIN area a ON a.id = s.area ORDER BY s.stars, s.id;

-- case: join-order-decides-nothing
-- about: a count, a sum and an INT plus one are the same, stored or not
-- on: mysql mariadb
-- must: rewrite
-- ordered
SELECT s.id, s.area + 1 AS p, UPPER(a.name) AS name, (SELECT COUNT(*) FROM sale x WHERE x.shop = s.id) AS n,
  (SELECT SUM(x.qty) FROM sale x WHERE x.shop = s.id) AS total
FROM shop s JOIN area a ON a.id = s.area ORDER BY s.stars, s.id;

-- case: extreme-of-a-merged-table
-- about: MAX of a derived table's column is stored as a BIGINT, and MAX of a table's column as an INT
-- on: mysql
-- must: rewrite
SELECT MAX(d.qty) AS most FROM (SELECT shop, qty FROM sale) d GROUP BY d.shop
HAVING (SELECT COUNT(*) FROM shop s WHERE s.area = d.shop) > 0;

-- case: impossible-where-stores-nothing
-- about: the original makes no table, so its columns keep the types that they are described with
-- on: mysql
SELECT s.area, s.area > 1 AS far, (SELECT MAX(x.qty) FROM sale x WHERE x.shop = s.area) AS most
FROM shop s WHERE 1 = 0 GROUP BY s.area;

-- case: marker-beside-a-decimal
-- about: whatever is bound, the value is stored as it is
-- on: mysql mariadb
-- must: rewrite
-- ordered
-- params: decimal:0.5
-- then: int:3
SELECT s.id, COALESCE((SELECT SUM(x.qty) FROM sale x WHERE x.shop = s.id), ?) AS sold FROM shop s ORDER BY sold, s.id;

-- case: stored-binary-has-another-name
-- about: BINARY and VARBINARY are one JDBC type to MariaDB's driver, so only the name shows the table
-- on: mysql mariadb
-- must: rewrite
SELECT (SELECT m.mark FROM seal m WHERE m.shop = s.area ORDER BY m.id LIMIT 1) AS mark FROM shop s GROUP BY s.area;

-- case: computed-extreme-of-a-sorting-subquery
-- about: as a subquery's value it is stored as an INT, and as a derived table's as a BIGINT
-- on: mysql mariadb
-- ordered
SELECT s.id, (SELECT MAX(COALESCE(x.stars, 2)) FROM shop x WHERE x.area = s.id) AS best FROM shop s ORDER BY best, s.id;

-- case: extreme-of-a-flag
-- about: it is read as a Boolean, and a function of it as an Integer
-- on: mysql mariadb
SELECT MIN(l.lit) AS all_lit FROM shop s JOIN lamp l ON l.area = s.area GROUP BY s.area;

-- case: sorting-subquery-that-turns-out-constant
-- about: a constant is not stored, and so stays a BIGINT
-- on: mysql mariadb
SELECT EXISTS (SELECT COUNT(*) FROM sale x WHERE x.shop = s.id) AS counted FROM shop s ORDER BY 1;

-- case: extreme-of-a-computed-integer-in-two-steps
-- about: between the steps it would be stored as a BIGINT
-- on: mysql mariadb
SELECT MIN(COALESCE(s.area, 1)) AS lowest, COUNT(DISTINCT s.area) AS n FROM shop s LEFT JOIN sale x ON s.area = x.qty GROUP BY s.id, x.qty ORDER BY 2, 1;

-- case: two-counts-that-become-one-beside-an-average
-- about: both columns must stay when the average is split
SELECT AVG(s.stars) AS mean, COUNT(DISTINCT s.id) AS n FROM shop s GROUP BY s.area HAVING COUNT(*) <= (SELECT COUNT(*) FROM area);

-- case: extreme-of-a-column-in-two-steps
-- on: mysql mariadb
SELECT MIN(s.area) AS lowest, MAX(s.stars) AS best, COUNT(DISTINCT s.area) AS n FROM shop s LEFT JOIN sale x ON s.area = x.qty GROUP BY s.id, x.qty ORDER BY 3, 1;

-- case: test-of-a-count-for-null
-- about: MySQL sees that COALESCE(n, 0) is never NULL, and does not store a constant
-- on: mysql mariadb
SELECT DISTINCT (SELECT COUNT(DISTINCT x.state) FROM sale x WHERE x.shop = s.id) IS NULL AS missing FROM shop s;

-- case: extreme-of-a-flag-beside-a-subquery
-- on: mysql mariadb
SELECT MAX(l.lit) AS any_lit, SUM((SELECT x.lit FROM lamp x WHERE x.area = l.shop ORDER BY x.shop, 1 LIMIT 1)) AS n FROM lamp l GROUP BY l.area;

-- case: extreme-of-a-text-keeps-its-name
-- about: through a derived table, MariaDB would name the TINYTEXT a TEXT
-- on: mariadb
SELECT MIN(n.body) AS least FROM memo n GROUP BY n.shop HAVING EXISTS (SELECT 1 FROM sale s WHERE n.shop <= 1);

-- case: small-key-of-a-rollup
-- about: MySQL gives an INT if it sorts the joined rows, and a SMALLINT if it sorts the first table
-- on: mysql
SELECT s.stars, SUM(g.qty) AS qty FROM shop s JOIN (SELECT shop, state, SUM(qty) AS qty FROM sale GROUP BY shop, state) g ON g.shop = s.id GROUP BY s.stars WITH ROLLUP;

-- case: int-key-of-a-rollup
-- about: a Long or an Integer
-- on: mysql
SELECT s.area, SUM(g.qty) AS qty FROM shop s JOIN (SELECT shop, state, SUM(qty) AS qty FROM sale GROUP BY shop, state) g ON g.shop = s.id GROUP BY s.area WITH ROLLUP;

-- case: char-key-of-a-rollup
-- about: a VARCHAR or a CHAR
-- on: mysql
SELECT s.tier, SUM(g.qty) AS qty FROM shop s JOIN (SELECT shop, state, SUM(qty) AS qty FROM sale GROUP BY shop, state) g ON g.shop = s.id GROUP BY s.tier WITH ROLLUP;

-- case: text-key-of-a-rollup
-- on: mysql
-- must: rewrite
SELECT a.name, COUNT(*) AS n FROM area a WHERE (SELECT COUNT(*) FROM shop s WHERE s.area = a.id) > 1 GROUP BY a.name WITH ROLLUP;

-- case: distinct-extreme-of-a-flag
-- about: through a union it would be a number
-- on: mariadb
SELECT DISTINCT MIN(l.lit) AS all_lit FROM shop s JOIN lamp l ON s.stars = 2 OR l.area = s.area GROUP BY s.area;

-- case: stored-blob-beside-a-marker
-- about: it is described as a TINYBLOB, and stored as a VARBINARY of the same size
-- on: mysql
-- must: rewrite
-- params: int:5
SELECT COALESCE(c.head, X'61') AS head, (SELECT SUM(x.qty) FROM sale x WHERE x.shop = c.shop AND x.qty > ?) AS qty FROM scan c ORDER BY 2, 1;

-- case: extreme-of-rows-that-were-stored
-- about: MySQL stores the rows of a join to sort them, and MAX then keeps the INT of its operand
-- on: mysql
-- ordered
SELECT COUNT(DISTINCT s.stars) AS n, MAX(s.area) AS area FROM (SELECT area, stars FROM shop) s
WHERE NOT EXISTS (SELECT 1 FROM sale x WHERE (x.qty > s.area) IS NOT TRUE) GROUP BY s.area ORDER BY 2, 1;

-- case: stored-unless-known-to-be-empty
-- about: with the second value, the total rules out every row while the original is planned
-- on: mysql
-- must: rewrite
-- ordered
-- params: int:15
-- then: int:16
SELECT s.id, (SELECT o.id FROM sale o WHERE o.qty = s.stars ORDER BY o.id LIMIT 1) AS first_sale FROM (SELECT SUM(qty) AS total FROM sale) t JOIN shop s ON s.stars < t.total WHERE t.total IN (?) AND (t.total <> 2 OR s.area = 1) ORDER BY first_sale, s.id;
