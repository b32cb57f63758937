-- The simplest forms for H2 in which drop-domain has a part.

-- case: equality
-- subquery 1: grouped-join
SELECT a_1."ID" AS id, t_1.sum_1 AS worth FROM author a_1 LEFT JOIN (SELECT b_1."EDITOR_ID" AS editor_id_1, SUM(b_1."PRICE") AS sum_1 FROM book b_1 WHERE b_1."EDITOR_ID" IS NOT NULL GROUP BY b_1."EDITOR_ID") t_1 ON a_1."ID" = t_1.editor_id_1;
-- subquery 1: restricted-join
SELECT a_1."ID" AS id, t_1.sum_1 AS worth FROM author a_1 LEFT JOIN (SELECT b_1."EDITOR_ID" AS editor_id_1, SUM(b_1."PRICE") AS sum_1 FROM book b_1 WHERE b_1."EDITOR_ID" IN (SELECT a_2."ID" FROM author a_2) AND b_1."EDITOR_ID" IS NOT NULL GROUP BY b_1."EDITOR_ID") t_1 ON a_1."ID" = t_1.editor_id_1;
-- subquery 1: grouped-join; hash join 1: by-window
SELECT t_2.id_2 AS id, t_2.sum_2 AS worth FROM (SELECT t_1.side_1, t_1.id_2, MAX(t_1.sum_1) OVER (PARTITION BY t_1.id_1) AS sum_2 FROM (SELECT 0 AS side_1, a_1."ID" AS id_1, a_1."ID" AS id_2, NULL AS sum_1 FROM author a_1 UNION ALL SELECT 1, b_1."EDITOR_ID", NULL, SUM(b_1."PRICE") FROM book b_1 WHERE b_1."EDITOR_ID" IS NOT NULL GROUP BY b_1."EDITOR_ID") t_1) t_2 WHERE t_2.side_1 = 0;
