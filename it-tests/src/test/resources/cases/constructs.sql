-- Constructs whose order, rows or spelling a careless plan would change.

-- setup
CREATE TABLE customer (id INT PRIMARY KEY, region_id INT, name VARCHAR(20), tags VARCHAR(40));
CREATE TABLE sale (id INT PRIMARY KEY, customer_id INT, kind_id INT, item VARCHAR(20), qty INT NOT NULL);
CREATE TABLE kind (id INT PRIMARY KEY, name VARCHAR(20));
INSERT INTO customer VALUES (1, 1, 'ann', 'b,a'), (2, 1, 'pad', 'b'), (3, 2, 'cy', NULL), (4, NULL, 'di', 'c,a,b');
INSERT INTO kind VALUES (1, 'retail'), (2, 'bulk');
INSERT INTO sale VALUES (1, 1, 1, 'pen', 5), (2, 1, 2, 'ink', 15), (3, 1, 1, 'cap', 2), (4, 2, 2, 'pad', 25), (5, NULL, 1, 'ink', 1), (6, 4, NULL, NULL, 3);
-- on: postgres sqlite mariadb mysql
CREATE TABLE visit (id INT PRIMARY KEY, day DATE, at TIMESTAMP NULL);
-- on: h2
CREATE TABLE visit (id INT PRIMARY KEY, at TIMESTAMP, since DATE);
-- on: postgres sqlite mariadb mysql
INSERT INTO visit VALUES (1, '2024-01-31', '2024-01-31 23:59:59'), (2, '2024-02-29', '2024-02-29 00:00:00'), (3, NULL, NULL), (4, '2024-01-29', '2024-03-29 12:00:00');
-- on: h2
INSERT INTO visit VALUES (1, '2024-01-31 23:59:59', NULL), (2, '2024-02-29 00:00:00', NULL), (3, NULL, NULL), (4, '2024-03-29 12:00:00', NULL);
-- on: postgres mysql
CREATE TABLE note (id INT PRIMARY KEY, doc JSON);
-- on: postgres mysql
INSERT INTO note VALUES (1, '{"kind": "a", "owner": "cy"}'), (2, '{"kind": "a", "owner": "di"}'), (3, '[]'), (4, NULL);
-- on: postgres
CREATE FUNCTION sales_over(least_qty INT) RETURNS TABLE (customer_id INT, qty INT) STABLE LANGUAGE sql AS 'SELECT customer_id, qty FROM sale WHERE qty > least_qty';
-- on: postgres
CREATE FUNCTION drawn_sales() RETURNS TABLE (customer_id INT) LANGUAGE sql AS 'SELECT customer_id FROM sale';

-- case: aggregate-keeps-the-order-of-its-input
-- on: postgres
-- must: rewrite
SELECT c.id, (SELECT STRING_AGG(t.item, ',') FROM (SELECT s.item FROM sale s WHERE s.customer_id = c.id ORDER BY s.qty DESC) t) AS items FROM customer c;

-- case: aggregate-keeps-the-order-of-a-cte
-- on: postgres
-- must: rewrite
WITH t AS (SELECT * FROM sale ORDER BY qty DESC) SELECT c.id, (SELECT ARRAY_AGG(t.id) FROM t WHERE t.qty > 1) AS ids, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM customer c;

-- case: aggregate-keeps-the-order-left-of-a-join
-- on: postgres
-- must: rewrite
SELECT c.id, l.doc FROM customer c, LATERAL (SELECT JSONB_AGG(t.id) AS doc FROM (SELECT * FROM sale s WHERE s.customer_id = c.id ORDER BY s.qty LIMIT 2) t LEFT JOIN LATERAL (SELECT 1 FROM kind k WHERE k.id = t.kind_id) k ON TRUE) l;

-- case: order-that-an-aggregate-cannot-state
-- on: h2 sqlite
-- must: pass
SELECT c.id, (SELECT GROUP_CONCAT(t.item) FROM (SELECT item FROM sale ORDER BY qty DESC LIMIT 5) t) AS items, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM customer c;

-- case: members-of-an-array-keep-their-order
-- on: postgres
SELECT c.id, (SELECT STRING_AGG(x, '-') FROM UNNEST(STRING_TO_ARRAY(c.tags, ',')) x) AS tags FROM customer c;

-- case: array-of-no-rows-is-empty
-- on: postgres
-- must: rewrite
SELECT c.id, ARRAY(SELECT s.item FROM sale s WHERE s.customer_id = c.id ORDER BY s.qty DESC) AS items FROM customer c;

-- case: result-keeps-the-order-of-a-page
-- must: rewrite
-- except: spark: it loses the ORDER BY below the LIMIT, which a rewrite would have to copy
-- ordered
SELECT c.id, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM (SELECT id FROM customer ORDER BY name DESC LIMIT 3) c;

-- case: limit-keeps-the-order-of-a-page
-- must: rewrite
-- except: spark: it loses the ORDER BY below the LIMIT, which a rewrite would have to copy
-- ordered
SELECT c.id, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM (SELECT id FROM customer ORDER BY name DESC LIMIT 3) c LIMIT 2;

-- case: order-that-the-database-may-drop
-- on: mariadb mysql sqlite
-- must: pass
SELECT c.id, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM (SELECT id FROM customer ORDER BY name DESC) c;

-- case: set-functions-advance-together
-- on: postgres
-- must: rewrite
SELECT c.id, UNNEST(STRING_TO_ARRAY(c.tags, ',')) AS tag, GENERATE_SERIES(1, 3) AS step, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM customer c;

-- case: set-function-that-nothing-reads
-- on: postgres
-- must: rewrite
SELECT c.id, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM (SELECT id, UNNEST(STRING_TO_ARRAY(tags, ',')) AS tag FROM customer) c;

-- case: set-function-before-a-limit
-- on: postgres
-- must: rewrite
-- ordered
SELECT c.id, GENERATE_SERIES(1, c.id) AS step, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM customer c ORDER BY c.id, step LIMIT 4;

-- case: set-function-after-a-window
-- on: postgres
-- must: rewrite
SELECT c.id, GENERATE_SERIES(1, 2) AS step, COUNT(*) OVER () AS customers, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM customer c;

-- case: table-function-in-a-subquery
-- on: postgres
-- must: rewrite
SELECT c.id, (SELECT COUNT(*) FROM sale s, GENERATE_SERIES(1, s.qty) g WHERE s.customer_id = c.id AND g > c.id) AS n FROM customer c;

-- case: table-function-of-the-outer-row
-- on: postgres
-- must: rewrite
SELECT c.id, (SELECT SUM(g) FROM GENERATE_SERIES(1, c.region_id) g JOIN sale s ON s.kind_id = g) AS n FROM customer c;

-- case: table-function-that-fails-on-skipped-rows
-- on: postgres
SELECT c.id, (SELECT COUNT(*) FROM sale s, GENERATE_SERIES(1, 9, s.qty - 25) g WHERE s.customer_id = c.id) AS n FROM customer c WHERE c.id = 1;

-- case: whole-row-of-a-missing-match
-- on: postgres
-- must: rewrite
SELECT c.id, COUNT(x.*) AS matched, JSONB_AGG(x ORDER BY x.id) AS doc, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM customer c LEFT JOIN sale x ON x.customer_id = c.id GROUP BY c.id;

-- case: whole-row-of-aggregates
-- on: postgres
-- must: rewrite
SELECT c.id, (SELECT ROW_TO_JSON(t)::text FROM (SELECT COUNT(*) AS "Sales", MAX(s.qty) FROM sale s WHERE s.customer_id = c.id) t) AS doc, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM customer c;

-- case: column-wins-over-a-whole-row
-- on: postgres
-- must: rewrite
SELECT c.id, (SELECT COUNT(item) FROM sale item WHERE item.customer_id = c.id) AS n FROM customer c;

-- case: truth-value-in-json
-- on: mariadb mysql
SELECT JSON_OBJECT('buys', EXISTS (SELECT 1 FROM sale s WHERE s.customer_id = c.id), 'big', c.big) AS doc FROM (SELECT id, id > 2 AS big FROM customer) c;

-- case: json-from-a-subquery
-- on: mariadb sqlite
SELECT JSON_ARRAY(c.id, (SELECT JSON_OBJECT('most', MAX(s.qty)) FROM sale s WHERE s.customer_id = c.id)) AS doc FROM customer c;

-- case: json-from-a-derived-table
-- on: mariadb sqlite
SELECT JSON_ARRAY(c.doc) AS doc, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM (SELECT id, JSON_OBJECT('id', id) AS doc FROM customer LIMIT 9) c;

-- case: collate-on-one-side-of-a-key
-- on: sqlite
-- must: rewrite
SELECT c.id, (SELECT COUNT(*) FROM sale s WHERE s.item = UPPER(c.name) COLLATE NOCASE OR s.customer_id = c.id) AS n FROM customer c;

-- case: collate-on-a-value
-- on: sqlite
-- must: pass
SELECT c.id, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM (SELECT id, name COLLATE NOCASE AS name FROM customer) c WHERE c.name = 'ANN';

-- case: lookup-with-several-rows
-- on: h2 postgres mariadb mysql
-- error
SELECT c.id, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id AND s.kind_id = (SELECT k.id FROM kind k WHERE k.name <> 'x')) AS n FROM customer c;

-- case: lookup-with-no-row
-- on: h2 postgres mariadb mysql
-- must: rewrite
SELECT c.id, (SELECT SUM(s.qty) FROM sale s WHERE s.customer_id = c.id AND s.kind_id = (SELECT k.id FROM kind k WHERE k.name = 'x')) AS n FROM customer c;

-- case: lookup-that-no-row-reaches
-- on: postgres
-- must: rewrite
SELECT c.id, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id AND s.kind_id + 0 = (SELECT k.id FROM kind k WHERE k.name <> 'x')) AS n FROM customer c WHERE c.id = 3;

-- case: row-against-no-row
-- on: postgres mariadb mysql sqlite
-- must: pass
SELECT s.id, (s.qty, s.id) = (SELECT t.qty, t.id FROM sale t WHERE t.id = s.id + 3) AS same FROM sale s;

-- case: column-wins-in-a-sort-expression
-- on: mariadb mysql
-- must: rewrite
-- ordered
SELECT -c.id AS id, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM customer c ORDER BY id + 0;

-- case: column-wins-in-a-group-expression
-- on: mariadb mysql
-- must: rewrite
SELECT qty DIV 10 AS qty, COUNT(*) AS n FROM sale s WHERE EXISTS (SELECT 1 FROM customer c WHERE c.id = s.customer_id) OR s.id = 5 GROUP BY qty DIV 10;

-- case: same-shifted-day
-- on: postgres
-- must: rewrite
SELECT a.id, (SELECT COUNT(*) FROM visit b WHERE DATE_TRUNC('month', b.at) = DATE_TRUNC('month', a.at + INTERVAL '1 month') AND b.day <= a.day + 40) AS n FROM visit a;

-- case: same-day-on-mysql
-- on: mariadb mysql
-- must: rewrite
SELECT a.id, (SELECT COUNT(*) FROM visit b WHERE DATE(b.at) = DATE_ADD(a.day, INTERVAL 1 MONTH)) AS n FROM visit a;

-- case: same-month-on-h2
-- on: h2
-- must: rewrite
SELECT a.id, (SELECT COUNT(*) FROM visit b WHERE DATE_TRUNC('month', b.at) = DATE_TRUNC('month', a.at + INTERVAL '1' MONTH)) AS n FROM visit a;

-- case: same-month-on-sqlite
-- on: sqlite
-- must: rewrite
SELECT a.id, (SELECT COUNT(*) FROM visit b WHERE strftime('%Y-%m', b.at) = strftime('%Y-%m', a.day, '+1 month')) AS n FROM visit a;

-- case: json-key-on-mysql
-- on: mysql
-- must: rewrite
SELECT c.id, (SELECT COUNT(*) FROM note x WHERE x.id = c.id AND x.doc ->> '$.kind' = 'a') AS n FROM customer c WHERE c.id > 1;

-- case: json-aggregate-on-mysql
-- on: mysql
-- must: rewrite
SELECT c.id, (SELECT JSON_ARRAYAGG(JSON_OBJECT('qty', s.qty)) FROM sale s WHERE s.customer_id = c.id AND s.qty > 10) AS doc FROM customer c;

-- case: json-key-on-postgres
-- on: postgres
-- must: rewrite
SELECT c.id, (SELECT COUNT(*) FROM note x WHERE x.doc ->> 'owner' = c.name) AS n FROM customer c WHERE c.id > 1;

-- case: first-of-each-kind-for-each-row
-- on: postgres
-- must: rewrite
SELECT c.id, l.kind_id, l.id AS sale FROM customer c LEFT JOIN LATERAL (SELECT DISTINCT ON (s.kind_id) s.kind_id, s.id FROM sale s WHERE s.customer_id = c.id ORDER BY s.kind_id, s.qty DESC) l ON TRUE;

-- case: exists-over-a-json-table
-- about: as EXISTS, MySQL gives each row twice
-- on: mariadb mysql
SELECT k.id FROM kind o, JSON_TABLE('[1, 2]', '$[*]' COLUMNS (val INT PATH '$')) a
LEFT JOIN customer k ON (SELECT COUNT(*) FROM kind g, JSON_TABLE('[1, 2]', '$[*]' COLUMNS (val INT PATH '$')) b WHERE b.val <> a.val) <> 0;

-- case: numbers-follow-the-order-of-a-page
-- on: postgres
-- must: rewrite
SELECT c.id, ROW_NUMBER() OVER () AS place, (SELECT MAX(s.qty) + 0.5 FROM sale s WHERE s.customer_id = c.id) AS n FROM (SELECT id FROM customer ORDER BY name DESC LIMIT 3) c;

-- case: order-of-a-shared-cte
-- on: postgres
-- must: rewrite
-- ordered
WITH t AS (SELECT id, name FROM customer ORDER BY name DESC)
SELECT t.id, (SELECT STRING_AGG(x.name, ',') FROM t x WHERE x.id < t.id) AS before FROM t;

-- case: default-names-hide-outer-columns
-- on: postgres
-- must: rewrite
SELECT c.id, (SELECT COUNT(name) + MAX("case") + MAX(column1) FROM (SELECT CASE WHEN qty > 4 THEN NULL ELSE name END, CASE WHEN qty > 2 THEN 1 END, customer_id
  FROM sale, kind) y, (VALUES (7)) v WHERE customer_id = id AND 'x' NOT LIKE ALL (ARRAY['a', 'b'])) AS n FROM customer c;

-- case: built-in-function-that-is-not-listed
-- about: the catalogue says that it is immutable
-- on: postgres
-- must: rewrite
SELECT c.id, PARSE_IDENT(c.name) AS parts, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM customer c;

-- case: built-in-function-with-effects
-- on: postgres
-- must: pass
SELECT c.id, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id AND PG_TRY_ADVISORY_XACT_LOCK_SHARED(s.id)) AS n FROM customer c;

-- case: beside-a-users-table-function
-- on: postgres
-- must: rewrite
SELECT c.id, s.qty, (SELECT COUNT(*) FROM sale x WHERE x.customer_id = c.id) AS n FROM customer c LEFT JOIN sales_over(2) s ON s.customer_id = c.id;

-- case: bare-name-of-a-users-table-function
-- about: qty is the function's, and not the outer sale's
-- on: postgres
-- must: pass
SELECT o.id FROM sale o WHERE EXISTS (SELECT 1 FROM sales_over(2) s WHERE s.customer_id = o.customer_id AND qty > 10);

-- case: star-of-a-users-table-function
-- on: postgres
-- must: pass
SELECT * FROM sales_over(2) s WHERE EXISTS (SELECT 1 FROM customer c WHERE c.id = s.customer_id);

-- case: volatile-table-function
-- on: postgres
-- must: pass
SELECT c.id, (SELECT COUNT(*) FROM sale x WHERE x.customer_id = c.id) AS n FROM customer c JOIN drawn_sales() s ON s.customer_id = c.id;

-- case: records-with-definitions
-- on: postgres
-- must: rewrite
SELECT r.*, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = r.id) AS n FROM jsonb_to_recordset('[{"id": 1, "tag": "a"}, {"id": 3}, {}]') AS r(id int, tag varchar(3));

-- case: computed-page
-- on: h2 postgres sqlite
-- must: rewrite
-- ordered
-- params: int:2 | int:2
-- then: int:1 | int:1
SELECT c.id, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS n FROM customer c ORDER BY c.id LIMIT 1 + 1 OFFSET (CAST(? AS INT) - 1) * CAST(? AS INT);

-- case: exists-without-a-select-list
-- on: postgres
-- must: rewrite
SELECT c.id FROM customer c WHERE c.id = 3 OR EXISTS (SELECT FROM sale s WHERE s.customer_id = c.id);
