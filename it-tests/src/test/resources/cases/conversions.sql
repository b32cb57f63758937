-- Values that MySQL and MariaDB convert or store in one way or another, by where they stand.

-- setup
-- on: mysql mariadb
CREATE TABLE visit (id INT PRIMARY KEY, up INT, noted VARCHAR(30), born DATE, seen DATETIME(3), late TIME, fee DECIMAL(5,3), mass DOUBLE, ratio FLOAT);
-- on: mysql mariadb
INSERT INTO visit VALUES (1,1,'2024-02-29','2024-02-29','2024-02-29 23:59:59.999','23:59:59',2.500,1.5e20,1234567.9),(2,1,'none','1999-12-31','1999-12-31 00:00:00','-00:05:10',0.125,2.5,0.1),(3,2,'n/a','2001-01-01','2010-06-15 09:30:00.5','-00:07:00',1.100,2.5,2.5),(4,9,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
-- on: mysql mariadb
CREATE TABLE parcel (id INT PRIMARY KEY, up INT, size ENUM('3','1','2'), serial BIGINT UNSIGNED, town VARCHAR(8) CHARACTER SET latin1, seal LONGTEXT);
-- on: mysql mariadb
INSERT INTO parcel VALUES (1,1,'3',18000000000000000000,'Köln','0A'),(2,1,'1',4,'Zürich','07'),(3,2,'2',9,'Genève','FF');
-- on: mysql
CREATE TABLE label (id INT PRIMARY KEY, up INT, rank_no INT, town VARCHAR(8) COLLATE utf8mb4_bin);
-- on: mysql
INSERT INTO label VALUES (0,1,0,'b'),(4,NULL,1,NULL),(1,3,3,'it'),(3,2,3,'1'),(2,2,2,NULL),(5,2,4,'');
-- on: mysql mariadb
CREATE TABLE gauge (id INT PRIMARY KEY, kind INT, ticks INT, level DOUBLE);
-- on: mysql mariadb
INSERT INTO gauge VALUES (1,1,1,1.5),(2,1,1,1.5),(3,1,2,1);
-- on: mysql
CREATE TABLE letter (id INT, up BIGINT, word VARCHAR(8));
-- on: mysql
INSERT INTO letter VALUES (0,1,'b');
-- on: mariadb
CREATE TABLE no_keys (id INT PRIMARY KEY, code BINARY(2));
-- on: mariadb
CREATE TABLE no_locks (id INT, code BINARY(2));

-- case: bad-date-of-a-subquery
-- about: MariaDB gives a zero date here, and NULL in a join
-- on: mysql mariadb
-- must: pass
SELECT v.id, (SELECT MAX(DATE(o.noted)) FROM visit o WHERE o.up = v.id) AS last_noted FROM visit v;

-- case: bad-time-of-the-last-row
-- on: mysql mariadb
-- must: pass
SELECT v.id, (SELECT CONVERT(o.noted, TIME) FROM visit o WHERE o.up = v.id ORDER BY o.id DESC LIMIT 1) AS last_noted FROM visit v;

-- case: bad-date-as-an-outer-value
-- on: mysql mariadb
SELECT d.id, (SELECT COUNT(*) FROM visit o WHERE CAST(o.noted AS DATE) <= d.noted) AS n FROM (SELECT id, CAST(noted AS DATE) AS noted FROM visit) d;

-- case: bad-date-that-ties-a-subquery
-- about: it is NULL on MySQL, and must not be taken for a day of zeros
-- on: mysql mariadb
-- must: rewrite
SELECT v.id, (SELECT SUM(o.fee) FROM visit o WHERE o.up = v.id) AS fees FROM visit v WHERE NOT EXISTS (SELECT 1 FROM visit o WHERE o.up = v.up AND CAST(o.noted AS DATE) <> CAST(v.noted AS DATE));

-- case: moment-of-a-double-in-a-subquery
-- on: mariadb
SELECT v.id, (SELECT MAX(FROM_UNIXTIME(o.mass)) FROM visit o WHERE o.up = v.id) AS latest FROM visit v;

-- case: bad-date-that-stays-in-the-list
-- on: mysql mariadb
-- must: rewrite
SELECT v.id, DATE(v.noted) AS noted, (SELECT SUM(o.fee) FROM visit o WHERE o.up = v.id) AS fees FROM visit v;

-- case: date-of-a-moment-in-a-subquery
-- on: mysql mariadb
-- must: rewrite
SELECT v.id, (SELECT MAX(DATE(o.seen)) FROM visit o WHERE o.up = v.id) AS last_seen FROM visit v;

-- case: format-of-a-negative-time
-- about: a group would keep -07:0
-- on: mysql mariadb
SELECT v.id, (SELECT MAX(TIME_FORMAT(o.late, '%i:%s')) FROM visit o WHERE o.up = v.id) AS late FROM visit v;

-- case: format-of-a-negative-time-in-a-sorted-list
-- on: mysql mariadb
-- must: rewrite
-- ordered
SELECT TIME_FORMAT(v.late, '%i:%s') AS late, DATE_FORMAT(v.late, '%i') AS minutes, (SELECT SUM(o.fee) FROM visit o WHERE o.up = v.id) AS fees FROM visit v ORDER BY fees, v.id;

-- case: extreme-of-a-built-document
-- about: a group would give 2.5 for 2.500
-- on: mysql
SELECT v.id, (SELECT MAX(JSON_OBJECT('fee', o.fee)) FROM visit o WHERE o.up = v.id) AS dearest FROM visit v;

-- case: moment-of-a-subquery-as-an-integer
-- about: a column's is rounded as a moment, and a subquery's as a number
-- on: mysql
SELECT v.id, CAST((SELECT o.seen FROM visit o WHERE o.id = v.up) AS UNSIGNED) AS seen FROM visit v;

-- case: huge-double-of-a-subquery-as-an-integer
-- on: mysql
SELECT v.id, (SELECT CAST(MAX(o.mass) AS SIGNED) FROM visit o WHERE o.up = v.id) AS mass FROM visit v;

-- case: time-of-a-subquerys-date
-- on: mysql
SELECT v.id, TIME((SELECT o.born FROM visit o WHERE o.id = v.up)) AS born FROM visit v;

-- case: seconds-of-a-bad-latest-date
-- on: mysql
SELECT v.id, (SELECT UNIX_TIMESTAMP(MAX(o.noted)) FROM visit o WHERE o.up = v.id) AS noted FROM visit v;

-- case: largest-computed-float
-- on: mysql
SELECT v.id, (SELECT MAX(COALESCE(o.ratio, 2)) FROM visit o WHERE o.up = v.id) AS ratio FROM visit v;

-- case: shifted-text-in-a-sorted-list
-- about: it is a CHAR until it is stored
-- on: mysql mariadb
-- must: rewrite
-- except: mariadb: its plan decides whether the original stores it
-- ordered
SELECT v.noted + INTERVAL 1 DAY AS due, SUBSTR(v.noted, 0, 5) AS nothing, (SELECT SUM(o.fee) FROM visit o WHERE o.up = v.id) AS fees FROM visit v ORDER BY fees, v.id;

-- case: integers-of-a-time-and-a-decimal-beside-a-window
-- on: mysql
-- must: rewrite
SELECT v.id, v.late + 1 AS late, v.fee DIV 2 AS half, (SELECT COUNT(*) FROM visit o WHERE o.up = v.up) AS n FROM visit v;

-- case: average-as-an-interval
-- about: an AVG rounds 2.5 to 2 here, and a quotient to 3
-- on: mysql mariadb
SELECT v.id, (SELECT MIN(o.born) + INTERVAL AVG(o.id + 1) DAY FROM visit o WHERE o.up = v.id) AS due FROM visit v;

-- case: average-of-distinct-texts
-- about: two texts are the same number
-- on: mysql mariadb
SELECT v.id, (SELECT AVG(DISTINCT o.noted) FROM visit o WHERE o.id < v.id) AS mean FROM visit v;

-- case: bits-of-negative-times
-- on: mariadb
SELECT (SELECT BIT_OR(late) FROM visit WHERE up = 1) AS a, (SELECT BIT_OR(late) FROM visit WHERE up = 2) AS b;

-- case: sums-of-distinct-dates
-- on: mysql
SELECT (SELECT SUM(DISTINCT born) FROM visit WHERE up = 1) AS a, (SELECT SUM(DISTINCT born) FROM visit WHERE up = 2) AS b;

-- case: bad-date-of-a-computed-text
-- on: mysql mariadb
SELECT v.id, (SELECT MAX(DATE(JSON_UNQUOTE(JSON_QUOTE(o.noted)))) FROM visit o WHERE o.up = v.id) AS last_noted FROM visit v;

-- case: date-of-a-computed-moment
-- on: mysql mariadb
-- must: rewrite
SELECT v.id, (SELECT MAX(DATE(CONVERT_TZ(o.seen, '+00:00', '+02:00'))) FROM visit o WHERE o.up = v.id) AS last_seen FROM visit v;

-- case: moment-of-an-average-or-zero
-- on: mariadb
SELECT v.id, FROM_UNIXTIME(COALESCE((SELECT AVG(o.mass) FROM visit o WHERE o.up = v.id), 0)) AS moment FROM visit v;

-- case: time-added-to-an-average-or-zero
-- on: mariadb
SELECT v.id, (SELECT ADDTIME(COALESCE(AVG(o.mass), 0), 2) FROM visit o WHERE o.up = v.id) AS later FROM visit v;

-- case: huge-average-as-a-number-of-days
-- on: mysql
SELECT v.id, v.born + INTERVAL (SELECT AVG(o.mass) FROM visit o WHERE o.up = v.id) DAY AS due FROM visit v;

-- case: moment-of-the-last-second
-- on: mysql mariadb
-- must: rewrite
SELECT v.id, CONCAT('at ', FROM_UNIXTIME(COALESCE((SELECT MAX(o.id) FROM visit o WHERE o.up = v.id), 0))) AS moment FROM visit v;

-- case: number-of-the-last-name
-- about: the MAX gives its name, and a column would give its position
-- on: mysql mariadb
SELECT p.id, (SELECT MAX(o.size) + 1 FROM parcel o WHERE o.up = p.id) AS next_size FROM parcel p;

-- case: last-name-against-a-number
-- on: mysql mariadb
SELECT p.id FROM parcel p WHERE (SELECT MAX(o.size) > 2 FROM parcel o WHERE o.up = p.id);

-- case: number-of-a-name-that-an-if-hands-on
-- on: mysql mariadb
SELECT p.id, IF(p.id > 0, (SELECT o.size FROM parcel o WHERE o.id = p.up), NULL) / 3 AS third FROM parcel p;

-- case: average-of-names-that-a-nullif-hands-on
-- on: mysql mariadb
SELECT AVG(NULLIF((SELECT o.size FROM parcel o WHERE o.id = p.up), '9')) AS mean FROM parcel p;

-- case: last-name-as-a-text
-- on: mysql mariadb
-- must: rewrite
SELECT p.id, CONCAT('size ', COALESCE((SELECT MAX(o.size) FROM parcel o WHERE o.up = p.id), 'none')) AS size FROM parcel p;

-- case: root-of-a-huge-unsigned-number
-- on: mariadb
SELECT p.id, SQRT((SELECT o.serial FROM parcel o WHERE o.id = p.up)) AS root FROM parcel p;

-- case: huge-unsigned-number-that-is-compared
-- on: mariadb
-- must: rewrite
SELECT p.id FROM parcel p WHERE p.serial < (SELECT MAX(o.serial) FROM parcel o WHERE o.up = p.up);

-- case: last-of-recoded-texts
-- on: mysql mariadb
SELECT p.id, (SELECT MAX(CAST(o.town AS CHAR)) FROM parcel o WHERE o.up = p.id) AS town FROM parcel p;

-- case: bytes-of-a-long-text
-- on: mariadb
SELECT p.id, (SELECT HEX(MAX(UNHEX(o.seal))) FROM parcel o WHERE o.up = p.id) AS seal FROM parcel p;

-- case: truth-value-over-a-cte-that-is-cut-first
-- about: the outer block would take over the sort of the CTE's join, and store an INT
-- on: mysql
WITH w AS (SELECT p.up, 2 AS two FROM label p WHERE p.town >= '' ORDER BY p.town, p.id LIMIT 1 OFFSET 1) SELECT (a.up < (SELECT 3 FROM w b ORDER BY b.two, 1 LIMIT 1)) AS below FROM w a;

-- case: average-against-a-double
-- about: as a double, the average has more digits than any quotient of decimals
-- on: mysql mariadb
SELECT 'all' AS kind, SUM(id) AS n FROM gauge UNION ALL SELECT 'some', MIN(id) FROM gauge WHERE kind = 1 HAVING AVG(ticks) = AVG(level);

-- case: extreme-of-a-small-integer-beside-a-window
-- about: without the merged table between them, it is an INT
-- on: mysql
SELECT DISTINCT m.id, MIN(m.b) AS least FROM (SELECT w.a AS id, w.c AS b FROM (SELECT ASCII(word) % 3 AS c, MIN(up) OVER (PARTITION BY id) AS a FROM letter) w) m GROUP BY m.id;

-- case: distinct-computed-bytes-of-a-merged-table
-- about: it is stored as a VARBINARY, and as a BINARY without that table
-- on: mariadb
SELECT DISTINCT d.c FROM (SELECT CASE WHEN 5 <= 2 THEN l.code ELSE l.code END AS c FROM no_keys k JOIN no_locks l ON k.code = l.code) d;
