-- The simplest forms for H2 in which count-to-exists has a part.

-- case: some
-- count 1: exists
SELECT a_1."ID" AS id FROM author a_1 WHERE EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID");
-- count 1: exists; subquery 1: in
SELECT a_1."ID" AS id FROM author a_1 WHERE a_1."ID" IN (SELECT b_1."AUTHOR_ID" FROM book b_1);
-- count 1: exists; subquery 1: domain-join
SELECT a_1."ID" AS id FROM author a_1 LEFT JOIN (SELECT a_2."ID" AS id_1, COUNT(*) AS count_1 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID" GROUP BY a_2."ID") t_1 ON a_1."ID" = t_1.id_1 WHERE t_1.count_1 > 0;
