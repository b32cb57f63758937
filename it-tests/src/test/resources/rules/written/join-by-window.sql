-- The simplest forms for H2 in which join-by-window has a part.

-- case: one-match
-- hash join 1: by-window
SELECT t_2.id_2 AS id, t_2.n_2 AS n FROM (SELECT t_1.side_1, t_1.id_2, MAX(t_1.n_1) OVER (PARTITION BY t_1.id_1) AS n_2 FROM (SELECT 0 AS side_1, a_1."ID" AS id_1, a_1."ID" AS id_2, NULL AS n_1 FROM author a_1 UNION ALL SELECT 1, book_1."EDITOR_ID", NULL, COUNT(*) FROM book book_1 GROUP BY book_1."EDITOR_ID" HAVING book_1."EDITOR_ID" IS NOT NULL) t_1) t_2 WHERE t_2.side_1 = 0;
