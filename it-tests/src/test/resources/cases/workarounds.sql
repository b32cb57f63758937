-- setup
CREATE TABLE lot (id INT NOT NULL UNIQUE, size INT, grade INT, made DATE);
INSERT INTO lot VALUES (0,3,2,'2024-02-01'),(2,3,2,'2024-02-01');
CREATE TABLE test (id INT, run INT, grade INT, made DATE);
INSERT INTO test VALUES (3,2,4,'2023-12-31'),(2,1,2,'2024-01-31'),(0,NULL,1,'2024-01-31'),(4,2,2,'2024-01-31');
CREATE TABLE flaw (id INT, size INT, grade INT);
CREATE TABLE blank (id INT, size INT, grade INT);
INSERT INTO blank VALUES (1,NULL,NULL);
-- on: h2
CREATE TABLE plate AS SELECT 4 AS id, CAST('Ab' AS CHAR(3)) AS word;
-- on: h2
CREATE TABLE sign AS SELECT CAST('Ab' AS VARCHAR_IGNORECASE(8)) AS word;
-- on: mysql
CREATE TABLE term (id INT, code VARCHAR(8) NOT NULL, word VARCHAR(8), KEY (word));
-- on: mysql
INSERT INTO term VALUES (6,'3','ab'),(5,'01','a ');
-- on: mysql
CREATE TABLE token (word VARCHAR(8) COLLATE utf8mb4_bin);
-- on: mysql
INSERT INTO token VALUES ('a');
CREATE TABLE part (id INT PRIMARY KEY, a INT, c INT);
INSERT INTO part VALUES (1,2,4);
CREATE TABLE bin (id INT NOT NULL UNIQUE, a INT, b INT);
INSERT INTO bin VALUES (2,2,1),(5,2,2);
CREATE TABLE slot (id INT, a INT, b INT);
INSERT INTO slot VALUES (4,2,2),(6,1,2);
-- on: mariadb mysql
CREATE TABLE lamp (id INT PRIMARY KEY, room INT, lit TINYINT(1), KEY (room));
-- on: mariadb mysql
INSERT INTO lamp VALUES (1,1,1),(2,1,0),(3,2,127);
-- on: mariadb
CREATE VIEW tallied AS SELECT COUNT(l.id) OVER () AS a, t.made AS b FROM lot l RIGHT JOIN lot t ON l.size = t.id;
-- on: mariadb
CREATE VIEW summed AS SELECT s.a AS id, (SELECT SUM(c.a) FROM tallied c WHERE c.b NOT IN (DATE '2024-01-31', DATE '2024-02-29')) AS a FROM slot s;
-- on: h2
CREATE TABLE torch AS SELECT TRUE AS lit;
-- on: sqlite
CREATE TABLE ticket (id INT, code VARCHAR(8));
-- on: sqlite
INSERT INTO ticket VALUES (1,'2');
-- on: mariadb mysql
CREATE TABLE gauge (id INT NOT NULL UNIQUE, level FLOAT);
-- on: mariadb mysql
INSERT INTO gauge VALUES (4,1000000.5);
CREATE TABLE note (id INT, a INT, code VARCHAR(8) NOT NULL);
INSERT INTO note VALUES (4,2,'1'),(3,3,'01'),(2,2,'0');
-- on: sqlite
CREATE TABLE rate AS SELECT CAST(3 AS REAL) AS price;
-- on: mariadb mysql
CREATE TABLE toggle (id INT PRIMARY KEY, b INT, remark MEDIUMTEXT);
-- on: mariadb mysql
INSERT INTO toggle VALUES (2,2,'up');
-- on: mariadb mysql
CREATE TABLE relic (id INT PRIMARY KEY, shelf INT NOT NULL, dug DATETIME NOT NULL, KEY (shelf), KEY (dug));
-- on: mariadb mysql
INSERT IGNORE INTO relic VALUES (1,1,'0000-00-00'),(2,2,'2024-01-01'),(3,2,'0000-00-00'),(4,3,'0000-00-00');
-- on: mysql
CREATE VIEW found_bins AS SELECT s.a AS id, (SELECT b.id FROM bin b WHERE b.id = s.b) AS a FROM slot s;
-- on: mariadb mysql
CREATE TABLE coin (id INT, a INT, price DECIMAL(12,2), KEY (a));
-- on: mariadb mysql
INSERT INTO coin VALUES (32,1,0.50);
-- on: mariadb mysql
ANALYZE TABLE coin;
-- on: mariadb
CREATE TABLE tag (id INT PRIMARY KEY, word VARCHAR(8) NOT NULL);
-- on: mariadb
INSERT INTO tag VALUES (1,'a'),(2,'a '),(3,'A');
-- on: mariadb
CREATE TABLE peg (id INT PRIMARY KEY, code INT NOT NULL UNIQUE, up INT, KEY (up));
-- on: mariadb
INSERT INTO peg SELECT seq, seq, NULLIF(seq % 4, 0) FROM seq_1_to_60;
-- on: mariadb
CREATE TABLE hole AS SELECT 4 AS code, CAST(NULL AS SIGNED) AS up;
-- on: mariadb
ANALYZE TABLE peg, hole;
-- on: postgres
CREATE TABLE berth (id INT NOT NULL UNIQUE, a INT);
-- on: postgres
INSERT INTO berth VALUES (1,NULL),(10,1);
-- on: postgres
CREATE TABLE hull (id INT PRIMARY KEY, a INT);
-- on: postgres
INSERT INTO hull VALUES (0,4),(25,0),(6,1),(27,4);
-- on: postgres
ANALYZE berth, hull;
-- on: postgres
CREATE TABLE spot AS SELECT 1 AS id, CAST('(1,2)' AS point) AS place;
-- on: mysql
CREATE TABLE visit (id INT PRIMARY KEY, site INT, b INT, remark VARCHAR(8), KEY (site, b));
-- on: mysql
INSERT INTO visit WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 900) SELECT i, i % 3, i % 7, 'a' FROM n;
-- on: mysql
CREATE TABLE billed (id INT PRIMARY KEY) SELECT id FROM visit WHERE id < 800;
-- on: mysql
ANALYZE TABLE visit, billed;
CREATE TABLE gap (a INT, b INT);
INSERT INTO gap VALUES (4,NULL),(NULL,1);
-- on: postgres
CREATE TABLE crate AS SELECT 1 AS id, CAST('(0,0),(1,1)' AS box) AS shape;
CREATE TABLE fee (price DECIMAL(8,2) NOT NULL);
INSERT INTO fee VALUES (1.50);
CREATE TABLE shelf (id INT PRIMARY KEY, code INT);
INSERT INTO shelf VALUES (0,NULL),(2,1),(7,1);
CREATE INDEX shelf_code ON shelf (code);
-- on: mariadb mysql
CREATE VIEW listed AS SELECT s.id, SUM(s.id) OVER (PARTITION BY s.code) AS total FROM shelf s CROSS JOIN JSON_TABLE(CONCAT('[', s.code, ']'), '$[*]' COLUMNS (val INT PATH '$')) j;
-- on: mariadb mysql
CREATE TABLE mask (id INT, b INT, bits BIT(12));
-- on: mariadb mysql
INSERT INTO mask VALUES (4,2,1),(3,4,1);
CREATE VIEW counted AS SELECT p.id, (SELECT COUNT(*) FROM slot s) AS n FROM part p;
-- on: sqlite
CREATE TABLE alias (id INT PRIMARY KEY, word VARCHAR(8) COLLATE NOCASE);
-- on: sqlite
CREATE INDEX alias_word ON alias (word);
-- on: sqlite
INSERT INTO alias VALUES (1,'Ab'),(2,NULL),(3,'b');
-- on: mysql
CREATE TABLE queue (id INT PRIMARY KEY, b INT NOT NULL, KEY (b)) SELECT * FROM (VALUES ROW(3,4), ROW(9,3), ROW(7,3), ROW(8,3), ROW(5,1), ROW(0,1)) v (id, b);
-- on: mysql
CREATE TABLE queue_text (id VARCHAR(8) PRIMARY KEY, b INT NOT NULL, KEY (b)) SELECT * FROM (VALUES ROW(3,4), ROW(9,3), ROW(7,3), ROW(8,3), ROW(5,1), ROW(0,1)) v (id, b);
-- on: mysql
CREATE TABLE stall (id INT, c INT, price DECIMAL(8,2)) SELECT * FROM (VALUES ROW(16,3,1.25), ROW(35,4,1.25), ROW(5,3,2.00)) v (id, c, price);
-- on: mysql
CREATE TABLE permit (id INT, b INT) SELECT 5 AS id, 1 AS b;
-- on: mysql
ANALYZE TABLE stall, permit;
-- on: mariadb mysql
CREATE TABLE essay (id INT NOT NULL UNIQUE, c INT, body VARCHAR(600));
-- on: mariadb mysql
CREATE TABLE birth (id INT PRIMARY KEY, b BIGINT, born DATE) SELECT 5 AS id, 3 AS b, DATE '2024-02-01' AS born;
-- on: mariadb mysql
CREATE TABLE lodge (id INT NOT NULL UNIQUE, b INT) SELECT 4 AS id, 0 AS b UNION ALL SELECT 0, 4 UNION ALL SELECT 2, NULL;
-- on: mariadb mysql
CREATE VIEW lodge_total AS SELECT l.id, (SELECT COUNT(*) FROM lodge o WHERE o.b <> 1) AS total FROM lodge l;
-- on: mysql
CREATE TABLE rack (id INT PRIMARY KEY, a INT, b INT NOT NULL, num DECIMAL(6,1));
-- on: mysql
INSERT INTO rack VALUES (3,5,0,2.0),(2,4,4,2.0),(4,2,1,1.0),(1,5,3,0),(0,5,0,2.0);
-- on: mysql
CREATE TABLE tray (id INT, a INT, b INT NOT NULL, num DECIMAL(6,1));
-- on: mysql
INSERT INTO tray VALUES (1,1,1,1.0),(3,3,0,3),(2,1,1,1.0),(1,1,2,NULL);
-- on: mysql
CREATE TABLE hook (id INT NOT NULL UNIQUE, b INT NOT NULL);
-- on: mysql
INSERT INTO hook VALUES (3,1),(6,0);
-- on: mysql
CREATE TABLE loop_end (id INT, b SMALLINT);
-- on: mysql
INSERT INTO loop_end VALUES (2,3),(3,1);
-- on: mysql
CREATE TABLE cord (id INT NOT NULL UNIQUE, b INT);
-- on: mysql
INSERT INTO cord VALUES (2,2),(5,NULL);
-- on: mysql
CREATE TABLE toll (id INT PRIMARY KEY, fee DECIMAL(6,2) UNSIGNED);
-- on: mysql
CREATE TABLE shift (id INT PRIMARY KEY, starts TIME, ends TIME NOT NULL, crew INT);
-- on: mysql
INSERT INTO shift VALUES (1,NULL,'17:00',1),(2,'09:00','17:00',1),(3,NULL,'18:00',2),(4,NULL,'18:00',2),(5,'09:00','12:00',3);
-- on: mysql mariadb
CREATE TABLE alarm (id INT PRIMARY KEY, lot_id INT, level ENUM('low','high'), noted ENUM('low','high'), days SET('tue','mon'), KEY (lot_id, level), KEY (lot_id, days));
-- on: mysql mariadb
INSERT INTO alarm VALUES (1,2,1,1,1),(2,2,2,2,2),(3,2,1,1,1),(4,2,2,2,2),(5,2,1,1,1),(6,2,2,2,2),(7,2,1,1,1),(8,2,2,2,2),(9,2,1,1,1),(10,2,2,2,2);
-- on: mysql mariadb
ANALYZE TABLE alarm;
-- on: mysql mariadb
CREATE VIEW any_alarm AS SELECT lot_id, level FROM alarm;
-- on: mysql mariadb
CREATE TABLE check_up (id INT PRIMARY KEY, lot_id INT, passed BOOLEAN);
-- on: mysql mariadb
INSERT INTO check_up VALUES (1,0,1),(2,2,0),(3,2,2);
-- on: postgres
CREATE TABLE sticker (id INT PRIMARY KEY, lot_id INT, word VARCHAR(8), fee NUMERIC(6, 2));
-- on: postgres
INSERT INTO sticker VALUES (1,0,'ab',1.50),(2,2,'cd',NULL),(3,2,NULL,2.25);
-- on: mariadb
CREATE TABLE remark (id INT PRIMARY KEY, lot_id INT, short TINYTEXT, plain TEXT, lengthy MEDIUMTEXT, bytes BLOB);
-- on: mariadb
INSERT INTO remark VALUES (1,0,'a','b','c','d'),(2,2,'e',NULL,'f','g');
-- on: mysql mariadb
CREATE TABLE reading (id INT PRIMARY KEY, lot_id INT, weight FLOAT, clock TIME, taken DATETIME, tag BINARY(2), stars ENUM('3','1'), seen TIMESTAMP NULL);
-- on: mysql mariadb
INSERT INTO reading VALUES (1,0,1.1,'10:00','2024-01-01 10:00','ab','3','2024-01-01 10:00'),(2,2,2.2,'09:00','2024-02-01 10:00','cd','1',NULL);
-- on: mysql mariadb
CREATE TABLE sent (id INT PRIMARY KEY, serial BIGINT, stamp BIGINT, grade ENUM('2','1','01'), label VARCHAR(8), raw VARBINARY(4), KEY (serial), KEY (label), KEY (raw));
-- on: mysql mariadb
INSERT INTO sent VALUES (1,9007199254740993,20240131,'1','1','1'),(2,9007199254740992,20240131,'01','01','01'),(3,1,240131,'2','2 ','2 ');
-- on: mysql mariadb
CREATE TABLE got (id INT PRIMARY KEY, serial VARCHAR(20), rough DOUBLE, day DATE, label CHAR(3), bits BIT(8), KEY (serial), KEY (rough), KEY (label), KEY (bits));
-- on: mysql mariadb
INSERT INTO got VALUES (1,'9007199254740993',9007199254740992,'2024-01-31','1',1),(2,'1.1',1.1,'2024-02-01','01',49);
-- on: mariadb
CREATE TABLE vote (id INT PRIMARY KEY, seat INT, voter INT, KEY (seat));
-- on: mariadb
INSERT INTO vote VALUES (1,1,1),(2,1,4),(3,2,NULL),(4,3,1),(5,4,2);
-- on: mysql mariadb
CREATE TABLE berth (id INT PRIMARY KEY, fee INT);
-- on: mysql mariadb
INSERT INTO berth VALUES (0,5),(3,NULL);
-- on: mysql mariadb
CREATE VIEW dear_berth AS SELECT id, (SELECT COUNT(*) FROM berth WHERE fee > 9) AS berths, 0 AS mark FROM berth WHERE fee > 9;
-- on: mysql mariadb
CREATE VIEW lot_berth AS SELECT l.id, b.berths, b.mark FROM lot l LEFT JOIN dear_berth b ON b.id = l.size;
-- on: mysql mariadb
CREATE TABLE badge (id INT PRIMARY KEY, up INT, serial INT(4) ZEROFILL NOT NULL, spare INT(4) ZEROFILL, price DECIMAL(8,2), weight DOUBLE, days INT);
-- on: mysql mariadb
INSERT INTO badge VALUES (1,3,7,3,0.00,1,1),(2,3,7,NULL,1.25,1,1),(3,3,8,NULL,NULL,1,3);
-- on: mysql mariadb
CREATE TABLE watch (id INT PRIMARY KEY, day DATE, ends TIME NOT NULL, memo VARCHAR(30) NOT NULL);
-- on: mysql mariadb
INSERT INTO watch VALUES (1,'2024-01-31','23:59:59','2024-01-31 23:59:59'),(2,'2024-02-01','00:00:00','none'),(3,'2024-02-02','00:00:02','2024-02-02');
-- on: mysql mariadb
CREATE VIEW watch_day AS SELECT id, day FROM watch;
-- on: mariadb
CREATE TABLE crumb (id INT PRIMARY KEY, lot_id INT, bytes TINYBLOB, note TINYTEXT CHARACTER SET latin1);
-- on: mariadb
INSERT INTO crumb VALUES (1,NULL,'ab','ab'),(2,NULL,'a','a');
-- on: mariadb
CREATE TABLE crate (id INT PRIMARY KEY, bay INT, weight INT, KEY (bay));
-- on: mariadb
INSERT INTO crate SELECT seq, seq % 300, seq % 7 FROM seq_1_to_3000;
-- on: mariadb
CREATE TABLE haul (origin INT, target INT);
-- on: mariadb
INSERT INTO haul VALUES (5,4),(2,3),(2,3),(7,8);
-- on: mariadb
ANALYZE TABLE crate, haul;
-- on: mariadb
CREATE FUNCTION least_size() RETURNS INT DETERMINISTIC NO SQL RETURN 0;
-- on: mariadb
CREATE VIEW lot_mark AS SELECT l.id, b.mark FROM lot l LEFT JOIN dear_berth b ON b.id = l.size WHERE l.size > least_size();
-- on: mysql mariadb
CREATE TABLE notch (id INT PRIMARY KEY);
-- on: mysql mariadb
INSERT INTO notch VALUES (0),(1),(2),(3),(4),(5),(6),(7);
-- on: mysql mariadb
CREATE TABLE keyed_in (typed VARCHAR(10), digits INT, bytes VARBINARY(2), stamp DATETIME);
-- on: mysql mariadb
INSERT INTO keyed_in VALUES ('2024-02-30', 20240230, x'c8', '2024-02-01'), ('2024-03-01', 20240301, 'a', '2024-03-01'), ('2023-04-31', 0, x'c8', NULL), ('2024-00-10', 0, NULL, NULL);
-- on: mariadb
CREATE TABLE cell (x INT, y INT, z INT, KEY (x, y));
-- on: mariadb
INSERT INTO cell VALUES (4,7,1),(4,8,1),(5,7,2),(5,9,2),(6,9,3);
-- on: mysql
CREATE TABLE shift_end (id INT PRIMARY KEY, at_time TIME);
-- on: mysql
INSERT INTO shift_end VALUES (1,'23:59:59'),(2,NULL),(3,'23:59:59'),(4,NULL),(5,'09:30:00');
-- on: mysql
CREATE TABLE shift_start (at_time TIME);
-- on: mysql
INSERT INTO shift_start VALUES ('09:30:00'),('00:00:00');
-- on: mysql mariadb
CREATE TABLE nearly_one (exact DECIMAL(30,25), shown VARCHAR(3));
-- on: mysql mariadb
INSERT INTO nearly_one VALUES (0.9999999999999999999999999, '1'), (-0.9999999999999999999999999, '-1');
-- on: mysql mariadb
CREATE TABLE lap (coarse DATETIME(3), fine DATETIME(4));
-- on: mysql mariadb
INSERT INTO lap VALUES ('2024-05-01 08:00:00.250', '2024-05-01 08:00:00.250300');
-- on: sqlite
CREATE TABLE lowest (v INTEGER);
-- on: sqlite
INSERT INTO lowest VALUES (-9223372036854775807 - 1), (1);
-- on: mysql
CREATE TABLE bid (lot INT, amount INT);
-- on: mysql
INSERT INTO bid VALUES (1,5),(7,5),(1,8),(7,8),(3,8),(7,60),(9,70);
-- on: mysql
CREATE TABLE watcher (lot INT);
-- on: mysql
INSERT INTO watcher VALUES (7),(7),(9),(5),(3),(7);
-- on: mysql mariadb
CREATE TABLE holiday (d DATE PRIMARY KEY);
-- on: mysql mariadb
INSERT INTO holiday VALUES ('2024-05-01');
-- on: mysql mariadb
CREATE TABLE holiday_wish (d SET('2024-05-01', '2024/05/01') PRIMARY KEY);
-- on: mysql mariadb
INSERT INTO holiday_wish VALUES ('2024-05-01'), ('2024/05/01');
-- on: mariadb
CREATE TABLE pick (aisle INT, urgency INT, bin CHAR(100), KEY (urgency)) ENGINE = MyISAM;
-- on: mariadb
INSERT INTO pick SELECT seq % 8, seq, CONCAT('b', seq % 3) FROM seq_1_to_12;
-- on: mariadb
CREATE TABLE shelved (aisle INT, units INT, bin CHAR(100), KEY (aisle, bin)) ENGINE = MyISAM;
-- on: mariadb
INSERT INTO shelved SELECT seq % 8, seq * 3, CONCAT('b', seq % 3) FROM seq_1_to_48;
-- on: mariadb
ANALYZE TABLE pick, shelved;
-- on: mysql mariadb
CREATE TABLE vast (v DOUBLE);
-- on: mysql mariadb
INSERT INTO vast VALUES (-3e16), (3e16), (2.5);
-- on: mysql mariadb
CREATE TABLE vintage (y YEAR, n INT);
-- on: mysql mariadb
INSERT INTO vintage VALUES (1999, 1), (2001, 2), (2003, 3);
-- on: mysql
CREATE TABLE tariff (id INT PRIMARY KEY, zone INT, rate DOUBLE(12,3));
-- on: mysql
INSERT INTO tariff VALUES (1, 3, 7.5), (2, 3, 7.5);
-- on: mysql
CREATE TABLE fare (zone INT, rate DOUBLE(12,3));
-- on: mysql
INSERT INTO fare VALUES (5, 7.5), (5, 0.25), (5, 0.25), (5, 0.25), (5, 0.25), (5, 0.25), (5, 0.25), (5, 0.25);
-- on: mysql
ANALYZE TABLE tariff, fare;
-- on: h2
CREATE TABLE tally (id INT, owner INT, small SMALLINT);
-- on: h2
CREATE TABLE tallied (id INT PRIMARY KEY, code INT NOT NULL UNIQUE);
CREATE TABLE rating (id INT PRIMARY KEY, film INT, stars INT);
INSERT INTO rating VALUES (1,1,1),(2,3,1),(3,NULL,2),(4,1,2),(5,1,2);
CREATE VIEW rated AS SELECT film, MAX(stars) AS best, AVG(stars) AS mean FROM rating GROUP BY film;
-- on: mysql mariadb
CREATE TABLE bottle (made YEAR, label VARCHAR(8), price DECIMAL(10,1));
-- on: mysql mariadb
INSERT INTO bottle VALUES (0,'bad',1.1),(0,'0',1.2),(2000,'2000',1.3);
CREATE TABLE crew (ship INT NOT NULL, deck INT NOT NULL);
INSERT INTO crew VALUES (7,1),(7,2),(8,1),(8,2),(9,1),(9,2);
CREATE TABLE call_at (ship INT NOT NULL, port INT NOT NULL);
CREATE INDEX call_at_ship ON call_at (ship);
INSERT INTO call_at VALUES (7,30),(9,10),(8,20),(7,10);
CREATE TABLE complaint (id INT PRIMARY KEY, agent INT, solved INT);
CREATE INDEX complaint_agent ON complaint (agent, solved);
INSERT INTO complaint VALUES (1,5,1),(2,5,0),(3,6,1),(4,6,1),(5,6,0);
CREATE TABLE digit (d INT PRIMARY KEY);
INSERT INTO digit VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9);
CREATE TABLE swipe (door INT, badge INT, lane INT);
CREATE INDEX swipe_door ON swipe (door, badge);
INSERT INTO swipe SELECT MOD(a.d, 2), MOD(b.d, 3), c.d FROM digit a, digit b, digit c;
-- on: mysql mariadb
ANALYZE TABLE swipe;
-- on: mysql mariadb
CREATE TABLE posting (account INT, amount DOUBLE(8,2));
-- on: mysql mariadb
INSERT INTO posting VALUES (1,0.1),(1,0.2),(1,-0.3),(2,1.1),(2,2.2),(2,-3.3),(3,50);
-- on: mariadb
CREATE TABLE cask (made YEAR(2));
-- on: mariadb
INSERT INTO cask VALUES (75),(60);
-- on: sqlite
CREATE TABLE dose (day INTEGER, amount INTEGER);
-- on: sqlite
INSERT INTO dose VALUES (1,7),(2,0.1),(2,3),(3,NULL),(NULL,4),(4,2);
CREATE TABLE hop (source INT, target INT, note CHAR(100));
CREATE INDEX hop_ends ON hop (source, target);
INSERT INTO hop SELECT a.d, b.d, 'far' FROM digit a, digit b, digit c;
CREATE TABLE stage (n INT);
INSERT INTO stage SELECT d FROM digit;
-- on: mysql mariadb
ANALYZE TABLE hop;
CREATE TABLE memo (id INT, moment VARCHAR(32));
INSERT INTO memo VALUES (1,'2024-03-05 23:59:59'),(2,'2024-03-05 23:59:59.5'),(3,'2024-03-05 23:59:59.9999999');
-- on: postgres
CREATE COLLATION case_blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
-- on: postgres
CREATE TABLE initial (id INT PRIMARY KEY, score INT, letter VARCHAR(8) COLLATE case_blind);
-- on: mysql mariadb
CREATE TABLE initial (id INT PRIMARY KEY, score INT, letter VARCHAR(8));
-- on: postgres mysql mariadb
INSERT INTO initial VALUES (2,2,'a'),(6,NULL,'A');
-- on: mysql mariadb
CREATE TABLE star (id INT PRIMARY KEY, kind INT, mass DOUBLE);
-- on: mysql mariadb
INSERT INTO star VALUES (1,1,1e18),(2,1,1.5e17),(3,5,2e30),(4,NULL,2.25);
-- on: mysql mariadb
CREATE TABLE parcel (id INT PRIMARY KEY, zip INT UNSIGNED);
-- on: mysql mariadb
INSERT INTO parcel VALUES (5,42);
-- on: mysql mariadb
CREATE TABLE depot (id INT PRIMARY KEY, zip INT(5) ZEROFILL);
-- on: mysql mariadb
INSERT INTO depot VALUES (18,0),(43,42),(10,0),(30,42);
-- on: postgres
CREATE TABLE coin (id INT, worth DECIMAL(8,2));
-- on: postgres
INSERT INTO coin VALUES (1,1.00);

-- case: grouped-join-under-in
-- about: MariaDB would compute the groups for each member, and lose one
-- on: mariadb mysql
-- must: rewrite
SELECT * FROM (SELECT MAX(l.size) AS most FROM test t RIGHT JOIN lot l ON l.made = t.made GROUP BY l.id HAVING EXISTS (SELECT 1 FROM lot m WHERE m.id = l.id AND ((SELECT COUNT(*) FROM flaw f WHERE f.grade < 0 AND f.size < m.grade) > 0) IS NOT TRUE)) g;

-- case: binary-collation-against-an-index
-- about: a join on MySQL would search the index by its own collation, where blanks count
-- on: mysql
-- must: rewrite
SELECT 2 AS found FROM term a JOIN (SELECT (SELECT COUNT(DISTINCT t.code) FROM term t WHERE t.word <=> k.word) AS n FROM token k) c ON c.n = a.code;

-- case: rollup-of-equal-keys
-- about: PostgreSQL would take the subtotals for sorted, and merge them with the new groups
-- on: postgres
SELECT 2 AS found FROM (SELECT b.b AS id FROM bin b JOIN slot s ON b.b = s.a GROUP BY ROLLUP(s.a, b.b)) r LEFT JOIN LATERAL (SELECT p.c AS a, CASE WHEN SUM(p.id) > 1 THEN 'B' END AS c FROM part p WHERE p.a = r.id GROUP BY p.c) g ON 1 >= 1 LEFT JOIN (SELECT a AS k FROM bin) x ON x.k = r.id WHERE 2 <> g.a GROUP BY g.c;

-- case: window-left-of-in
-- about: MariaDB would look for the window's value before it has computed it
-- on: mariadb
SELECT (SELECT MAX(c.a) FROM bin c WHERE c.id = b.id) IN (SELECT s.a FROM slot s WHERE s.b = b.a AND s.id > b.id - 9) AS found FROM bin b;

-- case: cube-of-two-names-for-one-column
-- about: written as CUBE (a, a), no set would leave out just one of them
-- on: postgres
-- must: rewrite
WITH w AS (SELECT d.x, d.y FROM (SELECT a AS x, a AS y FROM bin) d GROUP BY CUBE (d.x, d.y))
SELECT p.x, q.x AS other FROM w p JOIN w q ON p.x = q.y WHERE p.x >= 1;

-- case: rowid-in-a-nested-join
-- about: SQLite would not find the rowid that tells the rows apart, once its table stands in parentheses
-- on: sqlite
-- must: rewrite
SELECT (SELECT COUNT(DISTINCT w.b) FROM (SELECT 4 AS c, SUM(t.id) OVER (PARTITION BY s.b) AS b FROM slot s RIGHT JOIN test t ON NOT EXISTS (SELECT 1 FROM test u WHERE u.run <= t.run)) w WHERE o.id = w.c) AS n FROM test o;

-- case: window-filtered-by-an-aggregate
-- about: the window's FILTER would hold MIN, which PostgreSQL refuses
-- on: postgres h2 sqlite
-- offers: subquery-to-window
WITH g AS (SELECT a, MIN(b) AS least FROM slot GROUP BY a)
SELECT p.a, (SELECT COUNT(*) FROM (SELECT a, MIN(b) AS least FROM slot GROUP BY a) q WHERE q.least = p.least AND q.least >= q.a) AS n FROM g p;

-- case: order-that-distinct-hid
-- about: dropping DISTINCT shows the derived table's order, which a join may then lose
-- on: sqlite postgres
-- must: rewrite
SELECT DISTINCT CASE WHEN NOT EXISTS (SELECT d.k FROM slot s) THEN 1 ELSE 0 END AS lonely FROM (SELECT 2 AS k FROM bin b ORDER BY b.b, b.id LIMIT 1) d;

-- case: trimmed-char-beside-a-case-blind-text
-- about: H2 compares them with the CHAR's blanks, which a UNION drops
-- on: h2
SELECT NOT ((SELECT MAX(x.id) FROM plate x WHERE x.id > p.id) <= SOME (SELECT 1 FROM sign s WHERE s.word = p.word)) AS r FROM plate p;

-- case: null-safe-link-in-a-chain
-- about: with w.grade = w.least inferred, MariaDB joins the rows whose grades are NULL
-- on: mariadb mysql
SELECT w.id FROM (SELECT id, grade, MIN(size) OVER (PARTITION BY id) AS least FROM blank) w JOIN blank b ON b.size = w.grade WHERE b.size <=> w.least;

-- case: count-of-a-subquery-in-a-window
-- about: PostgreSQL would fail to plan a test of the window's count
-- on: postgres
-- rules: subquery-to-window
SELECT p.id FROM part p WHERE (4, 1) NOT IN (SELECT DISTINCT 3, a.n FROM counted a WHERE NOT EXISTS (SELECT 1 FROM (SELECT b.n FROM counted b WHERE b.n = a.n GROUP BY b.n, b.id) g));

-- case: flag-through-a-union
-- about: a union would turn the truth values into numbers
-- on: mariadb mysql
-- offers: or-to-union
SELECT l.lit FROM lamp l WHERE l.id = 3 OR l.room IN (SELECT p.id FROM part p);

-- case: null-safe-test-beside-an-equality
-- about: as an inner join, both would let the NULLs match
-- on: mysql mariadb
WITH w AS (SELECT DISTINCT a, b FROM gap) SELECT 2 AS found FROM w x RIGHT JOIN w y ON x.a = y.b AND x.a <=> y.b WHERE x.a IS NOT NULL;

-- case: equality-without-an-opposite
-- about: NOT (a = b) would become a <> b, which a box lacks
-- on: postgres
-- must: rewrite
SELECT 5 AS five FROM (SELECT 2 AS b, shape FROM crate) c JOIN (SELECT a + 0 AS a FROM part) p ON c.b = p.a WHERE NOT (c.shape IN (CAST('(0,0),(3,3)' AS box)) AND p.a < 1);

-- case: listed-subquery-of-a-known-row
-- about: MySQL takes the subquery for a constant and does not store it, so it stays a BIGINT
-- on: mysql mariadb
-- ordered
SELECT COALESCE((SELECT MIN(s.b) <> 3 FROM slot s WHERE s.b = one.n), TRUE) AS v FROM (SELECT COUNT(*) AS n FROM bin) one JOIN slot t ON t.a <=> one.n ORDER BY 1;

-- case: null-test-of-a-count-in-a-case
-- about: MySQL would fold the test of COALESCE, and then not store the CASE as an INT
-- on: mysql mariadb
-- ordered
SELECT CASE WHEN (SELECT COUNT(p.a) FROM part p WHERE p.id = s.b) IS NULL THEN 1 ELSE 0 END AS v FROM slot s ORDER BY 1;

-- case: outer-join-by-a-fixed-fraction
-- about: MySQL joins 2 to 1.50 as written, and a rewrite would not
-- on: mysql
-- must: pass
-- params: decimal:1.50
SELECT g.mean FROM fee f LEFT JOIN (SELECT s.a, AVG(s.b) AS mean FROM slot s GROUP BY s.a) g ON g.a = f.price WHERE f.price = ?;

-- case: extreme-beside-a-lateral-table
-- about: MySQL would give the greatest id of all shelves
-- on: mysql
SELECT COUNT(s.code) AS n, MAX(s.id) AS most FROM shelf s JOIN (SELECT a, RANK() OVER (PARTITION BY a ORDER BY b DESC) AS place FROM bin) r ON r.a = s.id AND r.place = 1;

-- case: extreme-beside-a-json-table
-- about: without the window, the least id would be that of all shelves
-- on: mariadb mysql
SELECT (SELECT MIN(l.id) FROM listed l) AS least FROM part;

-- case: bits-in-one-arm-of-a-case
-- about: out of its subquery, MySQL would give the CASE bytes that are no number
-- on: mariadb mysql
SELECT (SELECT CASE WHEN 5 > 2 THEN i.bits ELSE 1 END FROM mask i WHERE i.b = o.id ORDER BY i.b, 1 LIMIT 1) AS v FROM mask o;

-- case: page-over-exists-of-groups
-- about: MySQL would make a lateral join of the EXISTS, and cut the shelves before it
-- ordered
SELECT s.id FROM shelf s WHERE s.code IN (SELECT h.code FROM shelf h WHERE h.id > 0 GROUP BY h.code HAVING COUNT(*) > 1) ORDER BY s.id, s.code LIMIT 1;

-- case: extreme-of-bits-in-nullif
-- about: in a group, MySQL would give a number for the bytes
-- on: mariadb mysql
-- must: pass
SELECT (SELECT MAX(NULLIF(i.bits, 2)) FROM mask i WHERE i.b = o.id) AS v FROM mask o;

-- case: counted-subquery-of-a-view
-- about: MariaDB would refuse a COUNT over the innermost subquery
-- on: mariadb
SELECT 1 AS r FROM summed o WHERE 2 <= ALL (SELECT (SELECT i.a FROM summed i ORDER BY 1 LIMIT 1) FROM (SELECT a, AVG(id) AS c FROM bin GROUP BY a) g WHERE g.a = o.id);

-- case: exists-in-a-joined-list
-- about: H2 would move the condition into the derived table, and fail to read what it made
-- on: h2
-- must: rewrite
SELECT (SELECT COUNT(*) FROM (SELECT COUNT(*) > 0 AS a FROM part) d WHERE o.lit = d.a) AS n FROM torch o;

-- case: marker-of-a-match-in-a-subquery
-- about: MySQL would take the missing row for a match
-- on: mysql mariadb
-- must: rewrite
WITH w AS (SELECT (SELECT 1 FROM part p WHERE p.id = s.b) AS b, 0 AS a FROM slot s) SELECT (SELECT SUM(g.n) FROM (SELECT COUNT(x.a) AS n FROM w x GROUP BY x.b) g WHERE g.n > o.b) AS r FROM w o;

-- case: pairs-with-null-on-h2
-- about: H2 drops the row, though its first field differs
-- on: h2
-- must: pass
SELECT g.a FROM gap g WHERE (g.a, g.b) NOT IN (SELECT s.a, s.b FROM slot s WHERE s.id > g.a);

-- case: affinity-of-the-last-branch
-- about: the last branch has no affinity, so the number is not taken for the text
-- on: sqlite
-- must: pass
SELECT p.id FROM part p WHERE p.a + 0 NOT IN (SELECT t.code FROM ticket t WHERE t.id = p.id UNION ALL SELECT '01' FROM ticket u WHERE u.id <= p.id);

-- case: distinct-window-under-any
-- about: MySQL refuses a window there, unless it is in a derived table
-- on: h2 postgres mariadb mysql
-- must: rewrite
SELECT (SELECT SUM(b.b) FROM bin b WHERE b.a = p.a AND (b.b < ANY (SELECT w.n FROM (SELECT COUNT(s.a) OVER (PARTITION BY s.a) AS n FROM slot s) w GROUP BY w.n)) IS NOT NULL) AS n FROM part p;

-- case: affinity-of-a-union-of-unions
-- about: as the last branch has it, the text is taken for a number
-- on: sqlite
-- must: pass
WITH w AS (SELECT 1 AS a, s.a AS id FROM slot s UNION SELECT b.a, COUNT(*) FROM bin b GROUP BY b.a) SELECT p.id FROM part p WHERE '2' IN (SELECT x.id FROM w x WHERE x.a <= p.id UNION ALL SELECT y.a FROM w y);

-- case: extreme-of-a-float-in-coalesce
-- about: from a window, MariaDB would give more digits
-- on: mariadb mysql
SELECT COALESCE((SELECT MAX(i.level) FROM gauge i WHERE 3 <> 2 AND o.id = i.id), o.level) AS level FROM gauge o;

-- case: outer-table-of-which-nothing-is-read
-- about: it has no column, and still repeats the rows of the table that its condition reads
-- on: postgres mysql
-- must: rewrite
WITH w AS (SELECT CASE WHEN MIN(x.c) > 1 THEN 'Ab' END AS b, COUNT(*) AS id FROM bin o CROSS JOIN LATERAL (SELECT 3 AS c FROM part p JOIN bin b ON b.id = p.a LEFT JOIN LATERAL (SELECT SUM(s.a) AS id FROM slot s GROUP BY s.id) g ON 2 <= b.id) x GROUP BY o.a) SELECT v.b FROM w v WHERE 1 <= (SELECT AVG(i.b) FROM bin i JOIN w u ON u.id >= i.b);

-- case: quotient-of-summed-lengths
-- about: on H2 that sum is a decimal, and the quotient keeps its fraction
-- on: h2 postgres
-- offers: count-by-grouping
SELECT COUNT(DISTINCT n.a) AS kinds, SUM(n.id - LENGTH(n.code)) / NULLIF(COUNT(*), 0) AS mean FROM note n;

-- case: window-beside-all
-- about: MariaDB would read the count before it has been computed
-- on: mariadb mysql
SELECT CASE WHEN 2 = ALL (SELECT 0 FROM part) OR 3 <= (SELECT COUNT(i.id) FROM note i WHERE i.code <= o.code) AND o.a BETWEEN 2 AND 5 THEN 1 ELSE 0 END AS r FROM note o;

-- case: empty-text-in-groups
-- about: a temporary table makes a CHAR of it
-- on: mariadb mysql
SELECT (SELECT CASE WHEN COUNT(g.a) > 1 THEN '' END FROM (SELECT b.a, b.id FROM bin b GROUP BY b.a, b.id) g WHERE g.id = s.id) AS r FROM slot s GROUP BY s.id;

-- case: bound-text-against-a-union
-- about: the first branch's affinity makes a number of it, but not in every plan
-- on: sqlite
-- params: text:0.50
-- must: pass
SELECT (SELECT 3 FROM part p WHERE u.a >= ? AND 1 >= u.b ORDER BY p.id LIMIT 1) AS r FROM (SELECT 5 AS b, price AS a FROM rate UNION ALL SELECT 0, 1.00 FROM part) u;

-- case: extreme-of-a-long-text-in-groups
-- about: through a derived table, MySQL would call it a LONGTEXT
-- on: mariadb mysql
SELECT MAX(t.remark) AS remark FROM (SELECT b.a AS id, (SELECT NULLIF(s.b, 1) FROM slot s WHERE s.a = b.a ORDER BY 1 LIMIT 1) AS a FROM bin b) v LEFT JOIN toggle t ON t.b = v.id GROUP BY v.a, v.id;

-- case: unlike-all-points
-- about: points have <> and no =
-- on: postgres
SELECT CASE WHEN o.place <> ALL (SELECT CASE WHEN COUNT(*) > 1 THEN CAST('(1,2)' AS point) END FROM spot i WHERE i.id = o.id) THEN 1 ELSE 0 END AS r FROM spot o;

-- case: distinct-over-an-anti-join
-- about: MySQL would test only the first visit of each site
-- on: mysql
-- offers: outer-to-anti-join
SELECT DISTINCT v.site FROM visit v LEFT JOIN billed b ON b.id = v.id WHERE b.id IS NULL;

-- case: groups-over-an-anti-join
-- on: mysql
-- offers: outer-to-anti-join
SELECT v.site, MIN(v.b) AS least FROM visit v LEFT JOIN billed b ON b.id = v.id WHERE b.id IS NULL GROUP BY v.site;

-- case: except-over-few-values
-- about: as DISTINCT with NOT EXISTS, it has the same shape
-- on: mysql
-- offers: set-operation-to-exists
SELECT site FROM visit EXCEPT SELECT id FROM billed;

-- case: nullif-of-a-char
-- about: within a CASE, H2 would trim it
-- on: h2
SELECT (SELECT NULLIF(MAX(p.word), 'ab') FROM plate p WHERE p.id = s.id) AS word FROM slot s;

-- case: nullif-of-a-char-in-a-list
-- on: h2
SELECT (SELECT NULLIF(p.word, 'ab') FROM plate p WHERE p.id = s.id) AS word FROM slot s;

-- case: nullif-of-a-char-further-in
-- on: h2
SELECT (SELECT NULLIF(d.word, 'b') FROM (SELECT id, NULLIF(word, 'ab') AS word FROM plate) d WHERE d.id = s.id) || '|' AS word FROM slot s;

-- case: windowed-count-against-an-outer-value
-- about: PostgreSQL would keep the window's rows for the first outer value
-- on: postgres
-- rules: subquery-to-window
SELECT k.a FROM (SELECT DISTINCT n FROM UNNEST(ARRAY[1, 2]) u (n)) w LEFT JOIN hull k ON 0 < SOME (SELECT 1 FROM (SELECT (SELECT COUNT(*) FROM berth s WHERE s.id = b.id) AS n FROM berth b JOIN hull h ON h.a = b.a) v WHERE w.n = v.n);

-- case: inequality-without-an-opposite
-- about: NOT (a IN (b)) would need a = b, which a point lacks
-- on: postgres
-- must: rewrite
SELECT CASE WHEN (SELECT COUNT(*) FROM spot WHERE place NOT IN (CAST('(2,1)' AS point))) >= 1 THEN 1 ELSE 0 END AS found;

-- case: bound-text-beside-a-guard
-- about: the test of whether the marker is NULL must not take it for a number
-- on: postgres h2
-- must: rewrite
-- params: text:ab
SELECT p.id FROM part p WHERE 3 <> 3 OR ? < (SELECT MIN(n.code) FROM note n WHERE n.a = p.a AND 1 - n.a > -3);

-- case: null-safe-join-to-groups
-- about: MariaDB would compute each group for its outer row, and find none for NULL
-- on: mariadb
-- offers: set-operation-to-exists dependent-join
SELECT code, up FROM hole INTERSECT SELECT code, up FROM peg;

-- case: negated-inequality-without-an-opposite
-- about: nor may two negations cancel
-- on: postgres
SELECT s.id FROM spot s JOIN spot t ON s.id = t.id WHERE NOT (t.id = 2 AND s.place NOT IN (CAST('(2,1)' AS point)));

-- case: row-from-a-cte-with-a-subquery
-- about: MariaDB would refuse (c, id) IN (...) once the subquery is merged into it
-- on: mariadb
WITH w AS (SELECT (SELECT 2 FROM slot ORDER BY a, id LIMIT 1) AS c, 3 AS id FROM part) SELECT 4 AS four FROM w x WHERE 2 IS NULL OR x.c IN (SELECT y.c FROM w y WHERE y.id = x.id) GROUP BY x.c;

-- case: latest-groups-with-zero-dates
-- about: on MySQL a bound of zeros would exclude every row
-- on: mariadb mysql
-- offers: latest-groups-first
-- ordered
SELECT shelf FROM relic GROUP BY shelf ORDER BY MAX(dug) DESC, shelf LIMIT 2;

-- case: first-day-with-zero-dates
-- about: the day of zeros is NULL in WHERE, and the least day in MIN
-- on: mariadb mysql
SELECT CAST(MIN(DATE(dug)) AS CHAR) AS first_day FROM relic;

-- case: same-day-of-zeros
-- about: MySQL finds such days equal, but stores them as NULL
-- on: mariadb mysql
-- must: rewrite
SELECT a.id, (SELECT SUM(b.shelf) FROM relic b WHERE DATE(b.dug) = DATE(a.dug)) AS same_day, (SELECT COUNT(*) FROM relic c WHERE CAST(c.dug AS DATE) <= CAST(a.dug AS DATE)) AS so_far FROM relic a;

-- case: join-on-a-day-of-zeros
-- about: MySQL stores the days of an EXISTS
-- on: mariadb mysql
-- offers: join-to-semi-join
SELECT DISTINCT a.shelf FROM relic a JOIN relic b ON b.shelf = 3 AND CAST(b.dug AS DATE) = CAST(a.dug AS DATE);

-- case: fraction-in-one-arm
-- about: by itself in WHERE, MariaDB would look up 2
-- on: mariadb mysql
-- offers: or-to-union
SELECT r.id FROM relic r WHERE r.shelf = 1.5 OR r.id IN (SELECT q.shelf FROM relic q WHERE q.id = 1);

-- case: fraction-of-a-derived-table
-- about: without its window the table is merged, and MariaDB would look up 2
-- on: mariadb mysql
-- rules: drop-unread
SELECT r.id FROM (SELECT 1.5 AS k, COUNT(*) OVER () AS unread FROM lot) d JOIN relic r ON r.shelf = d.k;

-- case: bound-fraction-in-one-arm
-- on: mariadb mysql
-- offers: or-to-union
-- params: text:1.5
-- then: text:2
SELECT r.id FROM relic r WHERE r.shelf = ? OR r.id IN (SELECT q.shelf FROM relic q WHERE q.id = 1);

-- case: quotient-of-a-cached-average
-- about: MariaDB divides the exact value for the first row of a shelf, and a rounded value for the next
-- on: mariadb
-- must: pass
SELECT r.id, (SELECT AVG(q.id) FROM relic q WHERE q.shelf <= r.shelf + 1 AND q.id <> 2) / 7 AS part FROM relic r;

-- case: quotient-of-a-stored-average
-- on: mariadb
-- must: pass
SELECT r.shelf, (SELECT AVG(q.id) FROM relic q WHERE q.shelf <= r.shelf + 1 AND q.id <> 2) / SUM(r.id) AS part FROM relic r GROUP BY r.shelf;

-- case: quotient-of-an-average-for-each-key
-- about: no value comes from the cache
-- on: mariadb
-- must: rewrite
SELECT r.id, (SELECT AVG(q.shelf) FROM relic q WHERE q.id <= r.id) / 7 AS part FROM relic r;

-- case: keys-from-a-difference
-- about: MySQL would find nothing in the EXCEPT once IN reads it
-- on: mysql
-- offers: restrict-to-outer-keys
SELECT s.id FROM (SELECT id FROM relic WHERE id = 4 EXCEPT SELECT shelf FROM relic) d JOIN (SELECT id FROM relic UNION ALL SELECT shelf FROM relic) s ON s.id = d.id;

-- case: null-that-an-equality-rules-out
-- about: over a table that is known to be empty, MySQL would give a Long for the Integer
-- on: mariadb mysql
-- must: rewrite
SELECT DISTINCT (NOT EXISTS (SELECT * FROM relic r WHERE s.a = r.shelf AND s.a IS NULL)) AS alone FROM slot s;

-- case: uneven-case-over-groups
-- about: in the grouped table itself, MySQL would store 0 as 0.0
-- on: mariadb mysql
-- offers: aggregate-before-join
WITH w AS (SELECT MIN(x.id) AS a FROM slot x JOIN slot y ON x.b = y.a GROUP BY y.a) SELECT * FROM part CROSS JOIN (SELECT CASE WHEN w.a IN (5) THEN 1.5 ELSE 0 END AS share FROM w) c;

-- case: flag-as-a-hidden-key
-- about: within COALESCE, a TINYINT(1) of 127 would no longer be read as true
-- on: mariadb
SELECT l.lit, COUNT(DISTINCT l.room) AS rooms FROM lamp l LEFT JOIN slot s ON s.a = l.room GROUP BY l.lit;

-- case: join-on-the-length-of-a-text
-- about: as a subquery, MariaDB would give 'a ' the count of 'a'
-- on: mariadb
SELECT t.id, COUNT(s.id) AS n, MAX(s.id) AS most FROM tag t LEFT JOIN slot s ON s.b = LENGTH(t.word) GROUP BY t.id;

-- case: int-of-a-json-table
-- about: taken for a BIGINT, it would be sorted in a table that makes it one
-- on: mysql
-- ordered
SELECT CASE WHEN COUNT(*) < u.b THEN u.b END AS r1, SUM(u.b) AS r2, (SELECT COUNT(*) FROM bin WHERE bin.a = u.b) AS r3 FROM (SELECT j.val AS b FROM slot s CROSS JOIN JSON_TABLE(CONCAT('[', s.id, ']'), '$[*]' COLUMNS (val INT PATH '$')) j UNION ALL SELECT a FROM part) u GROUP BY u.b ORDER BY 2, r1, 3;

-- case: marker-of-a-match-in-a-view
-- about: MySQL moves the test into the stored view, where the constant is never NULL
-- on: mysql
SELECT p.id FROM (SELECT s.id, (SELECT s.b FROM bin b WHERE b.id = s.id ORDER BY b.a, b.id LIMIT 1) AS a FROM slot s) p JOIN LATERAL (SELECT 1.0 AS k FROM part WHERE part.id = p.id UNION ALL SELECT 2.0 FROM found_bins f WHERE f.a = p.a) u ON u.k = 2.0;

-- case: union-with-a-text-that-ignores-case
-- about: H2 tests the literal's branch with regard to case, and an aggregate's FILTER would not
-- on: h2
-- must: pass
WITH w AS (SELECT 1 AS n, 'a ' AS word FROM part UNION ALL SELECT 3, word FROM sign) SELECT (SELECT SUM(n) FROM w WHERE word LIKE 'A%') AS found, (SELECT MAX(n) FROM w) AS most;

-- case: fraction-in-an-indexed-set
-- about: as IN, MariaDB would look up 1 for 0.50
-- on: mariadb mysql
-- offers: exists-to-in
SELECT CASE WHEN (SELECT COUNT(*) FROM coin d WHERE c.price = d.a) > 0 THEN 1 ELSE 0 END AS found FROM coin c;

-- case: nullif-of-a-distinct-sum
-- about: written twice, the sum would keep the first row's value on MariaDB
-- on: mariadb mysql
-- rules: outer-to-inner-join
SELECT s.id, (SELECT NULLIF(SUM(DISTINCT n.id), 5) FROM bin b LEFT JOIN note n ON n.a = b.a WHERE n.id > 0 AND b.b < s.a) AS total FROM slot s;

-- case: default-for-a-column-that-ignores-case
-- about: COALESCE is compared byte by byte, and the column alone is not
-- on: sqlite
-- offers: !function-to-range
SELECT id FROM alias WHERE COALESCE(word, 'c') < 'a';

-- case: window-over-filtered-groups-of-a-join
-- about: in one block, MariaDB would give no rows
-- on: mariadb
-- must: rewrite
SELECT g.k, RANK() OVER (ORDER BY g.k) AS place, g.n FROM (SELECT x.a AS k, COUNT(DISTINCT y.b) AS n, MAX(y.a) AS unread FROM slot x CROSS JOIN slot y GROUP BY x.a HAVING SUM(x.id) <> 3) g;

-- case: window-over-filtered-groups-that-gain-a-join
-- on: mariadb
-- must: rewrite
SELECT x.a, RANK() OVER (ORDER BY x.a) AS place, COUNT(DISTINCT x.b) AS n FROM slot x WHERE (SELECT SUM(r.shelf) FROM relic r WHERE r.id <= x.id) > 0 GROUP BY x.a HAVING SUM(x.id) <> 3;

-- case: listed-values-descending
-- about: MySQL would read the rows of each listed value forwards
-- on: mysql
-- ordered
-- offers: limit-first
SELECT id, b FROM queue ORDER BY (b IN (1, 3)) DESC, b DESC, id DESC LIMIT 4;

-- case: listed-values-descending-text
-- on: mysql
-- ordered
-- offers: limit-first
SELECT id, b FROM queue_text ORDER BY (b IN (1, 3)) DESC, b DESC, id DESC LIMIT 4;

-- case: bounds-that-meet-descending
-- on: mysql
-- ordered
-- offers: limit-first
SELECT q.id, COUNT(o.id) AS n FROM queue q LEFT JOIN queue o ON o.b = q.id WHERE q.b >= 3 AND q.b <= 3 GROUP BY q.id ORDER BY q.b DESC, q.id DESC LIMIT 2;

-- case: set-below-two-outer-joins
-- about: MySQL would forget the subquery's own condition, once that is in the ON clause of a nested join
-- on: mysql
-- must: rewrite
SELECT x.k FROM stall s RIGHT JOIN (SELECT id AS k FROM stall) x ON x.k = s.id AND EXISTS (SELECT * FROM stall o WHERE s.id = o.id AND o.price = x.k) RIGHT JOIN (SELECT id AS k FROM permit) f ON f.k = s.id AND (NOT EXISTS (SELECT NULL FROM permit g WHERE g.b <=> s.c)) IS NOT NULL;

-- case: extreme-of-a-long-varchar
-- about: a temporary table makes a TEXT of it
-- on: mariadb mysql
SELECT MIN(e.body) AS least FROM essay e WHERE e.c NOT IN (SELECT LENGTH(CAST(o.body AS CHAR)) FROM essay o WHERE o.id = e.id) GROUP BY e.c;

-- case: nullif-of-a-date
-- about: MySQL would store it as a text, and then find the date unequal to itself
-- on: mariadb mysql
SELECT 2 AS found FROM birth p WHERE p.born <> (SELECT NULLIF(MIN(NULLIF(o.born, DATE '2023-12-31')), DATE '2024-02-29') FROM birth o WHERE o.b <= p.b);

-- case: null-in-a-derived-union
-- about: MySQL would miss the NULL, once the union is a derived table
-- on: mysql
-- must: rewrite
SELECT (SELECT COUNT(*) FROM queue o WHERE o.b = q.id) AS n, 77 IN (SELECT 5 FROM (SELECT id FROM queue ORDER BY id LIMIT 3) f UNION SELECT b.id FROM stall s LEFT JOIN birth b ON b.id = s.c) AS found FROM queue q;

-- case: null-in-a-union-below-a-set
-- about: here the original misses it, and a rewrite would not
-- on: mysql
-- must: pass
SELECT 77 IN (SELECT u.k FROM (SELECT id AS k FROM queue UNION SELECT b.id FROM stall s LEFT JOIN birth b ON b.id = s.c) u WHERE q.id > 0) AS found FROM queue q;

-- case: null-in-a-named-union
-- about: the same where the union is a CTE
-- on: mysql
-- must: pass
WITH u AS (SELECT id AS k FROM queue UNION SELECT b.id FROM stall s LEFT JOIN birth b ON b.id = s.c)
SELECT q.id, (SELECT COUNT(*) FROM stall s WHERE s.c = q.b) AS n FROM queue q WHERE q.b <> ALL (SELECT u.k FROM u);

-- case: value-or-null-in-a-union
-- about: the same for a lookup that is written out
-- on: mysql
-- must: pass
SELECT q.id FROM queue q WHERE NOT EXISTS (SELECT 1 FROM (SELECT id AS k FROM queue UNION SELECT b.id FROM stall s LEFT JOIN birth b ON b.id = s.c) u WHERE u.k = q.b OR u.k IS NULL);

-- case: union-in-a-set-that-only-filters
-- about: no NULL is looked for here
-- on: mysql
-- must: rewrite
SELECT (SELECT COUNT(*) FROM stall s WHERE s.c = q.b) AS n FROM queue q WHERE q.b IN (SELECT u.k FROM (SELECT id AS k FROM queue UNION SELECT b.id FROM stall s LEFT JOIN birth b ON b.id = s.c) u);

-- case: constant-subquery-of-a-missing-row
-- about: merged into the join, its value would be looked up although the row is missing
-- on: mariadb mysql
-- must: rewrite
SELECT (SELECT COUNT(v.total) FROM lodge_total v WHERE v.id = r.id) AS n FROM lodge l LEFT JOIN (SELECT t.total AS id, RANK() OVER (ORDER BY t.id) AS place FROM lodge_total t) r ON l.id = r.id;

-- case: empty-exists-in-on
-- about: as a semi-join, it would lose its conditions and find a row
-- on: mysql
-- must: rewrite
SELECT 1 AS found FROM cord c LEFT JOIN hook h ON NOT ((SELECT COUNT(*) FROM cord d JOIN loop_end e ON e.b = d.b WHERE (3 - 3) >= e.b) = 0);

-- case: set-in-on-below-a-join
-- on: mysql
-- must: rewrite
SELECT 2 AS found FROM rack r RIGHT JOIN (SELECT id AS k FROM tray) t ON r.a IN (SELECT DISTINCT o.b FROM tray o WHERE o.num IN (1.00)) WHERE 1 >= (SELECT b FROM tray f WHERE (f.b = r.a OR 2 <> 4) ORDER BY 1 LIMIT 1);

-- case: unsigned-decimal-through-a-union
-- about: it would lose its UNSIGNED
-- on: mysql
SELECT fee FROM toll t WHERE 0.00 <= t.id OR 1 = 1;

-- case: decimal-constant-with-two-readers
-- about: from the second row on, it would have the scale of the average
-- on: mysql
-- must: rewrite
SELECT w.k, COALESCE((SELECT AVG(t.b) FROM tray t WHERE t.b = w.k + 9), w.k) AS v FROM (SELECT 1.0 AS k, COUNT(*) OVER (PARTITION BY a) AS unread FROM rack) w;

-- case: partition-of-missing-times
-- about: each NULL would be a partition of its own
-- on: mysql
SELECT s.id, (SELECT SUM(o.id) FROM shift o WHERE o.starts <=> s.starts) AS total FROM shift s;

-- case: sorted-groups-of-missing-times
-- about: the original has a group for each NULL, and groups that are hashed have one for all
-- on: mysql
-- must: pass
SELECT starts, COUNT(DISTINCT crew) AS n FROM shift GROUP BY starts;

-- case: ranks-of-missing-times
-- about: the original gives each NULL a rank of its own, and a count would not
-- on: mysql
-- must: pass
SELECT d.id FROM (SELECT id, RANK() OVER (PARTITION BY crew ORDER BY starts) AS place FROM shift) d WHERE d.place = 1;

-- case: partition-of-times-that-are-never-missing
-- on: mysql
-- must: rewrite
SELECT s.id, (SELECT SUM(o.id) FROM shift o WHERE o.ends <=> s.ends) AS total FROM shift s;

-- case: extremes-of-an-indexed-enum
-- about: the subquery compares names; groups that are read from the index would compare positions
-- on: mysql mariadb
-- must: pass
SELECT l.id, (SELECT MIN(a.level) FROM alarm a WHERE a.lot_id = l.id) AS least FROM lot l;

-- case: extremes-of-an-indexed-set
-- on: mysql mariadb
-- must: pass
SELECT l.id, (SELECT MAX(a.days) FROM alarm a WHERE a.lot_id = l.id) AS most FROM lot l;

-- case: extremes-of-an-enum-in-a-view
-- on: mysql mariadb
-- must: pass
SELECT l.id, (SELECT MIN(a.level) FROM any_alarm a WHERE a.lot_id = l.id) AS least FROM lot l;

-- case: extremes-of-an-enum-without-an-index
-- on: mysql mariadb
-- must: rewrite
-- except: mysql: a group's MIN is a VARCHAR, and the subquery's a CHAR
SELECT l.id, (SELECT MIN(a.noted) FROM alarm a WHERE a.lot_id = l.id) AS least FROM lot l;

-- case: flag-of-a-subquery-is-a-number
-- about: on MariaDB the subquery gives 2, and the column true
-- on: mysql mariadb
-- must: rewrite
SELECT l.id, (SELECT c.passed FROM check_up c WHERE c.lot_id = l.id ORDER BY c.id DESC LIMIT 1) AS passed FROM lot l;

-- case: flag-of-a-subquery-in-a-derived-table
-- on: mariadb
-- must: rewrite
-- rules: dependent-join
SELECT id, passed FROM (SELECT l.id, (SELECT MAX(c.passed) FROM check_up c WHERE c.lot_id = l.id) AS passed FROM lot l) listed WHERE passed > 0;

-- case: groups-of-a-flag-of-a-subquery
-- on: mariadb
SELECT d.passed, COUNT(*) AS n FROM (SELECT (SELECT MAX(c.passed) FROM check_up c WHERE c.lot_id = l.id) AS passed FROM lot l) d GROUP BY d.passed HAVING d.passed = 2;

-- case: large-objects-of-subqueries
-- about: each is reported as the next larger type
-- on: mariadb
-- must: rewrite
SELECT l.id, (SELECT r.short FROM remark r WHERE r.id = l.id) AS short, (SELECT r.plain FROM remark r WHERE r.id = l.id) AS plain, (SELECT r.lengthy FROM remark r WHERE r.id = l.id) AS lengthy, (SELECT r.bytes FROM remark r WHERE r.id = l.id) AS bytes FROM lot l;

-- case: extreme-of-an-unsigned-decimal
-- about: through CASE, it would be signed
-- on: mysql
SELECT (SELECT COUNT(*) FROM toll WHERE id = 1) AS n, (SELECT MAX(fee) FROM toll WHERE id > 1) AS most;

-- case: float-in-a-text
-- about: the derived table's column is spelt 1.1, and the expression 1.100000023841858
-- on: mysql mariadb
SELECT d.id, CONCAT(d.v, ' kg') AS r FROM (SELECT l.id, COALESCE((SELECT r.weight FROM reading r WHERE r.lot_id = l.id ORDER BY r.id LIMIT 1), o.weight) AS v FROM lot l, reading o WHERE o.id = 1) d;

-- case: float-in-a-sum
-- on: mysql
-- must: rewrite
SELECT l.id, ROUND(COALESCE((SELECT MAX(r.weight) FROM reading r WHERE r.lot_id = l.id), 0) * 2, 1) AS r FROM lot l;

-- case: time-against-a-text
-- about: the column compares as a time, and the expression as a text
-- on: mysql mariadb
SELECT d.id, d.v > '9:30' AS r FROM (SELECT l.id, COALESCE((SELECT r.clock FROM reading r WHERE r.lot_id = l.id ORDER BY r.id LIMIT 1), o.clock) AS v FROM lot l, reading o WHERE o.id = 1) d;

-- case: moment-against-a-number
-- about: the column takes the number for a day, and the expression becomes a number of 14 digits
-- on: mysql mariadb
SELECT d.id, d.v > 20240115 AS r FROM (SELECT l.id, COALESCE((SELECT r.taken FROM reading r WHERE r.lot_id = l.id ORDER BY r.id LIMIT 1), o.taken) AS v FROM lot l, reading o WHERE o.id = 1) d;

-- case: moment-against-a-bound-number
-- on: mysql mariadb
-- params: int:20240115
SELECT d.id, d.v > ? AS r FROM (SELECT l.id, COALESCE((SELECT r.taken FROM reading r WHERE r.lot_id = l.id ORDER BY r.id LIMIT 1), o.taken) AS v FROM lot l, reading o WHERE o.id = 1) d;

-- case: instant-against-a-number
-- on: mysql mariadb
SELECT d.id, d.v > 20240115 AS r FROM (SELECT l.id, COALESCE((SELECT r.seen FROM reading r WHERE r.lot_id = l.id ORDER BY r.id LIMIT 1), o.seen) AS v FROM lot l, reading o WHERE o.id = 1) d;

-- case: bytes-in-a-document
-- about: they are tagged as a VARBINARY, and would be as a BINARY
-- on: mysql
SELECT d.id, JSON_ARRAY(d.v) AS r FROM (SELECT l.id, (SELECT r.tag FROM reading r WHERE r.id = l.id) AS v FROM lot l) d;

-- case: name-of-an-enum-is-divided
-- about: 0.4286; got 0.42857142857142855
-- on: mysql mariadb
SELECT l.id, (SELECT r.stars FROM reading r WHERE r.id = l.id + 1) / 7 AS r FROM lot l;

-- case: long-number-as-a-text
-- about: as doubles two serials are equal, and in an index they are not
-- on: mysql mariadb
-- must: pass
SELECT s.id, (SELECT COUNT(*) FROM got g WHERE g.serial = s.serial) AS n FROM sent s;

-- case: long-number-as-a-double
-- on: mysql mariadb
-- must: pass
SELECT s.id, (SELECT COUNT(*) FROM got g WHERE g.rough = s.serial) AS n FROM sent s;

-- case: day-as-a-number
-- on: mysql mariadb
-- must: pass
SELECT s.id, (SELECT COUNT(*) FROM got g WHERE g.day = s.stamp) AS n FROM sent s;

-- case: enum-as-a-number
-- about: its position or its name
-- on: mysql mariadb
-- must: pass
SELECT s.id, (SELECT COUNT(*) FROM got g WHERE g.id = s.grade) AS n FROM sent s;

-- case: bits-as-a-text
-- on: mysql mariadb
-- must: pass
SELECT s.id, (SELECT COUNT(*) FROM got g WHERE g.bits = s.label) AS n FROM sent s;

-- case: text-as-bytes
-- on: mariadb
-- must: pass
SELECT s.id, (SELECT COUNT(*) FROM got g WHERE g.label = s.raw) AS n FROM sent s;

-- case: short-text-as-a-long-number
-- about: three digits fit a double
-- on: mysql mariadb
-- must: rewrite
SELECT s.id, (SELECT COUNT(*) FROM got g WHERE g.label = s.serial) AS n FROM sent s;

-- case: grouped-bits-against-a-text
-- about: the groups hold a number, and DISTINCT would hold bits
-- on: mysql mariadb
-- must: pass
SELECT COUNT(*) AS n FROM (SELECT g.bits, COUNT(*) AS unread FROM got g JOIN sent s ON s.id = g.id GROUP BY g.bits) d WHERE d.bits > '9';

-- case: time-against-a-fraction
-- about: an index would look up midnight
-- on: mariadb
-- must: pass
SELECT l.id FROM lot l WHERE (SELECT r.clock FROM reading r WHERE r.id = l.id) = 0.1;

-- case: time-against-a-time
-- on: mysql mariadb
-- must: rewrite
SELECT l.id, (SELECT COUNT(*) FROM reading r WHERE r.lot_id = l.id AND r.clock BETWEEN '9:30' AND TIME '17:00:00') AS n FROM lot l;

-- case: bits-against-bits
-- on: mysql mariadb
-- must: rewrite
SELECT l.id, (SELECT COUNT(*) FROM got g WHERE g.id = l.id AND (g.bits = 1 OR g.bits = b'110001')) AS n FROM lot l;

-- case: key-of-groups-left-of-in
-- about: without its DISTINCT, the table is merged, and the test would be made on the next seat
-- on: mariadb
-- must: rewrite
SELECT d.seat, COUNT(*) AS n, d.seat IN (SELECT l.id FROM lot l) AS known FROM (SELECT DISTINCT id, seat FROM vote) d GROUP BY d.seat;

-- case: computed-key-in-a-subquery
-- about: with the key computed in a merged table, the subquery would see the group before
-- on: mariadb
-- must: rewrite
SELECT v.seat, COUNT(DISTINCT v.voter) AS n, (SELECT l.size FROM lot l WHERE l.id + 0 = v.seat) AS size FROM vote v WHERE v.seat >= ALL (SELECT l.id FROM lot l WHERE l.id = v.voter) GROUP BY v.seat, v.voter;

-- case: key-of-a-needless-distinct-in-a-subquery
-- about: without its DISTINCT, the table is merged
-- on: mariadb
-- must: rewrite
SELECT d.k, COUNT(DISTINCT d.voter) AS n, (SELECT l.size FROM lot l WHERE l.id + 0 = d.k) AS size FROM (SELECT DISTINCT id, seat + 0 AS k, voter FROM vote) d GROUP BY d.k;

-- case: all-of-a-null-in-a-sorted-list
-- about: joined to the combined subqueries, the rows would be stored to be sorted, and NULL become 0
-- on: mariadb
SELECT l.id <= ALL (SELECT b.fee FROM berth b) AS least, (SELECT MIN(v.seat) FROM vote v) AS low, (SELECT MAX(v.voter) FROM vote v) AS high FROM lot l ORDER BY 2, 1;

-- case: all-of-a-null-under-distinct
-- about: the original stores its rows, and a join would not lose the NULL as it does
-- on: mariadb
SELECT DISTINCT l.id <= ALL (SELECT b.fee FROM berth b WHERE b.id > l.id) AS least FROM lot l;

-- case: all-of-a-null-as-a-condition
-- on: mariadb
-- must: rewrite
SELECT l.id, CASE WHEN NOT (l.id <= ALL (SELECT b.fee FROM berth b WHERE b.id > l.id)) THEN 1 END AS above FROM lot l WHERE l.size = 3 OR NOT (l.id < ANY (SELECT b.fee FROM berth b WHERE b.id >= l.id));

-- case: constant-of-a-missing-row-in-a-view
-- about: as the key of a join, the count would be looked up although its row is missing
-- on: mysql mariadb
-- must: rewrite
SELECT v.id, v.berths, (SELECT SUM(b.id) FROM berth b WHERE b.id = v.berths) AS total FROM lot_berth v;

-- case: literal-of-a-missing-row-in-a-view
-- about: the same with a literal, in a view that is not spelt out since it calls a function
-- on: mariadb
-- must: rewrite
SELECT v.id, v.mark, (SELECT SUM(b.id) FROM berth b WHERE b.id = v.mark) AS total FROM lot_mark v;

-- case: constant-of-a-missing-row-in-a-cte
-- on: mariadb
-- must: rewrite
WITH dear AS (SELECT id, 0 AS mark FROM berth WHERE fee > 9) SELECT l.id, d.mark, e.mark AS other, (SELECT SUM(b.fee) FROM berth b WHERE b.id = d.mark) AS fee FROM lot l LEFT JOIN dear d ON d.id = l.size LEFT JOIN dear e ON e.id = l.grade;

-- case: constant-of-a-missing-row-that-can-fail
-- about: the table that guards its errors is merged all the same
-- on: mariadb
-- must: rewrite
SELECT l.id, d.k, (SELECT SUM(b.id) FROM berth b WHERE b.id = d.k) AS total FROM lot l LEFT JOIN (SELECT id, (SELECT LENGTH(GROUP_CONCAT(fee)) - 1 FROM berth) AS k FROM berth WHERE fee > 9) d ON d.id = l.size;

-- case: zerofill-key-beside-a-coalesce
-- about: the statement's own COALESCE does not excuse one that would hide the key, and drop its zeros
-- on: mariadb
SELECT a.serial, COUNT(DISTINCT a.id) AS n, SUM(COALESCE(a.spare, 2)) AS spares FROM badge a LEFT JOIN badge b ON b.up = a.up AND b.id > a.id GROUP BY a.serial;

-- case: stored-average-beside-a-longer-quotient
-- about: COALESCE shows two more digits, which are zeros once the average is stored
-- on: mariadb
SELECT COALESCE((SELECT AVG(b.days) FROM badge b WHERE b.up = a.up), SUM(a.price) / COUNT(*)) AS days FROM badge a GROUP BY a.up;

-- case: cached-average-beside-a-longer-constant
-- on: mariadb
SELECT a.id, CASE WHEN a.id > 0 THEN (SELECT AVG(b.days) FROM badge b WHERE b.up = a.up) ELSE 0.000001 END AS days FROM badge a;

-- case: cached-average-beside-a-double
-- on: mariadb
SELECT a.id, GREATEST((SELECT AVG(b.days) FROM badge b WHERE b.up = a.up), a.weight) AS days FROM badge a;

-- case: quotient-in-a-wider-union
-- on: mariadb
SELECT a.id / 3 AS third, (SELECT MAX(b.days) FROM badge b WHERE b.up = a.up) AS days FROM badge a UNION ALL SELECT 0.000001, 1;

-- case: average-in-a-wider-union
-- on: mariadb
SELECT (SELECT AVG(b.days) FROM badge b WHERE b.up = a.up) AS days FROM badge a UNION ALL SELECT 0.000001;

-- case: cached-average-or-zero
-- on: mariadb
-- must: rewrite
SELECT a.id, COALESCE((SELECT AVG(b.days) FROM badge b WHERE b.up = a.up), 0) AS days, IFNULL((SELECT AVG(b.price) FROM badge b WHERE b.up = a.up), 0.00) AS price FROM badge a;

-- case: time-against-a-text-column
-- about: compared, the text gives its time of day; looked up, it matches nothing
-- on: mysql mariadb
SELECT a.id, (SELECT COUNT(*) FROM watch b WHERE b.memo = a.ends) AS n FROM watch a;

-- case: time-against-a-computed-text
-- on: mysql mariadb
SELECT a.id, (SELECT COUNT(*) FROM watch b WHERE NULLIF(b.memo, '') = a.ends) AS n FROM watch a;

-- case: text-of-a-subquery-against-a-date
-- about: as a column, the text would lose its time of day
-- on: mysql
SELECT a.id, a.day = (SELECT MIN(b.memo) FROM watch b WHERE b.id = a.id) AS same FROM watch a;

-- case: nullif-of-a-text-against-a-date
-- on: mysql
SELECT a.id, (SELECT COUNT(*) FROM watch b WHERE NULLIF(a.memo, '') = b.day) AS n FROM watch a;

-- case: text-that-stays-in-its-subquery
-- on: mysql
-- must: rewrite
SELECT a.id, (SELECT COUNT(*) FROM watch b WHERE b.day = a.day) AS n FROM watch a WHERE a.day < (SELECT MIN(l.memo) FROM watch l WHERE l.id = 1);

-- case: distinct-key-of-a-view
-- about: MySQL keeps this DISTINCT, whose table gives the flag another type
-- on: mysql mariadb
SELECT DISTINCT v.id, CASE WHEN EXISTS (SELECT 1 FROM lot l WHERE l.made > v.day) THEN 1 ELSE 0 END AS later FROM watch_day v;

-- case: window-under-and-under-or
-- about: as a window in this list, the count would be read before it is made
-- on: mariadb
-- must: rewrite
SELECT a.id, CASE WHEN a.days > 5 OR (a.days > 0 AND (SELECT COUNT(*) FROM badge b WHERE b.up = a.up) = 3) THEN 'shared' ELSE 'own' END AS kind FROM badge a;

-- case: window-of-a-table-under-and-under-or
-- about: the derived table must not be merged into the condition
-- on: mariadb
-- must: rewrite
SELECT d.id, CASE WHEN d.days > 5 OR d.shared THEN 'shared' ELSE 'own' END AS kind FROM (SELECT DISTINCT id, days, days > 0 AND COUNT(*) OVER (PARTITION BY up) = 3 AS shared FROM badge) d;

-- case: window-under-and-under-or-in-a-sort
-- on: mariadb
-- ordered
SELECT a.id FROM badge a ORDER BY CASE WHEN a.days > 5 OR (a.days > 1 AND (SELECT COUNT(*) FROM badge b WHERE b.up = a.up) = 3) THEN 0 ELSE 1 END, a.id;

-- case: groups-of-a-tiny-blob
-- about: hidden in COALESCE, the keys would all fall into one group
-- on: mariadb
SELECT COUNT(*) AS n FROM crumb a WHERE NOT EXISTS (SELECT 1 FROM crumb b WHERE b.lot_id = a.lot_id) GROUP BY a.bytes HAVING NOT EXISTS (SELECT 1 FROM crumb c WHERE c.bytes = a.bytes AND c.id > 9);

-- case: groups-of-a-tiny-text
-- about: hidden in COALESCE, the keys would all fall into one group
-- on: mariadb
SELECT COUNT(*) AS n FROM crumb a WHERE NOT EXISTS (SELECT 1 FROM crumb b WHERE b.lot_id = a.lot_id) GROUP BY a.note HAVING NOT EXISTS (SELECT 1 FROM crumb c WHERE c.note = a.note AND c.id > 9);

-- case: groups-in-a-joined-list
-- about: computed for each member of the list, most groups would be lost
-- on: mariadb
-- must: rewrite
SELECT c.bay, SUM(c.weight) AS weight FROM crate c GROUP BY c.bay HAVING EXISTS (SELECT 1 FROM haul h JOIN crate x ON x.bay = h.origin WHERE h.target = c.bay);

-- case: groups-joined-to-rows-in-a-joined-list
-- on: mariadb
-- must: rewrite
SELECT c.id FROM crate c WHERE c.id IN (SELECT h.target FROM haul h JOIN crate x ON x.bay = h.origin) AND (SELECT SUM(b.weight) FROM crate b WHERE b.bay = c.id) > 5;

-- case: window-in-a-joined-list
-- on: mariadb
-- must: rewrite
SELECT c.id, (SELECT SUM(b.weight) FROM crate b WHERE b.bay = c.bay) AS weight FROM crate c WHERE c.bay IN (SELECT h.target FROM haul h JOIN crate x ON x.bay = h.origin);

-- case: half-an-average-sorted-by-a-subquery
-- about: the list that computes the sort key is no derived table, and does not round the average
-- on: mysql mariadb
-- ordered
SELECT a.up, 0.5 * AVG(a.days) AS half, CASE WHEN 3 >= (SELECT COUNT(*) FROM badge b) THEN 2 END AS few FROM badge a GROUP BY a.up ORDER BY few, half;

-- case: average-sorted-by-a-subquery
-- on: mysql mariadb
-- must: rewrite
-- ordered
SELECT a.up, AVG(a.days) AS days, (SELECT COUNT(*) FROM lot l WHERE l.size = a.up) AS lots FROM badge a GROUP BY a.up ORDER BY lots, days;

-- case: distinct-over-filtered-groups
-- about: the filter on the key would become HAVING, in the block of DISTINCT
-- on: mysql mariadb
-- must: rewrite
SELECT 1 < (SELECT COUNT(*) FROM lot) AS many, (SELECT DISTINCT g.n * 10 FROM (SELECT COUNT(*) AS n, b.spare FROM badge b GROUP BY b.spare, b.days) g WHERE g.spare IS NULL) AS tens;

-- case: constant-of-a-missing-lateral-row
-- on: mysql
-- must: rewrite
SELECT (SELECT 2 FROM berth b WHERE b.id = d.k) AS found FROM lot l LEFT JOIN LATERAL (SELECT 1 <> 0 AS kept, 3 AS k FROM badge a WHERE a.spare = l.id) d ON d.kept;

-- case: bad-date-beside-a-bound
-- about: combined with the subquery that bounds the key, the 30th of February would be a date
-- on: mysql mariadb
SELECT s.id, (SELECT COUNT(CAST(k.typed AS DATE)) FROM keyed_in k) AS dates FROM notch s WHERE s.id >= (SELECT COUNT(*) FROM keyed_in k);

-- case: bad-date-in-a-bound
-- on: mysql mariadb
SELECT s.id, (SELECT COUNT(YEAR(k.typed)) + COUNT(DATE(k.digits)) FROM keyed_in k) AS dates FROM notch s WHERE s.id >= (SELECT COUNT(k.typed + INTERVAL 1 DAY) FROM keyed_in k);

-- case: bad-bytes-beside-a-bound
-- on: mysql
SELECT s.id, (SELECT COUNT(CAST(k.bytes AS CHAR)) FROM keyed_in k) AS texts FROM notch s WHERE s.id >= (SELECT COUNT(*) FROM keyed_in k);

-- case: month-of-a-bad-date-as-a-key
-- about: MySQL finds the month 0 by a filter, and not by a lookup
-- on: mysql
-- must: pass
SELECT k.typed, (SELECT COUNT(*) FROM notch s WHERE s.id + 0 = MONTH(k.typed)) AS n, (SELECT SUM(s.id) FROM notch s WHERE s.id = MONTH(DATE(k.typed))) AS m FROM keyed_in k;

-- case: good-date-beside-a-bound
-- on: mysql mariadb
-- must: rewrite
SELECT s.id, (SELECT MAX(YEAR(k.stamp)) FROM keyed_in k) + 0.5 AS y FROM notch s WHERE s.id >= (SELECT COUNT(DATE(k.stamp)) FROM keyed_in k);

-- case: nested-or-beside-an-empty-range
-- about: with the inferred bound on y beside it, this OR would crash the server
-- on: mariadb
SELECT c.z FROM cell c WHERE 2 NOT IN (SELECT 2 FROM cell d WHERE (d.y = 7 AND (d.x = 4 OR d.x = 5)) OR (d.y > 9 AND d.y < 7));

-- case: not-in-the-least-of-an-empty-join
-- on: mariadb
-- offers: not-in-to-anti-join
SELECT c.x FROM cell c WHERE c.z NOT IN (SELECT MAX(n.id) FROM notch n, cell d WHERE d.y = d.z);

-- case: time-after-a-missing-time
-- on: mysql
SELECT e.id FROM shift_end e WHERE CASE WHEN e.id > 0 THEN EXISTS (SELECT 1 FROM shift_start s WHERE s.at_time = e.at_time) ELSE TRUE END;

-- case: outer-join-on-the-parent-alone
-- about: counted for each parent, the children would be joined whatever the parent's value
-- on: mariadb
SELECT COUNT(*) FROM notch p LEFT JOIN cell c ON p.id <> 2 AND c.x > 4, cell d, haul h WHERE (d.y = c.y OR c.y IS NULL) AND h.origin = p.id;

-- case: ties-of-indexed-groups
-- on: mariadb
SELECT COUNT(DISTINCT d.x) FROM (SELECT x, y, SUM(x) AS unread FROM cell GROUP BY x, y ORDER BY x, y FETCH FIRST 2 ROWS WITH TIES) d;

-- case: subquery-of-a-total
-- on: mysql mariadb
SELECT g.id, (SELECT COUNT(*) FROM notch o WHERE o.id <> g.id) AS others FROM (SELECT n.id, COUNT(*) AS unread FROM notch n GROUP BY n.id WITH ROLLUP) g;

-- case: subquery-in-a-rollup
-- on: mysql mariadb
SELECT k.digits, (SELECT COUNT(*) FROM notch o WHERE o.id <> k.digits) AS others FROM keyed_in k GROUP BY k.digits WITH ROLLUP;

-- case: long-fraction-against-a-short-text
-- on: mysql mariadb
SELECT a.exact FROM nearly_one a LEFT JOIN nearly_one b ON b.shown = a.exact WHERE b.shown IS NULL;

-- case: microseconds-against-milliseconds
-- about: a lookup among the coarser times would round the finer one
-- on: mysql mariadb
WITH laps AS (SELECT * FROM lap) SELECT COUNT(a.coarse) AS unmatched FROM laps a LEFT JOIN laps b ON b.fine = a.coarse WHERE b.fine IS NULL;

-- case: negated-lowest-integer
-- about: it becomes a float, and is no error
-- on: sqlite
-- must: rewrite
WITH flipped (v) AS (SELECT -v FROM lowest) SELECT a.v, (SELECT COUNT(*) FROM flipped b WHERE b.v = a.v) AS same FROM flipped a;

-- case: lateral-groups-beside-two-lists
-- on: mysql
SELECT a.lot, COUNT(*) AS n FROM (SELECT lot FROM bid GROUP BY lot HAVING lot IN (SELECT w.lot FROM watcher w WHERE MAX(amount) > 10)) a JOIN (SELECT lot FROM bid GROUP BY lot HAVING lot IN (SELECT w.lot FROM watcher w WHERE MAX(amount) > 10)) b ON b.lot = a.lot GROUP BY a.lot;

-- case: date-against-a-set
-- on: mysql mariadb
SELECT COUNT(*) FROM holiday h, holiday_wish w WHERE h.d = w.d AND (h.d = '2024-05-01' OR h.d = '2024-05-01');

-- case: groups-between-two-lists
-- about: the groups of each list member have one place in their table, and would pass for repeats
-- on: mariadb
-- must: rewrite
SELECT COUNT(*), COUNT(b.least) FROM (SELECT g.most, g.least FROM pick p JOIN (SELECT aisle, bin, MAX(units) AS most, MIN(units) AS least FROM shelved GROUP BY aisle, bin) g ON g.aisle = p.aisle AND g.bin = p.bin WHERE p.urgency > 10) a JOIN (SELECT g.most, g.least FROM pick p JOIN (SELECT aisle, bin, MAX(units) AS most, MIN(units) AS least FROM shelved GROUP BY aisle, bin) g ON g.aisle = p.aisle AND g.bin = p.bin WHERE p.urgency > 10) b ON b.most = a.most GROUP BY a.least;

-- case: vast-rounded-float-as-a-key
-- on: mysql mariadb
-- must: rewrite
-- except: mariadb: a larger value would be stored as 1e17, as in huge-rounded-double-as-a-key
WITH whole (v, r) AS (SELECT v, ROUND(v) FROM vast) SELECT a.r, (SELECT COUNT(b.r) FROM whole b WHERE b.v = a.r) AS same FROM whole a;

-- case: filter-over-the-rollup-of-one-row
-- about: as HAVING, the filter would crash MariaDB
-- on: mariadb
-- must: rewrite
SELECT (SELECT COUNT(*) FROM keyed_in) AS a, (SELECT COUNT(digits) FROM keyed_in) AS b, g.id FROM (SELECT n.id FROM notch n WHERE n.id = 3 GROUP BY n.id WITH ROLLUP) g WHERE g.id = 3;

-- case: difference-left-over-from-the-row-before
-- about: its rate cannot leave the subquery, so every form would keep the difference correlated
-- on: mysql
-- must: pass
SELECT (SELECT COUNT(*) FROM tariff x WHERE EXISTS (SELECT CASE WHEN TRUE THEN t.zone END FROM tariff t WHERE t.rate = f.rate EXCEPT ALL SELECT g.zone FROM fare g GROUP BY g.zone)) AS n FROM fare f;

-- case: year-against-a-date
-- on: mysql mariadb
-- must: pass
SELECT v.n, (SELECT COUNT(*) FROM vintage o WHERE o.n < v.n) AS earlier FROM vintage v WHERE v.y = '2001-01-01';

-- case: marker-type-after-a-probe
-- about: a timeout set for the probe would have H2 prepare the original again, and type it by its value
-- on: h2
-- ordered
-- params: null:int
-- then: int:2
SELECT g.small + ? AS moved, t.owner FROM tally t LEFT JOIN (SELECT COUNT(u.owner) AS unread, u.small FROM tally u GROUP BY u.id, u.small) g ON t.owner = g.small ORDER BY 1 LIMIT 4;

-- case: own-row-joined-in-a-subquery
-- on: h2
SELECT a.id, (SELECT COUNT(*) FROM tally u WHERE u.owner = a.id) AS n FROM tallied a WHERE EXISTS (SELECT 1 FROM tallied b LEFT JOIN tally t ON t.id = b.id WHERE b.code = a.code AND t.owner > 0);

-- case: filter-on-a-rounded-average
-- about: in WHERE the mean is 1.66666..., and in a CASE it is 1.6667
-- on: mysql mariadb
SELECT (SELECT COUNT(*) FROM rated WHERE best = 1) AS poor, (SELECT COUNT(*) FROM rated WHERE mean = 1.6667) AS fair;

-- case: rounded-average-in-one-arm
-- on: mysql mariadb
SELECT r.id FROM rating r JOIN rated d ON d.film = r.film WHERE d.mean BETWEEN 1.6667 AND 1.9 OR r.id = 2;

-- case: rounded-average-under-not-exists
-- on: mysql mariadb
SELECT r.id FROM rating r WHERE NOT EXISTS (SELECT 1 FROM rated d WHERE d.film = r.film AND d.mean BETWEEN 1.6667 AND 1.9);

-- case: count-of-rounded-averages
-- about: the test stays where it is, and the average must stay an AVG
-- on: mysql mariadb
-- must: rewrite
SELECT r.id, (SELECT COUNT(*) FROM rated d WHERE d.film = r.film AND d.mean BETWEEN 1.6667 AND 1.9) AS fair FROM rating r;

-- case: filtered-constant-as-a-set
-- on: mysql mariadb
-- must: rewrite
SELECT r.film, (SELECT COUNT(*) FROM rating o WHERE o.stars = r.film) AS n FROM rating r WHERE r.film NOT IN (SELECT k FROM (SELECT 3 AS k) given WHERE k > 0);

-- case: filter-on-two-matches
-- about: MySQL would take the second subquery for the first
-- must: rewrite
-- on: mysql mariadb
SELECT r.id FROM rating r WHERE COALESCE((SELECT 1 FROM rating o WHERE o.film = r.id ORDER BY o.id LIMIT 1), 0) = 1 AND COALESCE((SELECT 1 FROM rating o WHERE o.stars = r.id ORDER BY o.id LIMIT 1), 0) = 0;

-- case: sort-by-two-matches
-- on: mysql mariadb
-- must: rewrite
-- ordered
SELECT r.id FROM rating r ORDER BY (SELECT 1 FROM rating o WHERE o.film = r.id ORDER BY o.id LIMIT 1), (SELECT 1 FROM rating o WHERE o.stars = r.id ORDER BY o.id LIMIT 1) DESC, r.id DESC LIMIT 2;

-- case: year-against-a-text
-- on: mysql mariadb
WITH pair AS (SELECT b.made, b.label FROM bottle a, bottle b WHERE a.made = b.made) SELECT p.label FROM pair p WHERE (SELECT COUNT(*) FROM pair q WHERE q.made = p.label) > 0;

-- case: length-of-a-fixed-decimal
-- on: mysql mariadb
SELECT p.price, q.price FROM (SELECT * FROM bottle WHERE LENGTH(price) <> 3 AND price = 1.10) p LEFT JOIN (SELECT * FROM bottle WHERE LENGTH(price) <> 3 AND price = 1.10) q ON q.price = p.price WHERE p.price = 1.1;

-- case: interval-with-a-sign
-- on: mysql
SELECT -INTERVAL 1 YEAR + l.made AS earlier, (SELECT COUNT(*) FROM test t WHERE t.grade = l.grade) AS n FROM lot l;

-- case: two-keys-from-a-join
-- about: MariaDB scans the set, and compares a column of it that it has not stored
-- on: mariadb
-- must: rewrite
SELECT d.ship FROM (SELECT c.ship, p.port FROM crew c, call_at p WHERE c.ship = p.ship GROUP BY c.ship, p.port) d JOIN (SELECT e.port, MAX(e.ship) AS newest FROM (SELECT c.ship, p.port FROM crew c, call_at p WHERE c.ship = p.ship GROUP BY c.ship, p.port) e GROUP BY e.port) g ON g.port = d.port AND g.newest = d.ship;

-- case: subquery-beside-a-test-of-groups
-- about: in HAVING, MariaDB would lose the group
-- on: mysql mariadb
-- must: rewrite
SELECT d.agent FROM (SELECT DISTINCT agent FROM complaint WHERE solved = 1 GROUP BY agent HAVING COUNT(*) = 1) d WHERE (SELECT g.n FROM (SELECT agent, COUNT(*) AS n FROM complaint WHERE solved > 0 GROUP BY agent) g WHERE g.agent = d.agent) = 1;

-- case: window-over-distinct-counts
-- about: in one block, MySQL would skip through the index and count nothing
-- on: mysql mariadb
-- must: rewrite
SELECT g.n, RANK() OVER (ORDER BY g.n) AS place FROM (SELECT door, COUNT(DISTINCT badge) AS n, (SELECT COUNT(*) FROM digit) AS unread FROM swipe GROUP BY door) g;

-- case: match-tested-a-block-above
-- about: through two merged tables, MySQL would take the marker of a match for a constant
-- on: mysql mariadb
-- must: rewrite
SELECT d.film FROM (SELECT film + 0 AS film FROM rating) d WHERE COALESCE((SELECT 1 FROM rating o WHERE o.stars = d.film ORDER BY o.id LIMIT 1), 0) = 1 AND (SELECT 1 FROM complaint t WHERE t.agent = d.film ORDER BY t.id LIMIT 1) IS NULL;

-- case: filter-on-a-union-of-texts-and-numbers
-- about: each branch compares in its own type, unless a subquery keeps the filter out
-- on: mariadb
SELECT COUNT(*) FROM (SELECT label AS k FROM bottle UNION ALL SELECT (SELECT MAX(o.stars) FROM rating o WHERE o.film = r.id) FROM rating r) u WHERE u.k < 'x';

-- case: filter-on-a-union-of-texts-and-dates
-- on: mysql mariadb
SELECT COUNT(*) FROM (SELECT label AS k FROM bottle UNION ALL SELECT (SELECT MAX(t.made) FROM test t WHERE t.grade = l.grade) FROM lot l) u WHERE u.k = '2024-1-31';

-- case: count-of-nearly-equal-sums
-- about: such sums are compared to two digits, and EXISTS would look them up with all
-- on: mysql mariadb
SELECT d.account FROM (SELECT account, SUM(amount) AS balance FROM posting GROUP BY account) d WHERE (SELECT COUNT(*) FROM (SELECT SUM(amount) AS balance FROM posting GROUP BY account) e WHERE e.balance = d.balance AND e.balance = 0.0) = 0;

-- case: rounded-average-in-a-shared-join
-- on: mysql mariadb
WITH pair AS (SELECT r.id, d.mean FROM rated d, (SELECT DISTINCT id, film FROM rating) r WHERE r.film = d.film) SELECT (SELECT COUNT(*) FROM pair WHERE id = 2) AS second, (SELECT COUNT(*) FROM pair WHERE mean = 1.6667) AS fair, (SELECT COUNT(*) FROM complaint WHERE solved = 1) AS solved, (SELECT COUNT(*) FROM complaint WHERE solved = 0) AS unsolved;

-- case: rounded-quotient-of-constants
-- on: mysql mariadb
WITH share AS (SELECT 5 / 3 AS v) SELECT a.v FROM share a WHERE NOT EXISTS (SELECT 1 FROM share b WHERE b.v = a.v AND b.v BETWEEN 1.6667 AND 1.6667);

-- case: year-of-two-digits
-- on: mariadb
-- must: pass
SELECT c.made FROM cask c WHERE c.made = 2060 AND (SELECT COUNT(*) FROM cask o WHERE o.made = 2060 AND o.made = c.made) > 0;

-- case: number-longer-than-any-decimal
-- about: it is cut where it is stored, and whole where it is not
-- on: mysql mariadb
-- must: pass
SELECT (SELECT SUM(b.v) FROM (SELECT 8888888888888888888888888888888888888888888888888888888888888888888888 + 1 AS v) b WHERE b.v = a.v) AS n FROM (SELECT 8888888888888888888888888888888888888888888888888888888888888888888888 + 1 AS v) a;

-- case: sum-of-earlier-rows-before-a-fraction
-- about: the sum up to a day, less that day's, would be a float
-- on: sqlite
-- rules: subquery-to-window
SELECT d.day, (SELECT SUM(e.amount) FROM dose e WHERE e.day < d.day) AS earlier FROM dose d;

-- case: extremes-of-later-rows
-- on: sqlite
-- rules: subquery-to-window
SELECT d.day, (SELECT MAX(e.amount) FROM dose e WHERE e.day > d.day) AS most, (SELECT AVG(e.amount) FROM dose e WHERE e.day > d.day) AS mean FROM dose d;

-- case: signed-number-of-a-column
-- about: it would count the columns that are left
-- on: sqlite mysql mariadb
-- must: pass
SELECT d.stars, (SELECT COUNT(*) FROM complaint t WHERE t.solved = d.stars) AS n FROM (SELECT film, id, stars FROM rating ORDER BY +2 DESC LIMIT 2) d;

-- case: number-of-a-column-with-a-collation
-- on: sqlite
-- must: pass
SELECT d.stars, (SELECT COUNT(*) FROM complaint t WHERE t.solved = d.stars) AS n FROM (SELECT film, id, stars FROM rating ORDER BY 2 COLLATE NOCASE DESC LIMIT 2) d;

-- case: set-joined-by-a-column-and-its-successor
-- on: mysql mariadb
SELECT a.target FROM (SELECT * FROM stage s, hop h WHERE h.source = s.n AND h.target = s.n + 1) a LEFT JOIN (SELECT * FROM stage s, hop h WHERE h.source = s.n AND h.target = s.n + 1) b ON b.n = a.target WHERE b.n IS NULL;

-- case: groups-of-one-membership
-- about: with the filter below the groups, their key would be 0
-- on: mysql mariadb
WITH seen AS (SELECT d, d IN (SELECT solved FROM complaint) AS known FROM digit) SELECT s.d, g.n FROM seen s JOIN (SELECT known, COUNT(*) AS n FROM seen GROUP BY known) g ON g.known = s.known WHERE s.known = 1;

-- case: number-negated-twice
-- about: in a condition, MariaDB would drop both negations
-- on: mysql mariadb
SELECT f.id, (SELECT COUNT(*) FROM rating o WHERE o.film = f.id) AS n FROM (SELECT id, NOT NOT stars AS starred FROM rating) f WHERE f.starred = 1;

-- case: dates-of-a-sorted-shared-cte
-- about: as a column of a stored copy, the date would be compared in another way
-- on: mysql mariadb
WITH noted AS (SELECT CAST(moment AS DATE) AS day, moment FROM memo ORDER BY id) SELECT COUNT(DISTINCT a.moment) FROM noted a JOIN noted b ON b.day = a.moment;

-- case: fixed-year-against-another
-- about: where EXISTS is not joined in, MariaDB finds no row
-- on: mysql mariadb
SELECT a.label, (SELECT COUNT(*) FROM (SELECT * FROM bottle WHERE made = 2000) b WHERE b.label = a.label AND EXISTS (SELECT 1 FROM (SELECT * FROM bottle WHERE made = 2000) c WHERE c.made = b.made AND c.label >= a.label)) AS n FROM bottle a;

-- case: join-on-a-fixed-year
-- on: mysql mariadb
-- must: rewrite
SELECT a.label, (SELECT COUNT(*) FROM rating r WHERE r.film = a.price) AS n FROM bottle a JOIN bottle b ON b.made = a.made WHERE a.made = 2000;

-- case: hexadecimal-in-a-subquery-of-numbers
-- about: MySQL reads it as 97 in a join, and as the text 'a', which is 0, in a subquery
-- on: mysql mariadb
SELECT r.id FROM rating r WHERE X'61' IN (SELECT d FROM digit) OR r.id < 2;

-- case: hexadecimal-picked-by-if
-- on: mysql mariadb
SELECT g.d, (SELECT COUNT(*) FROM rating r WHERE g.d = IF(r.id > 2, 0x03, 0x01)) AS n FROM digit g;

-- case: hexadecimal-as-a-subquery
-- on: mysql mariadb
SELECT g.d FROM digit g WHERE g.d = (SELECT 0x03 FROM rating r WHERE r.id = g.d + 1);

-- case: hexadecimal-beside-a-column
-- on: mysql mariadb
-- must: rewrite
SELECT g.d, (SELECT COUNT(*) FROM rating r WHERE r.film = g.d AND r.stars & 0x02 = 0x02) AS n FROM digit g;

-- case: filter-on-a-column-made-of-a-partition-key
-- about: as a filter on the key, it would leave 'a' out of the partition of 'A'
-- on: postgres mysql mariadb
-- must: rewrite
SELECT w.lowest FROM (SELECT ASCII(letter) % 3 AS code, MIN(score) OVER (PARTITION BY letter ORDER BY id) AS lowest FROM initial) w LEFT JOIN digit g ON g.d = w.code WHERE w.code >= 2;

-- case: default-of-a-missing-row-before-in
-- about: without DISTINCT the table is merged, and MariaDB seeks the default instead of NULL
-- on: mysql mariadb
SELECT g.d, r.film NOT IN (SELECT stars FROM rating) AS other FROM digit g LEFT JOIN (SELECT DISTINCT id, COALESCE(film, 2) AS film FROM rating) r ON r.id = g.d;

-- case: branches-above-a-grouped-table
-- about: the outer derived table is merged, so its 2 does not become 2.0
-- on: mysql mariadb
SELECT x.weight, (SELECT COUNT(*) FROM digit g WHERE g.d = x.film) AS n FROM (SELECT film, CASE WHEN votes > 1 THEN 1.5 ELSE 2 END AS weight FROM (SELECT film, COUNT(*) AS votes FROM rating GROUP BY film) y) x;

-- case: quotient-above-a-grouped-table
-- about: the outer derived table is merged, so its quotient is not rounded
-- on: mysql mariadb
SELECT x.share * 3000 AS scaled, (SELECT COUNT(*) FROM digit g WHERE g.d = x.film) AS n FROM (SELECT film, votes / 3 AS share FROM (SELECT film, COUNT(*) AS votes FROM rating GROUP BY film) y) x;

-- case: quotient-above-a-cte-with-distinct
-- on: mysql mariadb
WITH y AS (SELECT DISTINCT film, stars FROM rating), x AS (SELECT film, stars / 3 AS share FROM y) SELECT x.share * 3000 AS scaled, (SELECT COUNT(*) FROM digit g WHERE g.d = x.film) AS n FROM x;

-- case: correlated-having-beside-an-average
-- about: it would stay in HAVING, where it can crash MySQL
-- on: mysql
-- must: pass
WITH w AS (SELECT DISTINCT stars, id FROM rating) SELECT MAX(u.stars) AS best, 0.5 * AVG(u.stars) AS half FROM (SELECT stars FROM w UNION ALL SELECT stars FROM w) u GROUP BY u.stars HAVING NOT EXISTS (SELECT 1 FROM w WHERE w.id = u.stars OR w.id <> u.stars);

-- case: text-made-of-exists
-- about: on MariaDB it is binary, and so minds case
-- on: mysql mariadb
SELECT s.id FROM star s WHERE CONCAT(EXISTS (SELECT 1 FROM star o WHERE o.kind = s.id), 'a') = '1A';

-- case: text-made-of-a-count-that-could-be-exists
-- on: mysql mariadb
SELECT s.id, CONCAT((SELECT COUNT(*) FROM star o WHERE o.kind = s.id) > 0, 'a') = '1A' AS same FROM star s;

-- case: text-made-of-a-column-that-is-exists
-- on: mysql mariadb
WITH f AS (SELECT s.id, EXISTS (SELECT 1 FROM star o WHERE o.kind = s.id) AS found FROM star s) SELECT id FROM f WHERE CONCAT(found, 'a') = '1A';

-- case: text-made-of-the-largest-exists
-- on: mysql mariadb
SELECT CHAR_LENGTH(CONCAT(MAX(EXISTS (SELECT 1 FROM star o WHERE o.kind = s.id)), 'é')) AS n FROM star s;

-- case: exists-or-a-text
-- on: mysql mariadb
SELECT s.id, IF(s.id > 1, EXISTS (SELECT 1 FROM star o WHERE o.kind = s.id), 'a') = 'A' AS same FROM star s;

-- case: exists-united-with-a-text
-- on: mysql mariadb
SELECT CHAR_LENGTH(u.found) AS n FROM (SELECT EXISTS (SELECT 1 FROM star o WHERE o.kind = s.id) AS found FROM star s UNION ALL SELECT 'é') u;

-- case: text-picked-by-exists
-- on: mysql mariadb
-- must: rewrite
SELECT IF(EXISTS (SELECT 1 FROM star o WHERE o.kind = s.id), 'yes', 'no') AS answer, SUM(EXISTS (SELECT 1 FROM star o WHERE o.kind = s.id)) AS n FROM star s GROUP BY s.id;

-- case: largest-of-huge-rounded-doubles
-- about: MariaDB would store 1e17 for it in the groups of a derived table
-- on: mysql mariadb
SELECT s.id, (SELECT MAX(ROUND(o.mass)) FROM star o WHERE o.kind = s.id) AS most FROM star s;

-- case: huge-rounded-double-as-a-key
-- on: mysql mariadb
WITH r AS (SELECT id, TRUNCATE(mass, 1) AS mass FROM star) SELECT s.id, (SELECT COUNT(*) FROM r o WHERE o.mass <= s.mass) AS n FROM r s;

-- case: huge-rounded-double-beside-a-window
-- on: mysql mariadb
SELECT s.id, ROUND(s.mass, 1) AS mass, (SELECT COUNT(*) FROM star o WHERE o.kind = s.kind) AS n FROM star s;

-- case: huge-rounded-power
-- on: mysql mariadb
SELECT s.id, (SELECT MAX(FLOOR(POW(10, 17 + o.id))) FROM star o WHERE o.kind = s.id) AS most FROM star s;

-- case: huge-sum-rounded-in-the-list
-- on: mysql mariadb
-- must: rewrite
SELECT s.id, (SELECT ROUND(SUM(o.mass), 2) FROM star o WHERE o.kind = s.id) AS total FROM star s;

-- case: huge-rounded-double-in-a-sorted-list
-- about: the join would be sorted in a temporary table
-- on: mysql mariadb
-- must: rewrite
-- ordered
SELECT ROUND(s.mass) AS mass, (SELECT SUM(o.id) FROM star o WHERE o.kind = s.id) AS total FROM star s ORDER BY total, s.id;

-- case: huge-rounded-double-of-a-merged-table
-- on: mysql mariadb
-- ordered
SELECT s.mass + 1 AS mass, (SELECT SUM(o.id) FROM star o WHERE o.kind = s.id) AS total FROM (SELECT id, ROUND(mass) AS mass FROM star) s ORDER BY total, s.id;

-- case: sorted-by-a-huge-rounded-double
-- on: mysql mariadb
-- must: rewrite
-- ordered
SELECT s.id, (SELECT SUM(o.id) FROM star o WHERE o.kind = s.id) AS total FROM star s ORDER BY ROUND(s.mass), total;

-- case: sorted-by-a-listed-huge-rounded-double
-- on: mysql mariadb
-- must: rewrite
-- ordered
SELECT FLOOR(s.mass) AS mass, (SELECT SUM(o.id) FROM star o WHERE o.kind = s.id) AS total FROM star s ORDER BY 1 DESC, total DESC LIMIT 2;

-- case: huge-rounded-double-that-the-original-stores
-- about: the original itself gives 1e17
-- on: mariadb
-- must: rewrite
SELECT CEIL(s.mass) AS mass, COUNT(o.id) AS n FROM star s LEFT JOIN star o ON o.kind = s.id GROUP BY s.id, s.mass ORDER BY 2, s.id;

-- case: constant-subquery-in-a-correlated-set
-- about: as a join, the left side is cheap enough for MariaDB to run it while planning, and then to find it in any set
-- on: mysql mariadb
SELECT s.id, (SELECT MAX((SELECT 7 FROM star k WHERE k.id = m.kind)) FROM star m) IN (SELECT o.id FROM star o WHERE o.kind <=> s.kind) AS found FROM star s;

-- case: zeros-of-a-key-that-is-joined-to-a-plain-one
-- about: in a join, the database spells the plain number in the place of the filled one
-- on: mysql mariadb
SELECT d.id FROM depot d WHERE LENGTH(CAST(d.zip AS CHAR)) = 5 AND (SELECT COUNT(*) FROM parcel p WHERE p.zip = d.zip) > 0;

-- case: count-of-nothing-beside-a-count-of-all
-- about: H2 would ignore the FILTER, and take both counts from the table's size
-- must: rewrite
-- on: h2
SELECT (SELECT COUNT(*) FROM rating WHERE film = 1 AND 1 = 0) AS none, (SELECT COUNT(*) FROM rating WHERE film >= NULL) AS unknown_films, (SELECT COUNT(*) FROM rating) AS total;

-- case: largest-key-that-a-marker-switches-off
-- must: rewrite
-- on: h2
-- params: int:0
-- then: int:1
SELECT (SELECT MAX(id) FROM rating WHERE ? = 1) AS latest, (SELECT COUNT(*) FROM rating) AS total;

-- case: distinct-count-of-a-null-subquery
-- about: with its filter in a CASE, MySQL would count the NULL
-- on: mysql mariadb
SELECT (SELECT COUNT(DISTINCT latest) FROM (SELECT s.id, (SELECT MAX(o.id) FROM star o WHERE o.kind = 9) AS latest FROM star s) v WHERE latest <= 1) AS n, (SELECT MIN(latest) FROM (SELECT s.id, (SELECT MAX(o.id) FROM star o WHERE o.kind = 9) AS latest FROM star s) v) AS least_id;

-- case: average-of-nothing-beside-a-count
-- about: H2 would fold a CASE into NULL, and refuse to average that
-- must: rewrite
-- on: h2
SELECT r.id, (SELECT COUNT(*) FROM rating o WHERE o.film = r.id) AS n, (SELECT AVG(o.stars) FROM rating o WHERE o.film = r.id AND 1 = 0) AS mean FROM rating r;

-- case: distinct-flag-from-groups-that-cannot-exist
-- about: MySQL would see that there are no groups, fold the flag, and not store it as an INT
-- on: mysql
SELECT DISTINCT r.id IN (SELECT o.film FROM rating o WHERE o.film < r.id) AS found FROM rating r;

-- case: rollup-of-a-key-that-is-found-to-be-fixed
-- about: given c.worth = 1, PostgreSQL would keep one of the distinct keys, though the total has NULL
-- on: postgres
SELECT DISTINCT c.worth FROM coin c JOIN rating r ON c.worth = r.id WHERE r.id = 1 GROUP BY ROLLUP (c.worth, r.film);

-- case: sorted-rollup-of-a-key-that-is-found-to-be-fixed
-- on: postgres
-- ordered
SELECT c.worth FROM coin c LEFT JOIN rating r ON c.worth = r.id WHERE r.id = 1 GROUP BY ROLLUP (c.worth) ORDER BY 1 DESC;

-- case: length-of-a-folded-case
-- about: PostgreSQL describes the CASE with no length, and gives its result that of the arm
-- on: postgres
-- must: rewrite
SELECT CASE WHEN b.id > NULL THEN 'b' ELSE b.word END AS word, COALESCE(b.fee, NULL) AS fee, (SELECT SUM(l.size) FROM lot l WHERE l.id = b.lot_id) AS total FROM sticker b;

-- case: length-of-a-case-folded-by-a-bound-value
-- on: postgres
-- must: rewrite
-- params: int:1
SELECT CASE WHEN ? = 1 THEN b.word ELSE 'b' END AS word, (SELECT SUM(l.size) FROM lot l WHERE l.id = b.lot_id) AS total FROM sticker b;

-- case: subquery-in-a-folded-case
-- about: what stands for the subquery has no length
-- on: postgres
-- must: pass
SELECT l.id, CASE WHEN 1 = 1 THEN (SELECT b.fee FROM sticker b WHERE b.lot_id < l.id ORDER BY b.id LIMIT 1) END AS fee, CASE WHEN 1 = 1 THEN (SELECT l.made::VARCHAR(10) FROM sticker b WHERE b.lot_id = l.id LIMIT 1) END AS made FROM lot l;

-- case: folded-case-in-a-derived-table
-- about: its length shows only while the table is merged
-- on: postgres
-- must: pass
SELECT d.word, (SELECT SUM(l.size) FROM lot l WHERE l.id = d.lot_id) AS total FROM (SELECT lot_id, CASE WHEN kind = 1 THEN word END AS word FROM (SELECT lot_id, word, 1 AS kind FROM sticker) b) d;

-- case: case-on-a-constant-of-an-outer-join
-- about: this one is never folded
-- on: postgres
-- must: rewrite
SELECT l.id, CASE WHEN m.kind = 1 THEN (SELECT b.word FROM sticker b WHERE b.id = l.id) END AS word FROM lot l LEFT JOIN (SELECT id, 1 AS kind FROM sticker) m ON m.id = l.size;

-- case: row-with-a-field-that-becomes-a-subquery
-- on: mariadb
SELECT l.id FROM (SELECT o.grade, o.grade AS same FROM lot o GROUP BY o.grade) g JOIN lot l ON l.size = g.grade WHERE (2, g.same) IN (SELECT 0, 3 FROM lot UNION ALL SELECT 2, 2 FROM lot);
