-- In the manner of Metabase, Superset and Tableau: what they send beside their plain charts.

-- case: metabase-binned
-- on: postgres
SELECT FLOOR(("public"."orders"."total" / 20.0)) * 20.0 AS "total", COUNT(*) AS "count" FROM "public"."orders" GROUP BY FLOOR(("public"."orders"."total" / 20.0)) * 20.0 ORDER BY FLOOR(("public"."orders"."total" / 20.0)) * 20.0 ASC;

-- case: metabase-week
-- on: postgres
SELECT CAST((DATE_TRUNC('week', ("public"."orders"."created_at" + INTERVAL '1 day')) + INTERVAL '-1 day') AS date) AS "created_at", COUNT(*) AS "count" FROM "public"."orders" WHERE ("public"."orders"."created_at" >= DATE_TRUNC('month', (NOW() + INTERVAL '-1200 month'))) GROUP BY CAST((DATE_TRUNC('week', ("public"."orders"."created_at" + INTERVAL '1 day')) + INTERVAL '-1 day') AS date);

-- case: metabase-day-of-week
-- on: postgres
SELECT COALESCE(NULLIF((CAST(extract(isodow from "public"."orders"."created_at") AS integer) + 1) % 7, 0), 7) AS "created_at", COUNT(*) AS "count" FROM "public"."orders" GROUP BY COALESCE(NULLIF((CAST(extract(isodow from "public"."orders"."created_at") AS integer) + 1) % 7, 0), 7);

-- case: metabase-cumulative
-- on: postgres
SELECT "source"."created_at", SUM(SUM("source"."total")) OVER (ORDER BY "source"."created_at" ASC ROWS UNBOUNDED PRECEDING) AS "sum" FROM (SELECT DATE_TRUNC('month', "public"."orders"."created_at") AS "created_at", "public"."orders"."total" AS "total" FROM "public"."orders") AS "source" GROUP BY "source"."created_at" ORDER BY "source"."created_at" ASC;

-- case: metabase-share
-- on: postgres
SELECT CAST(SUM(CASE WHEN "public"."orders"."status" = 'paid' THEN 1 ELSE 0.0 END) AS DOUBLE PRECISION) / NULLIF(CAST(COUNT(*) AS DOUBLE PRECISION), 0.0) AS "share" FROM "public"."orders";

-- case: metabase-json-field
-- on: postgres
-- params: text:kind
SELECT ("public"."events"."doc"#>> array[?]::text[])::text AS "doc → kind", "public"."events"."id" FROM "public"."events";

-- case: metabase-fingerprint
-- on: postgres
SELECT "source"."substring1" AS "substring1" FROM (SELECT SUBSTRING("public"."people"."bio", 1, 1234) AS "substring1" FROM "public"."people") AS "source" LIMIT 10000;

-- case: metabase-zoned-range
-- on: postgres
SELECT COUNT(*) AS "count" FROM "public"."events" WHERE ("public"."events"."seen" >= timestamp with time zone '2024-01-01 00:00:00.000Z') AND ("public"."events"."seen" < timestamp with time zone '2024-02-01 00:00:00.000Z');

-- case: metabase-week-on-mysql
-- on: mariadb mysql
SELECT STR_TO_DATE(CONCAT(YEARWEEK(`orders`.`created_at`), ' Sunday'), '%X%V %W') AS `created_at`, COUNT(*) AS `count` FROM `orders` WHERE `orders`.`created_at` >= DATE(DATE_ADD(NOW(6), INTERVAL -36500 day)) GROUP BY STR_TO_DATE(CONCAT(YEARWEEK(`orders`.`created_at`), ' Sunday'), '%X%V %W');

-- case: superset-series-limit
-- on: postgres
SELECT DATE_TRUNC('day', created_at) AS __timestamp, status AS status, sum(total) AS "SUM(total)" FROM public.orders JOIN (SELECT status AS status__, sum(total) AS mme_inner__ FROM public.orders GROUP BY status ORDER BY mme_inner__ DESC LIMIT 2) AS series_limit ON status = status__ WHERE created_at >= TO_TIMESTAMP('2024-01-01 00:00:00.000000', 'YYYY-MM-DD HH24:MI:SS.US') GROUP BY status, DATE_TRUNC('day', created_at) ORDER BY "SUM(total)" DESC LIMIT 10000;

-- case: superset-quarter-on-mysql
-- on: mariadb mysql
SELECT MAKEDATE(YEAR(created_at), 1) + INTERVAL QUARTER(created_at) QUARTER - INTERVAL 1 QUARTER AS created_at, COUNT(*) AS count FROM orders WHERE created_at >= STR_TO_DATE('2024-01-01 00:00:00.000000', '%Y-%m-%d %H:%i:%s.%f') GROUP BY MAKEDATE(YEAR(created_at), 1) + INTERVAL QUARTER(created_at) QUARTER - INTERVAL 1 QUARTER;

-- case: superset-on-sqlite
-- on: sqlite
SELECT DATETIME(created_at, 'start of month') AS created_at, count(DISTINCT user_id) AS "COUNT_DISTINCT(user_id)" FROM main.orders GROUP BY DATETIME(created_at, 'start of month') LIMIT 1000 OFFSET 0;

-- case: superset-row-count
SELECT COUNT(*) AS rowcount FROM (SELECT status AS status, MAX(total) AS most FROM orders WHERE ((discount IS NULL OR discount NOT IN (1, 2))) GROUP BY status) AS rowcount_qry;

-- case: tableau-grand-total
-- on: postgres
SELECT SUM("orders"."total") AS "sum:total:ok" FROM "public"."orders" "orders" HAVING (COUNT(1) > 0);

-- case: tableau-fixed-level
-- on: postgres
SELECT "people"."state" AS "state", AVG("t0"."__measure__0") AS "avg:lod:ok" FROM "public"."people" "people" INNER JOIN (SELECT "orders"."user_id" AS "user_id", SUM("orders"."total") AS "__measure__0" FROM "public"."orders" "orders" GROUP BY 1) "t0" ON ("people"."id" IS NOT DISTINCT FROM "t0"."user_id") GROUP BY 1;

-- case: tableau-null-safe-join
-- on: postgres
SELECT "t0"."category", "t1"."n" FROM (SELECT "products"."category" AS "category" FROM "public"."products" "products" GROUP BY 1) "t0" INNER JOIN (SELECT "products"."category" AS "category", COUNT(DISTINCT "products"."id") AS "n" FROM "public"."products" "products" GROUP BY 1) "t1" ON (("t0"."category" = "t1"."category") OR (("t0"."category" IS NULL) AND ("t1"."category" IS NULL)));

-- case: tableau-top-n
-- on: postgres
SELECT "orders"."product_id", SUM("orders"."quantity") FROM "public"."orders" "orders" INNER JOIN (SELECT "orders"."product_id" AS "product_id", SUM("orders"."total") AS "$__alias__0" FROM "public"."orders" "orders" GROUP BY 1 ORDER BY 2 DESC NULLS LAST, 1 ASC NULLS FIRST LIMIT 2) "t0" ON ("orders"."product_id" = "t0"."product_id") GROUP BY 1;

-- case: tableau-default-names
-- on: postgres
SELECT "Custom SQL Query"."count" AS "count", CAST("Custom SQL Query"."max" AS TEXT) AS "max" FROM (SELECT user_id, count(*), max(status) FROM orders GROUP BY 1) "Custom SQL Query" GROUP BY 1, 2;

-- case: tableau-calculation
-- on: postgres
SELECT (CASE WHEN "orders"."quantity" = 0 THEN NULL ELSE CAST("orders"."total" AS DOUBLE PRECISION) / "orders"."quantity" END) AS "unit", (CAST("orders"."created_at" AS DATE) - CAST((DATE '2024-01-01') AS DATE)) AS "days", (STRPOS(LOWER(CAST("orders"."status" AS TEXT)), 'ai') > 0) AS "has", ("orders"."created_at" + 3 * INTERVAL '1 MONTH') AS "due" FROM "public"."orders" "orders";

-- case: tableau-on-mysql
-- on: mariadb mysql
SELECT ADDDATE(DATE_FORMAT(`orders`.`created_at`, '%Y-%m-01 00:00:00'), INTERVAL 0 SECOND) AS `tmn:created_at:ok`, SUM(1) AS `cnt` FROM `orders` INNER JOIN (SELECT `people`.`id` AS `id` FROM `people` WHERE (NOT ISNULL(`people`.`state`))) `t0` ON (`orders`.`user_id` <=> `t0`.`id`) WHERE (`orders`.`created_at` >= TIMESTAMP('2024-01-01 00:00:00')) GROUP BY 1;
