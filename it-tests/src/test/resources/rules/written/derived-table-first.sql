-- The simplest forms for H2 in which derived-table-first has a part.

-- case: grouped-by-a-rule
-- latest row 1: max-join; join order 1: derived-first
SELECT b_1."ID" AS id FROM (SELECT x_1."AUTHOR_ID" AS author_id_1, MAX(x_1."PAGES") AS max_1 FROM book x_1 GROUP BY x_1."AUTHOR_ID" OFFSET 0 ROWS) t_1, book b_1 WHERE b_1."AUTHOR_ID" = t_1.author_id_1 AND b_1."PAGES" = t_1.max_1;
-- subquery 1: domain-join; join order 1: derived-first
SELECT b_1."ID" AS id FROM book b_1 LEFT JOIN (SELECT t_1.author_id_1, MAX(x_1."PAGES") AS max_1 FROM (SELECT b_2."AUTHOR_ID" AS author_id_1 FROM book b_2 GROUP BY b_2."AUTHOR_ID" OFFSET 0 ROWS) t_1, book x_1 WHERE x_1."AUTHOR_ID" = t_1.author_id_1 GROUP BY t_1.author_id_1) t_2 ON b_1."AUTHOR_ID" = t_2.author_id_1 WHERE b_1."PAGES" = t_2.max_1;
-- subquery 1: domain-join; join order 1: derived-first; hash join 1: by-window
SELECT t_3.id_1 AS id FROM (SELECT t_2.side_1, t_2.id_1, t_2.pages_1, MAX(t_2.max_1) OVER (PARTITION BY t_2.author_id_1) AS max_2 FROM (SELECT 0 AS side_1, b_1."AUTHOR_ID" AS author_id_1, b_1."ID" AS id_1, b_1."PAGES" AS pages_1, NULL AS max_1 FROM book b_1 UNION ALL SELECT 1, t_1.author_id_2, NULL, NULL, MAX(x_1."PAGES") FROM (SELECT b_2."AUTHOR_ID" AS author_id_2 FROM book b_2 GROUP BY b_2."AUTHOR_ID" OFFSET 0 ROWS) t_1, book x_1 WHERE x_1."AUTHOR_ID" = t_1.author_id_2 GROUP BY t_1.author_id_2) t_2) t_3 WHERE t_3.side_1 = 0 AND t_3.pages_1 = t_3.max_2;
