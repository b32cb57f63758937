-- The simplest forms for H2 in which join-to-semi-join has a part.

-- case: filter
-- filtering join 1: exists
SELECT a_1."ID" AS id, a_1."NAME" AS name FROM author a_1 WHERE EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID" AND b_1."PAGES" > 90) AND EXISTS (SELECT 1 AS one FROM prize p_1 WHERE p_1."AUTHOR_ID" = a_1."ID");
-- filtering join 1: exists; subquery 1: grouped-join
SELECT a_1."ID" AS id, a_1."NAME" AS name FROM author a_1 LEFT JOIN (SELECT b_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1 FROM book b_1 WHERE b_1."PAGES" > 90 GROUP BY b_1."AUTHOR_ID") t_1 ON a_1."ID" = t_1.author_id_1 WHERE t_1.count_1 > 0 AND EXISTS (SELECT 1 AS one FROM prize p_1 WHERE p_1."AUTHOR_ID" = a_1."ID");
-- filtering join 1: exists; subquery 2: grouped-join
SELECT a_1."ID" AS id, a_1."NAME" AS name FROM author a_1 LEFT JOIN (SELECT p_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1 FROM prize p_1 WHERE p_1."AUTHOR_ID" IS NOT NULL GROUP BY p_1."AUTHOR_ID") t_1 ON a_1."ID" = t_1.author_id_1 WHERE EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID" AND b_1."PAGES" > 90) AND t_1.count_1 > 0;

-- case: no-key
-- filtering join 1: exists
SELECT DISTINCT a_1."LAND" AS land FROM author a_1 WHERE EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID");
-- filtering join 1: exists; subquery 1: in
SELECT DISTINCT a_1."LAND" AS land FROM author a_1 WHERE a_1."ID" IN (SELECT b_1."AUTHOR_ID" FROM book b_1);
-- filtering join 1: exists; subquery 1: domain-join
SELECT DISTINCT a_1."LAND" AS land FROM author a_1 LEFT JOIN (SELECT a_2."ID" AS id_1, COUNT(*) AS count_1 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID" GROUP BY a_2."ID") t_1 ON a_1."ID" = t_1.id_1 WHERE t_1.count_1 > 0;
