-- To the rules a view is a derived table, where the user could have written its text.

-- setup
CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(20) NOT NULL, tier VARCHAR(8), since DATE);
CREATE TABLE sale (id INT PRIMARY KEY, customer_id INT, qty INT NOT NULL, amount DECIMAL(10,2), state VARCHAR(8), made DATE);
INSERT INTO customer VALUES (1, 'ann', 'gold', '2023-01-31'), (2, 'bob', 'basic', '2024-02-29'), (3, 'cy', NULL, NULL), (4, 'di', 'gold', '2024-03-01');
INSERT INTO sale VALUES (1, 1, 5, 9.50, 'open', '2024-01-05'), (2, 1, 15, 20.00, 'paid', '2024-02-29'), (3, 1, 2, 4.00, 'paid', NULL), (4, 2, 25, 7.25, 'void', '2024-03-01'), (5, NULL, 1, 1.00, NULL, '2023-12-31'), (6, 4, 3, NULL, 'open', '2024-03-01');
CREATE VIEW figures AS SELECT c.id, c.name, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id AND s.state IN ('open', 'paid')) AS sales,
  (SELECT MAX(s.amount) FROM sale s WHERE s.customer_id = c.id AND s.made >= '2024-01-01' AND s.state <> 'void') AS largest FROM customer c;
CREATE VIEW busy (who, how_many) AS SELECT name, sales FROM figures WHERE sales > 0;
CREATE VIEW totals AS SELECT customer_id, SUM(qty) AS units, COUNT(*) AS n FROM sale GROUP BY customer_id;
CREATE VIEW overall AS SELECT COUNT(*) AS n, SUM(qty) AS units FROM sale;
CREATE VIEW ranked AS SELECT id, customer_id, ROW_NUMBER() OVER (PARTITION BY customer_id ORDER BY id DESC) AS place FROM sale;
CREATE VIEW marked AS SELECT customer_id, 1 AS flag, COALESCE(amount, 0) AS amount FROM sale WHERE state = 'open';
CREATE VIEW buyers AS SELECT c.id, c.tier FROM customer c JOIN sale s ON s.customer_id = c.id LEFT JOIN totals t ON t.customer_id = c.id
  WHERE NOT EXISTS (SELECT 1 FROM sale x WHERE x.customer_id = c.id AND x.qty > s.qty) AND c.name LIKE '%n%';
CREATE VIEW means AS SELECT customer_id, AVG(qty) AS mean FROM sale GROUP BY customer_id;
-- on: postgres mariadb mysql sqlite
CREATE VIEW paired AS WITH t AS (SELECT customer_id, SUM(qty) AS units FROM sale GROUP BY customer_id)
  SELECT a.customer_id, (SELECT COUNT(*) FROM t b WHERE b.units > a.units) AS ahead FROM t a;
-- on: postgres
CREATE VIEW barred WITH (security_barrier) AS SELECT c.id, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = c.id) AS sales FROM customer c;

-- case: subqueries-inside-a-view
-- about: the statement has a single SELECT
-- must: rewrite
SELECT * FROM figures;

-- case: view-over-a-view
-- about: with its own names for the columns
-- must: rewrite
SELECT who, how_many FROM busy WHERE who <> 'bob';

-- case: view-read-twice
-- must: rewrite
SELECT a.id, b.id AS other FROM figures a JOIN figures b ON a.sales < b.sales;

-- case: view-in-a-subquery
-- must: rewrite
SELECT c.id, (SELECT MAX(t.units) FROM totals t WHERE t.customer_id = c.id) AS units, (SELECT MIN(r.id) FROM ranked r WHERE r.customer_id = c.id AND r.place = 1) AS latest FROM customer c;

-- case: constants-of-a-view-on-the-padded-side
-- must: rewrite
SELECT f.id, f.sales, m.flag, m.amount FROM figures f LEFT JOIN marked m ON m.customer_id = f.id;

-- case: joins-as-the-database-prints-them
-- must: rewrite
SELECT b.id, b.tier, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = b.id) AS n FROM buyers b;

-- case: cte-with-the-name-of-a-table-in-the-view
-- about: the view's text does not see the statement's CTE
-- on: postgres mariadb mysql sqlite
-- must: rewrite
WITH sale AS (SELECT 1 AS customer_id) SELECT f.id, f.sales FROM figures f JOIN sale s ON s.customer_id = f.id;

-- case: ctes-inside-a-view
-- on: postgres mariadb mysql sqlite
SELECT p.customer_id, p.ahead, q.ahead AS again FROM paired p JOIN paired q ON q.customer_id = p.customer_id;

-- case: view-that-rounds
-- must: rewrite
SELECT m.customer_id, m.mean * 3 AS tripled, (SELECT COUNT(*) FROM sale s WHERE s.customer_id = m.customer_id) AS n FROM means m;

-- case: security-barrier-stays-shut
-- on: postgres
-- must: pass
SELECT * FROM barred;

-- case: window-over-a-view-without-groups
-- about: H2 stores it with GROUP BY (), beside which it takes no window
-- on: h2 postgres sqlite
SELECT c.id, 1 NOT IN (SELECT RANK() OVER (ORDER BY o.n) FROM overall o WHERE o.n = c.id) AS r FROM customer c;
