-- Differences that reach a caller under default settings (mode auto, fallback on). Run each case three times, and compare
-- Java classes, getString and the metadata too. The tables are large enough for `auto` to choose a rewrite.

-- setup
CREATE TABLE digit (n INT);
INSERT INTO digit VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9);
CREATE TABLE seq (n INT PRIMARY KEY);
INSERT INTO seq SELECT a.n + 10*b.n + 100*c.n + 1000*d.n + 1 FROM digit a, digit b, digit c, digit d WHERE d.n < 3;
CREATE TABLE cust (id INT PRIMARY KEY, region INT, tier CHAR(4), credit DECIMAL(10,2), stars SMALLINT, account INT);
INSERT INTO cust SELECT n, n % 7, CASE WHEN n % 2 = 0 THEN 'gold' ELSE 'std' END, n % 50 + 0.25, n % 9, n FROM seq WHERE n <= 500;
CREATE TABLE sale (id INT PRIMARY KEY, cust_id INT, qty INT, state CHAR(4), bytes BIGINT, cents INT);
INSERT INTO sale SELECT n, n % 451 + 1, n % 11 + 1, CASE WHEN n % 3 = 0 THEN 'open' ELSE 'ok' END, n, n FROM seq;
INSERT INTO sale VALUES (9001, 9999, 1, 'ok', 9000000000000000000, 1), (9002, 9999, 1, 'ok', 9000000000000000000, 1), (9003, 7, 5, 'ok', 1, 2000000000);
CREATE TABLE card (cust_id INT, pin INT);
INSERT INTO card SELECT n, n % 10 FROM seq;
INSERT INTO card VALUES (480, 3);
CREATE TABLE visit (id INT PRIMARY KEY, week INT, cust_id INT);
INSERT INTO visit SELECT n, n % 52 + 1, n % 451 + 1 FROM seq WHERE n <= 1000;
CREATE INDEX visit_week ON visit (week);
-- on: mysql mariadb
CREATE TABLE job (id INT PRIMARY KEY, cust_id INT, prio ENUM('low','mid','high'), mask BIT(8), num INT(6) ZEROFILL);
-- on: mysql mariadb
INSERT INTO job SELECT n, n % 451 + 1, n % 3 + 1, n % 200, n FROM seq WHERE n < 1500;
-- on: postgres h2 sqlite
ANALYZE;
-- on: mysql mariadb
ANALYZE TABLE cust, sale, card, visit, job;

-- case: long-becomes-integer
-- must: rewrite
-- about: p is a Long and BIGINT; got Integer and INT, so (Long) getObject throws ClassCastException
-- on: mysql
SELECT DISTINCT c.id, c.stars + 1 AS p, (SELECT COUNT(*) FROM sale s WHERE s.cust_id = c.id) AS n FROM cust c;

-- case: char-becomes-varchar
-- must: rewrite
-- about: the metadata calls t a CHAR; got VARCHAR
-- on: mariadb
SELECT DISTINCT c.id, COALESCE(c.tier, c.tier) AS t, (SELECT COUNT(*) FROM sale s WHERE s.cust_id = c.id) AS n FROM cust c;

-- case: varchar-becomes-char
-- about: the reverse: VARCHAR, got CHAR
-- on: mariadb
SELECT c.id, (SELECT MAX(s.state) FROM sale s WHERE s.cust_id = c.id) AS v FROM cust c ORDER BY v, c.id;

-- case: zero-gains-decimals
-- must: rewrite
-- about: r is 0; got 0.00, in getString and in BigDecimal.equals
-- on: mysql
SELECT DISTINCT c.id, CASE WHEN c.region > 3 THEN c.credit ELSE 0 END AS r, (SELECT COUNT(*) FROM sale s WHERE s.cust_id = c.id) AS n FROM cust c;

-- case: average-has-other-digits
-- about: the original rounds the average before it multiplies: 220894.7000, got 220894.7368
-- on: mariadb
SELECT v.week, AVG(v.cust_id) * 1000 AS v, (SELECT SUM(s.qty) FROM sale s WHERE s.cust_id = v.week) AS q FROM visit v GROUP BY v.week ORDER BY q, v.week;

-- case: sum-overflows-on-skipped-rows
-- must: rewrite
-- about: 3,000 rows; got them and then "integer overflow" from next(), too late for the fallback, in every run
-- on: sqlite
SELECT s.id, (SELECT SUM(p.bytes) FROM sale p WHERE p.id <= s.id) AS so_far FROM sale s WHERE s.bytes BETWEEN 2 AND 1000000 OR s.id = 1;

-- case: sum-overflows-in-a-second-branch
-- must: rewrite
-- about: 501 rows; got one row and then "integer overflow", from sales of no customer
-- on: sqlite
SELECT 0 AS id, 0 AS total UNION ALL SELECT c.id, (SELECT SUM(s.bytes) FROM sale s WHERE s.cust_id = c.id) FROM cust c;

-- case: overflow-is-added-to-a-stream
-- about: the fallback hides this, unless the result streams (MariaDB: defaultFetchSize=100 in the URL); then next() throws
-- on: mariadb mysql
SELECT s.id FROM sale s WHERE (SELECT MAX(c.stars) FROM cust c WHERE c.account = s.cust_id) >= 0 AND s.bytes * 2 > 0;

-- case: another-second-page
-- about: the page holds other customers than the original's. H2 picks among ties at random, so no two of its own pages fit
-- on: postgres mariadb mysql sqlite
-- ordered
-- ties
SELECT c.id FROM cust c WHERE (SELECT SUM(s.qty) FROM sale s WHERE s.cust_id = c.id) > 3 ORDER BY c.region LIMIT 20 OFFSET 20;

-- case: latest-weeks-become-earliest
-- must: rewrite
-- about: GROUP BY is written as DISTINCT, and H2 then reads the index upwards: weeks 1 to 4 count instead of 49 to 52
-- on: h2
SELECT c.id, (SELECT COUNT(*) FROM visit v WHERE v.cust_id = c.id AND v.week IN (SELECT week FROM visit GROUP BY week ORDER BY week DESC LIMIT 4)) AS recent FROM cust c;

-- case: enum-sorts-by-position
-- about: a subquery's ENUM sorts as text (high, low, mid); as a joined column it sorts by position (low, mid, high)
-- on: mysql
-- ordered
SELECT c.id, (SELECT j.prio FROM job j WHERE j.cust_id = c.id ORDER BY j.id DESC LIMIT 1) AS prio FROM cust c ORDER BY prio, c.id;

-- case: enum-compares-by-position
-- must: rewrite
-- about: a subquery's ENUM is a text, and no row passes; got 301 rows
-- on: mysql mariadb
SELECT c.id FROM cust c WHERE (SELECT j.prio FROM job j WHERE j.cust_id = c.id ORDER BY j.id DESC LIMIT 1) >= 2;

-- case: bit-has-other-bytes
-- about: the original sends the digits of the number, and the rewrite its bits
-- on: mariadb
SELECT c.id, (SELECT MAX(j.mask) FROM job j WHERE j.cust_id = c.id) AS mask FROM cust c;

-- case: zerofill-gains-zeros
-- about: 'J-1452'; got 'J-001452'
-- on: mariadb
SELECT c.id, CONCAT('J-', (SELECT j.num FROM job j WHERE j.cust_id = c.id ORDER BY j.id DESC LIMIT 1)) AS code FROM cust c;

-- case: zerofill-only-in-get-string
-- about: getObject agrees, and getString gives 001452 for 1452
-- on: mariadb
SELECT c.id, (SELECT MAX(j.num) FROM job j WHERE j.cust_id = c.id) AS num FROM cust c;

-- case: sum-overflows-where-it-is-needed
-- about: a sum that is kept from failing for other groups must still fail for its own
-- on: sqlite
-- must: rewrite
-- error
SELECT c.id, (SELECT SUM(s.bytes) FROM sale s WHERE s.cust_id = c.id + 9998) AS total FROM cust c;

-- case: sum-of-large-integers-stays-exact
-- about: the halves of 9000000000000000000 must add up to an integer again
-- on: sqlite
-- must: rewrite
SELECT s.id, (SELECT SUM(p.bytes - p.id) FROM sale p WHERE p.id = s.id + 1 OR p.id = 7) AS total FROM sale s WHERE s.id > 2990;
