-- The simplest forms for H2 in which prune-filters has a part.

-- case: known-bound
-- prune-filters
SELECT t_1.id_1 AS id FROM (SELECT book_1."ID" AS id_1 FROM book book_1 WHERE book_1."PAGES" > 150 ORDER BY book_1."ID" FETCH FIRST 5 ROWS ONLY) t_1 ORDER BY t_1.id_1;
-- sort 1: after-filter; prune-filters
SELECT t_1.id_1 AS id FROM (SELECT book_1."ID" AS id_1 FROM book book_1 WHERE book_1."PAGES" > 150 ORDER BY COALESCE(book_1."ID", book_1."ID") FETCH FIRST 5 ROWS ONLY) t_1 ORDER BY t_1.id_1;
