-- The simplest forms for H2 in which outer-to-anti-join has a part.

-- case: no-match
-- unmatched rows 1: not-exists
SELECT a_1."ID" AS id FROM author a_1 WHERE NOT EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID");
-- unmatched rows 1: not-exists; subquery 1: in
SELECT a_1."ID" AS id FROM author a_1 WHERE NOT CASE WHEN a_1."ID" IN (SELECT b_1."AUTHOR_ID" FROM book b_1) THEN TRUE ELSE FALSE END;
-- unmatched rows 1: not-exists; subquery 1: domain-join
SELECT a_1."ID" AS id FROM author a_1 LEFT JOIN (SELECT a_2."ID" AS id_1, COUNT(*) AS count_1 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID" GROUP BY a_2."ID") t_1 ON a_1."ID" = t_1.id_1 WHERE NOT (COALESCE(t_1.count_1, 0) > 0);
