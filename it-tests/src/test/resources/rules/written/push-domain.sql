-- The simplest forms for H2 in which push-domain has a part.

-- case: below-a-limit
-- subquery 1: grouped-join
SELECT a_1."ID" AS id, t_1.price_1 AS price FROM author a_1 LEFT JOIN (SELECT b_1."PRICE" AS price_1, a_2."ID" AS id_1, ROW_NUMBER() OVER (PARTITION BY a_2."ID" ORDER BY b_1."PAGES" DESC, b_1."ID") AS place_1 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" <= a_2."ID") t_1 ON a_1."ID" = t_1.id_1 AND t_1.place_1 = 1;
-- subquery 1: grouped-join; hash join 1: by-window
SELECT t_3.id_2 AS id, t_3.price_3 AS price FROM (SELECT t_2.side_1, t_2.id_2, MAX(t_2.price_1) OVER (PARTITION BY t_2.id_1) AS price_3 FROM (SELECT 0 AS side_1, a_1."ID" AS id_1, a_1."ID" AS id_2, NULL AS price_1 FROM author a_1 UNION ALL SELECT 1, t_1.id_3, NULL, t_1.price_2 FROM (SELECT b_1."PRICE" AS price_2, a_2."ID" AS id_3, ROW_NUMBER() OVER (PARTITION BY a_2."ID" ORDER BY b_1."PAGES" DESC, b_1."ID") AS place_1 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" <= a_2."ID") t_1 WHERE t_1.place_1 = 1) t_2) t_3 WHERE t_3.side_1 = 0;
