-- The simplest forms for H2 in which filter-before-sort has a part.

-- case: other-index
-- sort 1: after-filter
SELECT book_1."ID" AS id, book_1."PAGES" AS pages FROM book book_1 WHERE book_1."EDITOR_ID" = 4 ORDER BY COALESCE(book_1."ID", book_1."ID") DESC FETCH FIRST 1 ROWS ONLY;
