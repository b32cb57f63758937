-- What analysts write by hand.

-- case: tags-of-each-product
-- on: postgres
SELECT t.tag, COUNT(*) AS n FROM (SELECT UNNEST(STRING_TO_ARRAY(tags, ',')) AS tag FROM products) t GROUP BY t.tag;

-- case: grouped-by-a-set-function
-- on: postgres
SELECT TRIM(UNNEST(STRING_TO_ARRAY(SUBSTRING(p.tags, 1, LENGTH(p.tags)), ','))) AS tag, COUNT(*) AS n, SUM(p.price) AS worth FROM products p WHERE p.active GROUP BY tag;

-- case: set-function-above-groups
-- on: postgres
SELECT p.id, UNNEST(STRING_TO_ARRAY(p.tags, ',')) AS tag, COUNT(o.id) AS n FROM products p LEFT JOIN orders o ON o.product_id = p.id GROUP BY p.id;

-- case: two-set-functions-in-step
-- on: postgres
SELECT DISTINCT e.id, UNNEST(e.labels) AS label, UNNEST(e.scores) AS score FROM events e;

-- case: lateral-unnest
-- on: postgres
SELECT p.title, tag, (SELECT COUNT(*) FROM orders o WHERE o.product_id = p.id) AS n FROM products p, LATERAL UNNEST(STRING_TO_ARRAY(p.tags, ',')) AS tag;

-- case: left-lateral-unnest
-- on: postgres
SELECT p.id, STRING_AGG(DISTINCT t.name, ', ') AS tags FROM products p LEFT JOIN UNNEST(STRING_TO_ARRAY(p.tags, ',')) AS t(name) ON TRUE GROUP BY p.id;

-- case: left-lateral-select-unnest
-- on: postgres
SELECT p.id, t.tag FROM products p LEFT JOIN LATERAL (SELECT UNNEST(STRING_TO_ARRAY(p.tags, ',')) AS tag) t ON TRUE WHERE EXISTS (SELECT 1 FROM reviews r WHERE r.product_id = p.id);

-- case: unnest-joined-on
-- on: postgres
SELECT e.id, s.n, p.title FROM events e JOIN UNNEST(e.scores) WITH ORDINALITY AS s(product, n) ON s.n < 3 JOIN products p ON p.id = s.product;

-- case: in-a-set-function
-- on: postgres
SELECT p.id FROM products p WHERE 'blue' IN (SELECT UNNEST(STRING_TO_ARRAY(p.tags, ',')));

-- case: count-of-members
-- on: postgres
SELECT p.id, (SELECT COUNT(*) FROM UNNEST(STRING_TO_ARRAY(p.tags, ',')) AS x) AS n FROM products p;

-- case: members-in-their-order
-- on: postgres
SELECT p.id, (SELECT STRING_AGG(UPPER(x), '-') FROM UNNEST(STRING_TO_ARRAY(p.tags, ',')) AS x) AS tags FROM products p;

-- case: calendar
-- on: postgres
-- ordered
SELECT d::date AS day, (SELECT COUNT(*) FROM orders o WHERE o.created_at::date = d::date) AS n FROM generate_series(TIMESTAMP '2024-02-28', TIMESTAMP '2024-03-02', INTERVAL '1 day') d ORDER BY 1;

-- case: months-without-gaps
-- on: postgres
-- ordered
WITH months AS (SELECT generate_series('2024-01-01'::timestamp, '2024-04-01'::timestamp, '1 month'::interval) AS month) SELECT m.month, COALESCE(SUM(o.total), 0) AS sales FROM months m LEFT JOIN orders o ON DATE_TRUNC('month', o.created_at) = m.month GROUP BY m.month ORDER BY m.month;

-- case: split-to-table
-- on: postgres
SELECT w, COUNT(*) FROM reviews r CROSS JOIN REGEXP_SPLIT_TO_TABLE(LOWER(r.body), '\s+') w GROUP BY w;

-- case: json-elements
-- on: postgres
SELECT e.id, (item ->> 'sku')::int AS sku, (SELECT COUNT(*) FROM orders o WHERE o.user_id = e.user_id) AS n FROM events e, JSONB_ARRAY_ELEMENTS(e.doc -> 'items') AS item;

-- case: json-pairs
-- on: postgres
SELECT j.key, COUNT(*) AS n FROM events e CROSS JOIN LATERAL JSONB_EACH_TEXT(e.doc) j GROUP BY j.key;

-- case: json-filter-in-subquery
-- on: postgres
SELECT p.id, (SELECT COUNT(*) FROM events e WHERE e.user_id = p.id AND e.doc ->> 'kind' = 'view' AND e.doc @> '{"n": 2}') AS n FROM people p;

-- case: json-path
-- on: postgres
SELECT e.doc #>> '{items,0,sku}' AS sku, JSONB_ARRAY_LENGTH(e.doc -> 'items') AS n, e.doc #- '{items}' AS rest FROM events e WHERE JSONB_PATH_EXISTS(e.doc, '$.n');

-- case: like-a-concatenation
-- on: postgres
SELECT w.word, (SELECT COUNT(*) FROM products p WHERE p.tags LIKE '%' || w.word || '%') AS n FROM (VALUES ('blue'), ('felt')) AS w(word);

-- case: like-concat-in-a-join
-- on: postgres
SELECT a.id, COUNT(b.id) AS n FROM products a LEFT JOIN reviews b ON b.body ILIKE CONCAT('%', a.title, '%') GROUP BY a.id;

-- case: like-any
-- on: postgres
SELECT id FROM people WHERE email ILIKE ANY (ARRAY['%@a.%', '%@c.%']) AND name !~* '^z' AND name SIMILAR TO '[A-Z]%';

-- case: arrays
-- on: postgres
SELECT e.labels[1] AS first, e.labels[1:2] AS some, CARDINALITY(e.scores) AS n, 'web' = ANY (e.labels) AS web FROM events e WHERE e.labels && ARRAY['web'] OR e.scores IS NULL;

-- case: array-of-distinct
-- on: postgres
SELECT p.id, ARRAY_REMOVE(ARRAY_AGG(DISTINCT o.status), NULL) AS states, ARRAY_LENGTH(ARRAY_AGG(o.id), 1) AS n FROM people p LEFT JOIN orders o ON o.user_id = p.id GROUP BY p.id;

-- case: first-of-an-array
-- on: postgres
SELECT user_id, (ARRAY_AGG(id ORDER BY created_at DESC))[1] AS latest FROM orders GROUP BY user_id;

-- case: array-of-a-sorted-query
-- on: postgres
SELECT p.id, ARRAY_TO_STRING(ARRAY(SELECT o.status FROM orders o WHERE o.user_id = p.id ORDER BY o.total DESC LIMIT 2), '/') AS top FROM people p;

-- case: ranked-with-badges
-- on: postgres
-- ordered
WITH ranked AS (SELECT o.id, o.user_id, o.total, ROW_NUMBER() OVER (PARTITION BY o.user_id ORDER BY o.created_at DESC) AS rn FROM orders o WHERE o.created_at >= CAST('2024-10-01 12:34:56' AS TIMESTAMP) - INTERVAL '1 year'), kinds AS (SELECT user_id, STRING_AGG(DISTINCT status, ', ') AS kinds FROM orders GROUP BY user_id) SELECT p.name, r.total, COALESCE(k.kinds, 'None') AS kinds, (SELECT COUNT(*) FROM reviews v WHERE v.user_id = p.id) AS reviews FROM people p JOIN ranked r ON r.user_id = p.id AND r.rn = 1 LEFT JOIN kinds k ON k.user_id = p.id ORDER BY r.total DESC NULLS LAST, p.id LIMIT 10;

-- case: top-list-then-details
-- on: postgres
-- ordered
WITH top AS (SELECT user_id, SUM(total) AS spent FROM orders GROUP BY user_id ORDER BY spent DESC LIMIT 3) SELECT t.user_id, t.spent, (SELECT MAX(stars) FROM reviews r WHERE r.user_id = t.user_id) AS best FROM top t;

-- case: sorted-without-a-limit
-- on: postgres
-- ordered
SELECT s.title, (SELECT COUNT(*) FROM orders o WHERE o.product_id = s.id) AS n FROM (SELECT id, title FROM products ORDER BY price DESC) s;

-- case: full-join-of-ctes
-- on: postgres
WITH a AS (SELECT user_id, COUNT(*) AS n FROM orders GROUP BY 1), b AS (SELECT user_id, AVG(stars) AS stars FROM reviews GROUP BY 1) SELECT COALESCE(a.user_id, b.user_id) AS who, a.n, ROUND(b.stars, 2) FROM a FULL OUTER JOIN b ON a.user_id = b.user_id WHERE a.n > 1 OR b.stars IS NOT NULL;

-- case: referral-tree
WITH RECURSIVE tree (id, depth) AS (SELECT id, 0 FROM people WHERE referrer_id IS NULL UNION ALL SELECT p.id, t.depth + 1 FROM people p JOIN tree t ON p.referrer_id = t.id) SELECT t.id, t.depth, (SELECT COUNT(*) FROM orders o WHERE o.user_id = t.id) AS n FROM tree t;

-- case: path-as-an-array
-- on: postgres
WITH RECURSIVE tree AS (SELECT id, ARRAY[id] AS path, CAST(name AS VARCHAR(200)) AS names FROM people WHERE referrer_id IS NULL UNION ALL SELECT p.id, t.path || p.id, CAST(t.names || ' > ' || p.name AS VARCHAR(200)) FROM people p JOIN tree t ON p.referrer_id = t.id WHERE NOT p.id = ANY (t.path)) SELECT * FROM tree;

-- case: percentiles
-- on: postgres
SELECT status, PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY total) AS median, MODE() WITHIN GROUP (ORDER BY quantity) AS usual, STDDEV_SAMP(total), CORR(total, quantity), REGR_COUNT(total, discount) FROM orders GROUP BY status;

-- case: filtered-aggregates
-- on: postgres
SELECT user_id, COUNT(*) FILTER (WHERE status = 'paid') AS paid, BOOL_OR(discount IS NOT NULL) AS any_off, SUM(total)::float / NULLIF(COUNT(*), 0) AS mean FROM orders GROUP BY user_id;

-- case: epoch-and-age
-- on: postgres
SELECT p.id, DATE_PART('year', AGE(DATE '2024-10-01', p.born)) AS years, (SELECT AVG(EXTRACT(EPOCH FROM (TIMESTAMP '2024-10-01 00:00:00' - o.created_at)) / 3600) FROM orders o WHERE o.user_id = p.id) AS hours FROM people p;

-- case: within-thirty-days
-- on: postgres
SELECT o.id, (SELECT COUNT(*) FROM orders n WHERE n.user_id = o.user_id AND n.created_at > o.created_at AND n.created_at <= o.created_at + INTERVAL '90 days') AS again FROM orders o;

-- case: share-of-its-month
-- on: postgres
SELECT o.id, o.total / (SELECT SUM(m.total) FROM orders m WHERE DATE_TRUNC('month', m.created_at) = DATE_TRUNC('month', o.created_at)) AS share FROM orders o;

-- case: cohorts
-- on: postgres
WITH firsts AS (SELECT user_id, MIN(DATE_TRUNC('month', created_at)) AS cohort FROM orders GROUP BY 1) SELECT TO_CHAR(f.cohort, 'YYYY-MM') AS cohort, (EXTRACT(YEAR FROM o.created_at) - EXTRACT(YEAR FROM f.cohort)) * 12 + EXTRACT(MONTH FROM o.created_at) - EXTRACT(MONTH FROM f.cohort) AS age, COUNT(DISTINCT o.user_id) FROM firsts f JOIN orders o USING (user_id) GROUP BY 1, 2;

-- case: time-zones
-- on: postgres
SELECT (seen AT TIME ZONE 'Asia/Tokyo')::date AS day, COUNT(*) FROM events WHERE seen >= TIMESTAMP WITH TIME ZONE '2024-01-01 00:00:00+00' AND seen < CURRENT_TIMESTAMP - MAKE_INTERVAL(days => 1) GROUP BY 1;

-- case: overlapping-periods
-- on: postgres
SELECT id FROM orders WHERE (created_at, created_at + INTERVAL '2 days') OVERLAPS (DATE '2024-03-01', DATE '2024-03-02');

-- case: moving-averages
-- on: postgres
SELECT id, AVG(total) OVER (ORDER BY created_at RANGE BETWEEN INTERVAL '30 days' PRECEDING AND CURRENT ROW) AS recent, SUM(total) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) AS so_far, MAX(total) OVER (ORDER BY status GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW) AS near FROM orders;

-- case: gaps-between-orders
-- on: postgres
SELECT id, created_at - LAG(created_at) OVER w AS gap, NTILE(2) OVER w AS half, LAST_VALUE(id) OVER (w ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS last FROM orders WINDOW w AS (PARTITION BY user_id ORDER BY created_at);

-- case: latest-of-each
-- on: postgres
-- ordered
SELECT DISTINCT ON (o.user_id) o.user_id, o.id, (SELECT COUNT(*) FROM reviews r WHERE r.product_id = o.product_id) AS n FROM orders o ORDER BY o.user_id, o.created_at DESC;

-- case: subtotals
-- on: postgres
SELECT p.category, o.status, GROUPING(p.category, o.status) AS level, SUM(o.total) FROM orders o JOIN products p ON p.id = o.product_id GROUP BY CUBE (p.category, o.status);

-- case: grouped-by-a-row
-- on: postgres
SELECT user_id, status, COUNT(DISTINCT (product_id, quantity)) FROM orders GROUP BY (user_id, status);

-- case: histogram
-- on: postgres
SELECT WIDTH_BUCKET(total, 0, 100, 5) AS bucket, REPEAT('*', COUNT(*)::int) AS bar, -1::int AS none FROM orders GROUP BY 1;

-- case: ordered-by-a-default-name
-- on: postgres
-- ordered
SELECT user_id, SUM(total) FROM orders GROUP BY user_id ORDER BY sum DESC;

-- case: whole-rows-as-json
-- on: postgres
SELECT p.id, (SELECT JSON_AGG(r ORDER BY r.id) FROM reviews r WHERE r.product_id = p.id) AS reviews, ROW_TO_JSON(p) AS product FROM products p;

-- case: whole-rows-after-an-outer-join
-- on: postgres
SELECT p.id, COUNT(r.*) AS n, JSONB_AGG(TO_JSONB(r) ORDER BY r.id) AS reviews FROM products p LEFT JOIN reviews r ON r.product_id = p.id GROUP BY p.id;

-- case: sorted-by-bytes
-- on: postgres
-- ordered
SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.user_id = p.id) AS n FROM people p WHERE name COLLATE "C" >= 'B' ORDER BY name COLLATE "C" DESC;

-- case: enums-and-uuids
-- on: postgres
SELECT p.id, (SELECT COUNT(*) FROM events e WHERE e.user_id = p.id AND e.mood = 'calm' AND e.token = '00000000-0000-0000-0000-000000000001'::uuid) AS n FROM people p;

-- case: text-functions
-- on: postgres
SELECT SPLIT_PART(email, '@', 2) AS host, INITCAP(LEFT(name, POSITION(' ' IN name) - 1)) AS first, REGEXP_REPLACE(name, '\s+', '_', 'g'), FORMAT('%s <%s>', name, email), MD5(email), CURRENT_USER IS NOT NULL AS known FROM people;

-- case: compared-with-all
-- on: h2 postgres mariadb mysql
SELECT o.id FROM orders o WHERE o.total >= ALL (SELECT x.total FROM orders x WHERE x.user_id = o.user_id) AND o.product_id = SOME (SELECT r.product_id FROM reviews r);

-- case: best-pair
-- on: postgres mariadb mysql sqlite
SELECT o.id FROM orders o WHERE (o.user_id, o.created_at) IN (SELECT user_id, MAX(created_at) FROM orders GROUP BY user_id);

-- case: bought-but-not-reviewed
SELECT user_id, product_id FROM orders EXCEPT SELECT user_id, product_id FROM reviews WHERE user_id IS NOT NULL;

-- case: above-the-mean-of-its-kind
SELECT p.title FROM products p WHERE p.price > (SELECT AVG(q.price) FROM products q WHERE q.category = p.category);

-- case: through-a-view
SELECT state, SUM(spent) AS spent FROM spending GROUP BY state;

-- case: json-arrow
-- on: mysql
SELECT p.id, (SELECT COUNT(*) FROM events e WHERE e.user_id = p.id AND e.doc ->> '$.kind' = 'view' AND e.doc -> '$.n' > 1) AS n FROM people p;

-- case: json-extract
-- on: mariadb mysql
SELECT JSON_UNQUOTE(JSON_EXTRACT(doc, '$.kind')) AS kind, SUM(JSON_LENGTH(doc, '$.items')) AS items FROM events GROUP BY 1;

-- case: json-table
-- on: mariadb mysql
SELECT e.id, j.place, j.sku, (SELECT COUNT(*) FROM orders o WHERE o.user_id = e.user_id) AS n FROM events e, JSON_TABLE(e.doc, '$.items[*]' COLUMNS (place FOR ORDINALITY, sku INT PATH '$.sku')) AS j;

-- case: json-each
-- on: sqlite
SELECT e.id, j.value ->> 'sku' AS sku, (SELECT COUNT(*) FROM orders o WHERE o.user_id = e.user_id) AS n FROM events e, json_each(e.doc, '$.items') j;

-- case: listed-titles
-- on: mariadb mysql
SELECT o.user_id, GROUP_CONCAT(DISTINCT p.title ORDER BY p.title SEPARATOR ', ') AS titles FROM orders o JOIN products p ON p.id = o.product_id GROUP BY o.user_id WITH ROLLUP;

-- case: same-day-on-mysql
-- on: mariadb mysql
SELECT r.id, (SELECT COUNT(*) FROM orders o WHERE DATE(o.created_at) = r.written - INTERVAL 1 DAY) AS n FROM reviews r WHERE r.written >= DATE_SUB('2024-06-01', INTERVAL 1 YEAR);

-- case: same-month-on-sqlite
-- on: sqlite
SELECT r.id, (SELECT COUNT(*) FROM orders o WHERE strftime('%Y-%m', o.created_at) = strftime('%Y-%m', r.written)) AS n FROM reviews r WHERE julianday('2024-12-01') - julianday(r.written) < 365;

-- case: same-month-on-h2
-- on: h2
SELECT o.id, (SELECT COUNT(*) FROM orders m WHERE DATE_TRUNC(MONTH, m.created_at) = DATE_TRUNC(MONTH, o.created_at) AND m.created_at < DATEADD(DAY, 3, o.created_at)) AS n FROM orders o;

-- case: without-case-on-sqlite
-- on: sqlite
-- ordered
SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.user_id = p.id AND o.status = 'PAID' COLLATE NOCASE) AS n FROM people p ORDER BY name COLLATE NOCASE DESC;

-- case: with-case-on-mysql
-- on: mariadb mysql
SELECT name, (SELECT COUNT(*) FROM orders o WHERE o.user_id = p.id AND o.status COLLATE utf8mb4_bin = 'PAID') AS n FROM people p;

-- case: determined-through-a-join
-- on: mariadb mysql
SELECT o.id, p.name, p.bio, COUNT(r.id) AS n FROM orders o LEFT JOIN people p ON p.id = o.user_id LEFT JOIN reviews r ON r.user_id = o.user_id GROUP BY o.id;
