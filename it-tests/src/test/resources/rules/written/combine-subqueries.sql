-- The simplest forms for H2 in which combine-subqueries has a part.

-- case: one-table
-- aggregates 1: one-pass
SELECT COUNT(CASE WHEN book_1."PAGES" > 100 THEN 1 END) AS thick, SUM(book_1."PRICE") FILTER (WHERE book_1."PAGES" < 250) AS worth FROM book book_1 OFFSET 0 ROWS;
-- aggregates 1: one-pass; filtered aggregates 1: by-columns
SELECT CAST(COALESCE(SUM(t_1.count_1) FILTER (WHERE t_1.pages_1 > 100), 0) AS BIGINT) AS thick, SUM(t_1.sum_1) FILTER (WHERE t_1.pages_1 < 250) AS worth FROM (SELECT book_1."PAGES" AS pages_1, COUNT(*) AS count_1, SUM(book_1."PRICE") AS sum_1 FROM book book_1 GROUP BY book_1."PAGES") t_1 OFFSET 0 ROWS;
-- aggregates 1: one-pass; filtered aggregates 1: by-outcome
SELECT CAST(COALESCE(SUM(t_2.count_1) FILTER (WHERE t_2.v_1 = 1), 0) AS BIGINT) AS thick, SUM(t_2.sum_1) FILTER (WHERE t_2.v_2 = 1) AS worth FROM (SELECT t_1.v_1, t_1.v_2, COUNT(*) AS count_1, SUM(t_1.price_1) AS sum_1 FROM (SELECT CASE WHEN book_1."PAGES" > 100 THEN 1 ELSE 0 END AS v_1, CASE WHEN book_1."PAGES" < 250 THEN 1 ELSE 0 END AS v_2, book_1."PRICE" AS price_1 FROM book book_1) t_1 GROUP BY t_1.v_1, t_1.v_2) t_2 OFFSET 0 ROWS;

-- case: across-a-sort
-- sorted list 1: figures-first; subquery 1: grouped-join
SELECT a_1."ID" AS id, COALESCE(t_1.count_1, 0) AS n, t_1.max_1 AS dearest FROM author a_1 LEFT JOIN (SELECT b_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1, MAX(b_1."PRICE") AS max_1 FROM book b_1 GROUP BY b_1."AUTHOR_ID") t_1 ON a_1."ID" = t_1.author_id_1 ORDER BY 2 DESC, a_1."ID" FETCH FIRST 3 ROWS ONLY;
