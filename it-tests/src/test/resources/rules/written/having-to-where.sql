-- The simplest forms for H2 in which having-to-where has a part.

-- case: key
-- having 1: where
SELECT book_1."AUTHOR_ID" AS author_id, COUNT(*) AS n FROM book book_1 WHERE book_1."AUTHOR_ID" > 1 GROUP BY book_1."AUTHOR_ID" HAVING COUNT(*) > 1 ORDER BY book_1."AUTHOR_ID";
