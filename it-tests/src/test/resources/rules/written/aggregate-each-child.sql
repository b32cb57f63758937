-- The simplest forms for H2 in which aggregate-each-child has a part.

-- case: two-children
-- fan-out 1: subqueries
SELECT a_1."ID" AS id, (SELECT COUNT(*) FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID") AS books, (SELECT MAX(p_1."STARS") FROM prize p_1 WHERE p_1."AUTHOR_ID" = a_1."ID") AS best FROM author a_1 ORDER BY a_1."ID";
-- fan-out 1: subqueries; subquery 1: grouped-join
SELECT a_1."ID" AS id, COALESCE(t_1.count_1, 0) AS books, (SELECT MAX(p_1."STARS") FROM prize p_1 WHERE p_1."AUTHOR_ID" = a_1."ID") AS best FROM author a_1 LEFT JOIN (SELECT b_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1 FROM book b_1 GROUP BY b_1."AUTHOR_ID") t_1 ON a_1."ID" = t_1.author_id_1 ORDER BY a_1."ID";
-- fan-out 1: subqueries; subquery 2: grouped-join
SELECT a_1."ID" AS id, (SELECT COUNT(*) FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID") AS books, t_1.max_1 AS best FROM author a_1 LEFT JOIN (SELECT p_1."AUTHOR_ID" AS author_id_1, MAX(p_1."STARS") AS max_1 FROM prize p_1 WHERE p_1."AUTHOR_ID" IS NOT NULL GROUP BY p_1."AUTHOR_ID") t_1 ON a_1."ID" = t_1.author_id_1 ORDER BY a_1."ID";

-- case: padded-row-counts
-- fan-out 1: subqueries
SELECT a_1."ID" AS id, COALESCE(NULLIF((SELECT COUNT(*) FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID"), 0), 1) AS n, COALESCE((SELECT SUM(CASE WHEN b_2."PAGES" > 150 THEN 1 ELSE 0 END) FROM book b_2 WHERE b_2."AUTHOR_ID" = a_1."ID"), 0) AS thick FROM author a_1 ORDER BY a_1."ID";
-- fan-out 1: subqueries; subquery 1: domain-join
SELECT a_1."ID" AS id, COALESCE(NULLIF(COALESCE(t_1.count_1, 0), 0), 1) AS n, COALESCE(t_1.sum_1, 0) AS thick FROM author a_1 LEFT JOIN (SELECT a_2."ID" AS id_1, COUNT(*) AS count_1, SUM(CASE WHEN b_1."PAGES" > 150 THEN 1 ELSE 0 END) AS sum_1 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID" GROUP BY a_2."ID") t_1 ON a_1."ID" = t_1.id_1 ORDER BY a_1."ID";
-- fan-out 1: subqueries; subquery 1: grouped-join
SELECT a_1."ID" AS id, COALESCE(NULLIF(COALESCE(t_1.count_1, 0), 0), 1) AS n, COALESCE(t_1.sum_1, 0) AS thick FROM author a_1 LEFT JOIN (SELECT b_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1, SUM(CASE WHEN b_1."PAGES" > 150 THEN 1 ELSE 0 END) AS sum_1 FROM book b_1 GROUP BY b_1."AUTHOR_ID") t_1 ON a_1."ID" = t_1.author_id_1 ORDER BY a_1."ID";
