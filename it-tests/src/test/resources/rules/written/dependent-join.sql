-- The simplest forms for H2 in which dependent-join has a part.

-- case: count
-- subquery 1: domain-join
SELECT a_1."ID" AS id, COALESCE(t_1.count_1, 0) AS n FROM author a_1 LEFT JOIN (SELECT a_2."ID" AS id_1, COUNT(*) AS count_1 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID" GROUP BY a_2."ID") t_1 ON a_1."ID" = t_1.id_1;
-- subquery 1: grouped-join
SELECT a_1."ID" AS id, COALESCE(t_1.count_1, 0) AS n FROM author a_1 LEFT JOIN (SELECT b_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1 FROM book b_1 GROUP BY b_1."AUTHOR_ID") t_1 ON a_1."ID" = t_1.author_id_1;
-- subquery 1: restricted-join
SELECT a_1."ID" AS id, COALESCE(t_1.count_1, 0) AS n FROM author a_1 LEFT JOIN (SELECT b_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1 FROM book b_1 WHERE b_1."AUTHOR_ID" IN (SELECT a_2."ID" FROM author a_2) GROUP BY b_1."AUTHOR_ID") t_1 ON a_1."ID" = t_1.author_id_1;
