-- The simplest forms for H2 in which aggregate-before-join has a part.

-- case: by-the-parent
-- grouping 1: before-join; join order 1: derived-first
SELECT a_1."ID" AS id, a_1."NAME" AS name, t_1.count_1 AS n, t_1.sum_1 AS worth FROM (SELECT b_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1, SUM(b_1."PRICE") AS sum_1 FROM book b_1 GROUP BY b_1."AUTHOR_ID" OFFSET 0 ROWS) t_1, author a_1 WHERE t_1.author_id_1 = a_1."ID" ORDER BY a_1."ID", a_1."NAME";

-- case: groups-span-parents
-- grouping 1: before-join
SELECT a_1."LAND" AS land, CAST(COALESCE(SUM(COALESCE(t_1.count_1, 1)), 0) AS BIGINT) AS n, MAX(t_1.max_1) AS dearest FROM author a_1 LEFT JOIN (SELECT b_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1, MAX(b_1."PRICE") AS max_1 FROM book b_1 GROUP BY b_1."AUTHOR_ID") t_1 ON t_1.author_id_1 = a_1."ID" GROUP BY a_1."LAND" ORDER BY a_1."LAND";
-- grouping 1: before-join; hash join 1: by-window
SELECT t_2.land_1 AS land, CAST(COALESCE(SUM(COALESCE(t_2.count_2, 1)), 0) AS BIGINT) AS n, MAX(t_2.max_2) AS dearest FROM (SELECT t_1.side_1, t_1.land_1, MAX(t_1.count_1) OVER (PARTITION BY t_1.id_1) AS count_2, MAX(t_1.max_1) OVER (PARTITION BY t_1.id_1) AS max_2 FROM (SELECT 0 AS side_1, a_1."ID" AS id_1, a_1."LAND" AS land_1, NULL AS count_1, NULL AS max_1 FROM author a_1 UNION ALL SELECT 1, b_1."AUTHOR_ID", NULL, COUNT(*), MAX(b_1."PRICE") FROM book b_1 GROUP BY b_1."AUTHOR_ID") t_1) t_2 WHERE t_2.side_1 = 0 GROUP BY t_2.land_1 ORDER BY t_2.land_1;
