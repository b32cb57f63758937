-- The simplest forms for H2 in which correlate-tables has a part.

-- case: grouped
-- joined table 1: subqueries
SELECT a_1."ID" AS id, (SELECT COUNT(*) FROM book book_1 WHERE book_1."AUTHOR_ID" = a_1."ID" GROUP BY book_1."AUTHOR_ID") AS n FROM author a_1 WHERE a_1."LAND" = 2;

-- case: subquery-of-a-grouped-table
-- joined table 1: one-group
SELECT a_1."ID" AS id, (SELECT COUNT(*) FROM book book_1 WHERE book_1."AUTHOR_ID" = a_1."ID" GROUP BY book_1."AUTHOR_ID") AS n FROM author a_1;
