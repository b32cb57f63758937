-- The simplest forms for H2 in which split-exists has a part.

-- case: either-role
-- exists 1: one-for-each-arm
SELECT a_1."ID" AS id FROM author a_1 WHERE NOT EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID") AND NOT EXISTS (SELECT 1 AS one FROM book b_2 WHERE b_2."EDITOR_ID" = a_1."ID");
-- exists 1: one-for-each-arm; subquery 1: in; subquery 2: in
SELECT a_1."ID" AS id FROM author a_1 WHERE NOT CASE WHEN a_1."ID" IN (SELECT b_1."AUTHOR_ID" FROM book b_1) THEN TRUE ELSE FALSE END AND NOT CASE WHEN a_1."ID" IN (SELECT b_2."EDITOR_ID" FROM book b_2 WHERE b_2."EDITOR_ID" IS NOT NULL) THEN TRUE ELSE FALSE END;
-- exists 1: one-for-each-arm; subquery 1: domain-join; subquery 2: domain-join
SELECT a_1."ID" AS id FROM author a_1 LEFT JOIN (SELECT a_2."ID" AS id_1, COUNT(*) AS count_1 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID" GROUP BY a_2."ID") t_1 ON a_1."ID" = t_1.id_1 LEFT JOIN (SELECT a_3."ID" AS id_2, COUNT(*) AS count_2 FROM author a_3, book b_2 WHERE b_2."EDITOR_ID" = a_3."ID" GROUP BY a_3."ID") t_2 ON a_1."ID" = t_2.id_2 WHERE NOT (COALESCE(t_1.count_1, 0) > 0) AND NOT (COALESCE(t_2.count_2, 0) > 0);
