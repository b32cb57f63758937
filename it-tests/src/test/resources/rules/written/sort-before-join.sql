-- The simplest forms for H2 in which sort-before-join has a part.

-- case: newest-of-one-land
-- sorted join 1: walk
SELECT t_1.id_1 AS id, a_2."NAME" AS name FROM (SELECT b_1."ID" AS id_1, b_1."EDITOR_ID" AS editor_id_1, b_1."OUT_AT" AS out_at_1 FROM book b_1 WHERE (SELECT 1 FROM author a_1 WHERE a_1."ID" = b_1."EDITOR_ID" AND a_1."LAND" < 3 FETCH FIRST 1 ROWS ONLY) IS NOT NULL ORDER BY b_1."OUT_AT" DESC, b_1."ID" OFFSET 1 ROWS FETCH FIRST 2 ROWS ONLY) t_1, author a_2 WHERE a_2."ID" = t_1.editor_id_1 AND a_2."LAND" < 3 ORDER BY t_1.out_at_1 DESC, t_1.id_1;
-- page 1: leading-key; join order 1: derived-first; sorted join 1: walk
SELECT b_2."ID" AS id, a_2."NAME" AS name FROM (SELECT t_2.out_at_1 FROM (SELECT t_1.out_at_1 FROM (SELECT b_1."OUT_AT" AS out_at_1 FROM book b_1 WHERE (SELECT 1 FROM author a_1 WHERE a_1."ID" = b_1."EDITOR_ID" AND a_1."LAND" < 3 FETCH FIRST 1 ROWS ONLY) IS NOT NULL ORDER BY b_1."OUT_AT" DESC FETCH FIRST 3 ROWS ONLY) t_1 ORDER BY t_1.out_at_1 DESC) t_2 GROUP BY t_2.out_at_1 OFFSET 0 ROWS) t_3, book b_2, author a_2 WHERE a_2."ID" = b_2."EDITOR_ID" AND a_2."LAND" < 3 AND b_2."OUT_AT" = t_3.out_at_1 ORDER BY b_2."OUT_AT" DESC, b_2."ID" OFFSET 1 ROWS FETCH FIRST 2 ROWS ONLY;
