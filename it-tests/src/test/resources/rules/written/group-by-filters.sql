-- The simplest forms for H2 in which group-by-filters has a part.

-- case: ranges
-- aggregates 1: one-pass; filtered aggregates 1: by-columns
SELECT SUM(t_1.sum_1) FILTER (WHERE t_1.pages_1 < 100) AS thin, SUM(t_1.sum_1) FILTER (WHERE t_1.pages_1 >= 100 AND t_1.pages_1 < 250) AS usual, SUM(t_1.sum_1) FILTER (WHERE t_1.pages_1 >= 250) AS thick FROM (SELECT book_1."PAGES" AS pages_1, SUM(book_1."PRICE") AS sum_1 FROM book book_1 GROUP BY book_1."PAGES") t_1 OFFSET 0 ROWS;
-- aggregates 1: one-pass; filtered aggregates 1: by-outcome
SELECT SUM(t_2.sum_1) FILTER (WHERE t_2.v_1 = 0) AS thin, SUM(t_2.sum_1) FILTER (WHERE t_2.v_1 = 1) AS usual, SUM(t_2.sum_1) FILTER (WHERE t_2.v_1 = 2) AS thick FROM (SELECT t_1.v_1, SUM(t_1.price_1) AS sum_1 FROM (SELECT CASE WHEN book_1."PAGES" < 100 THEN 0 WHEN book_1."PAGES" >= 100 AND book_1."PAGES" < 250 THEN 1 WHEN book_1."PAGES" >= 250 THEN 2 END AS v_1, book_1."PRICE" AS price_1 FROM book book_1) t_1 GROUP BY t_1.v_1) t_2 OFFSET 0 ROWS;
