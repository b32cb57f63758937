-- The simplest forms for H2 in which rank-by-counting has a part.

-- case: place-of-one
-- rank 1: count
SELECT book_1."ID" AS id, (SELECT COUNT(*) FROM book book_2 WHERE book_2."PAGES" > book_1."PAGES") + CAST(1 AS BIGINT) AS place FROM book book_1 WHERE book_1."ID" = 3;

-- case: number-within-a-group
-- rank 1: count
SELECT book_1."ID" AS id, (SELECT COUNT(*) FROM book book_2 WHERE book_2."AUTHOR_ID" = book_1."AUTHOR_ID" AND (book_2."PAGES" > book_1."PAGES" OR book_2."PAGES" = book_1."PAGES" AND book_2."ID" < book_1."ID") AND book_2."PAGES" >= book_1."PAGES") + CAST(1 AS BIGINT) AS n FROM book book_1 WHERE book_1."ID" IN (3, 6);
