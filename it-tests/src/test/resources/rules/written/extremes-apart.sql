-- The simplest forms for H2 in which extremes-apart has a part.

-- case: indexed
-- extremes 1: apart
SELECT (SELECT MIN(book_1."ID") FROM book book_1) AS first_id, (SELECT MAX(book_2."EDITOR_ID") FROM book book_2) AS last_editor;

-- case: through-a-join
-- extremes 1: first-row
SELECT (SELECT b_1."EDITOR_ID" FROM book b_1 JOIN author a_1 ON a_1."ID" = b_1."AUTHOR_ID" WHERE a_1."LAND" = 1 AND b_1."EDITOR_ID" IS NOT NULL ORDER BY b_1."EDITOR_ID" DESC FETCH FIRST 1 ROWS ONLY) AS last_editor;
-- extremes 1: first-row; sorted join 1: walk
SELECT (SELECT t_1.editor_id_1 FROM (SELECT b_1."EDITOR_ID" AS editor_id_1 FROM book b_1 WHERE b_1."EDITOR_ID" IS NOT NULL AND (SELECT 1 FROM author a_1 WHERE a_1."ID" = b_1."AUTHOR_ID" AND a_1."LAND" = 1 FETCH FIRST 1 ROWS ONLY) IS NOT NULL ORDER BY b_1."EDITOR_ID" DESC FETCH FIRST 1 ROWS ONLY) t_1) AS last_editor FROM DUAL WHERE NOT EXISTS (SELECT 1 FROM author WHERE FALSE);
-- extremes 1: first-row; hash join 1: by-window
SELECT (SELECT t_2.editor_id_1 FROM (SELECT t_1.side_1, t_1.editor_id_1, MAX(t_1.land_1) OVER (PARTITION BY t_1.author_id_1) AS land_2, MAX(t_1.side_1) OVER (PARTITION BY t_1.author_id_1) AS side_2 FROM (SELECT 0 AS side_1, b_1."AUTHOR_ID" AS author_id_1, b_1."EDITOR_ID" AS editor_id_1, NULL AS land_1 FROM book b_1 UNION ALL SELECT 1, a_1."ID", NULL, a_1."LAND" FROM author a_1) t_1) t_2 WHERE t_2.side_1 = 0 AND t_2.side_2 = 1 AND t_2.land_2 = 1 AND t_2.editor_id_1 IS NOT NULL ORDER BY t_2.editor_id_1 DESC FETCH FIRST 1 ROWS ONLY) AS last_editor;
