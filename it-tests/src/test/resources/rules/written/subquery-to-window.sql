-- The simplest forms for H2 in which subquery-to-window has a part.

-- case: running-total
-- subquery 1: window
SELECT b_1."ID" AS id, SUM(b_1."PRICE") OVER (ORDER BY b_1."ID") AS so_far FROM book b_1;
