-- The simplest forms for H2 in which in-to-exists has a part.

-- case: under-an-or
-- in 1: exists
SELECT author_1."ID" AS id FROM author author_1 WHERE (author_1."NAME" = 'eve' OR EXISTS (SELECT 1 AS one FROM prize prize_1 WHERE author_1."ID" = prize_1."AUTHOR_ID"));

-- case: grouped-set
-- in 1: exists
SELECT author_1."ID" AS id FROM author author_1 WHERE author_1."LAND" = 1 AND EXISTS (SELECT 1 AS one FROM prize prize_1 WHERE prize_1."AUTHOR_ID" = author_1."ID" GROUP BY prize_1."AUTHOR_ID" HAVING SUM(prize_1."STARS") > 4);

-- case: greatest-key-of-each-group
-- in 1: exists
SELECT b_1."ID" AS id FROM book b_1 WHERE b_1."PAGES" > 100 AND b_1."ID" IN (SELECT MAX(book_1."ID") FROM book book_1 WHERE book_1."AUTHOR_ID" = b_1."AUTHOR_ID" GROUP BY book_1."AUTHOR_ID");

-- case: pair-of-key-and-greatest
-- in 1: exists
SELECT b_1."ID" AS id FROM book b_1 WHERE (b_1."AUTHOR_ID", b_1."PAGES") IN (SELECT book_1."AUTHOR_ID", MAX(book_1."PAGES") FROM book book_1 WHERE book_1."AUTHOR_ID" = b_1."AUTHOR_ID" GROUP BY book_1."AUTHOR_ID");
