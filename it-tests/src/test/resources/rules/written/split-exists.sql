-- The simplest forms for H2 in which split-exists has a part.

-- case: either-role
-- exists 1: one-for-each-arm
SELECT a_1."ID" AS id FROM author a_1 WHERE NOT EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID") AND NOT EXISTS (SELECT 1 AS one FROM book b_2 WHERE b_2."EDITOR_ID" = a_1."ID");
-- exists 1: one-for-each-arm; subquery 1: grouped-join
SELECT a_1."ID" AS id FROM author a_1 LEFT JOIN (SELECT b_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1 FROM book b_1 GROUP BY b_1."AUTHOR_ID") t_1 ON a_1."ID" = t_1.author_id_1 WHERE NOT (COALESCE(t_1.count_1, 0) > 0) AND NOT EXISTS (SELECT 1 AS one FROM book b_2 WHERE b_2."EDITOR_ID" = a_1."ID");
-- exists 1: one-for-each-arm; subquery 2: grouped-join
SELECT a_1."ID" AS id FROM author a_1 LEFT JOIN (SELECT b_1."EDITOR_ID" AS editor_id_1, COUNT(*) AS count_1 FROM book b_1 WHERE b_1."EDITOR_ID" IS NOT NULL GROUP BY b_1."EDITOR_ID") t_1 ON a_1."ID" = t_1.editor_id_1 WHERE NOT EXISTS (SELECT 1 AS one FROM book b_2 WHERE b_2."AUTHOR_ID" = a_1."ID") AND NOT (COALESCE(t_1.count_1, 0) > 0);
