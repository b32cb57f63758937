-- The simplest forms for H2 in which not-in-to-anti-join has a part.

-- case: nullable-set
-- not in 1: anti-join
SELECT author_1."ID" AS id FROM author author_1 WHERE NOT EXISTS (SELECT 1 AS one FROM prize prize_1 WHERE prize_1."AUTHOR_ID" IS NULL) AND NOT EXISTS (SELECT 1 AS one FROM prize prize_2 WHERE author_1."ID" = prize_2."AUTHOR_ID");

-- case: nullable-value
-- not in 1: anti-join
SELECT book_1."ID" AS id FROM book book_1 WHERE (book_1."EDITOR_ID" IS NOT NULL OR NOT EXISTS (SELECT 1 AS one FROM author author_1 WHERE author_1."LAND" = 2)) AND NOT EXISTS (SELECT 1 AS one FROM author author_2 WHERE author_2."LAND" = 2 AND book_1."EDITOR_ID" = author_2."ID");

-- case: not-in-a-union
-- not in 1: anti-join
SELECT author_1."ID" AS id FROM author author_1 WHERE NOT EXISTS (SELECT 1 AS one FROM book book_1 WHERE author_1."ID" = book_1."AUTHOR_ID") AND NOT EXISTS (SELECT 1 AS one FROM prize prize_1 WHERE prize_1."STARS" = 4 AND prize_1."AUTHOR_ID" IS NULL) AND NOT EXISTS (SELECT 1 AS one FROM prize prize_2 WHERE prize_2."STARS" = 4 AND author_1."ID" = prize_2."AUTHOR_ID");

-- case: not-in-groups
-- not in 1: anti-join
SELECT author_1."ID" AS id FROM author author_1 WHERE NOT EXISTS (SELECT 1 AS one FROM book book_1 WHERE book_1."AUTHOR_ID" = author_1."ID" GROUP BY book_1."AUTHOR_ID" HAVING COUNT(*) > 1);

-- case: not-in-whole-pairs
-- not in 1: anti-join
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."EDITOR_ID" IS NOT NULL AND NOT EXISTS (SELECT 1 AS one FROM author author_1 WHERE book_1."EDITOR_ID" = author_1."ID" AND book_1."AUTHOR_ID" = author_1."LAND");
