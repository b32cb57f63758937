-- The simplest forms for H2 in which count-to-exists has a part.

-- case: some
-- count 1: exists
SELECT a_1."ID" AS id FROM author a_1 WHERE EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID");
-- count 1: exists; subquery 1: in
SELECT a_1."ID" AS id FROM author a_1 WHERE a_1."ID" IN (SELECT b_1."AUTHOR_ID" FROM book b_1);
-- count 1: exists; subquery 1: domain-join
SELECT a_1."ID" AS id FROM author a_1 LEFT JOIN (SELECT a_2."ID" AS id_1, COUNT(*) AS count_1 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID" GROUP BY a_2."ID") t_1 ON a_1."ID" = t_1.id_1 WHERE t_1.count_1 > 0;

-- case: whole-statement
-- count 1: exists; prune-filters
SELECT CASE WHEN EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."PAGES" > 100) THEN 1 ELSE 0 END AS found;

-- case: in-having
-- fan-out 1: subqueries; count 1: exists; unread 1: no-values
SELECT a_1."ID" AS id FROM author a_1 WHERE NOT EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID") ORDER BY a_1."ID";
-- fan-out 1: subqueries; count 1: exists; unread 1: no-values; subquery 1: in
SELECT a_1."ID" AS id FROM author a_1 WHERE NOT CASE WHEN a_1."ID" IN (SELECT b_1."AUTHOR_ID" FROM book b_1) THEN TRUE ELSE FALSE END ORDER BY a_1."ID";
-- fan-out 1: subqueries; count 1: exists; unread 1: no-values; subquery 1: domain-join
SELECT a_1."ID" AS id FROM author a_1 LEFT JOIN (SELECT a_2."ID" AS id_1, COUNT(*) AS count_1 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID" GROUP BY a_2."ID") t_1 ON a_1."ID" = t_1.id_1 WHERE NOT (COALESCE(t_1.count_1, 0) > 0) ORDER BY a_1."ID";
