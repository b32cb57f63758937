-- The simplest forms for H2 in which not-in-to-anti-join has a part.

-- case: nullable-set
-- not in 1: anti-join
SELECT author_1."ID" AS id FROM author author_1 WHERE NOT EXISTS (SELECT 1 AS one FROM prize prize_1 WHERE prize_1."AUTHOR_ID" IS NULL) AND NOT EXISTS (SELECT 1 AS one FROM prize prize_2 WHERE author_1."ID" = prize_2."AUTHOR_ID");

-- case: nullable-value
-- not in 1: anti-join
SELECT book_1."ID" AS id FROM book book_1 WHERE (book_1."EDITOR_ID" IS NOT NULL OR NOT EXISTS (SELECT 1 AS one FROM author author_1 WHERE author_1."LAND" = 2)) AND NOT EXISTS (SELECT 1 AS one FROM author author_2 WHERE author_2."LAND" = 2 AND book_1."EDITOR_ID" = author_2."ID");

-- case: in-a-when
-- not in 1: anti-join
SELECT author_1."ID" AS id, CASE WHEN NOT EXISTS (SELECT 1 AS one FROM prize prize_1 WHERE prize_1."AUTHOR_ID" IS NULL) AND NOT EXISTS (SELECT 1 AS one FROM prize prize_2 WHERE author_1."ID" = prize_2."AUTHOR_ID") THEN 1 ELSE 0 END AS unsung FROM author author_1;

-- case: unlike-all-under-or
-- not in 1: anti-join
SELECT author_1."ID" AS id FROM author author_1 WHERE (author_1."LAND" = 1 OR NOT EXISTS (SELECT 1 AS one FROM book book_1 WHERE author_1."ID" = book_1."AUTHOR_ID"));
-- or 1: branches; not in 1: anti-join
SELECT t_1.id_1 AS id FROM (SELECT author_1."ID" AS id_1 FROM author author_1 WHERE author_1."LAND" = 1 UNION ALL SELECT author_2."ID" FROM author author_2 WHERE NOT EXISTS (SELECT 1 AS one FROM book book_1 WHERE author_2."ID" = book_1."AUTHOR_ID") AND CASE WHEN author_2."LAND" = 1 THEN 1 ELSE 0 END = 0) t_1 WHERE NOT EXISTS (SELECT 1 FROM book WHERE FALSE);
-- or 1: union; not in 1: anti-join; join order 1: derived-first
SELECT author_3."ID" AS id FROM (SELECT t_1.id_1 FROM (SELECT author_1."ID" AS id_1 FROM author author_1 WHERE author_1."LAND" = 1 UNION SELECT author_2."ID" FROM author author_2 WHERE NOT EXISTS (SELECT 1 AS one FROM book book_1 WHERE author_2."ID" = book_1."AUTHOR_ID")) t_1 OFFSET 0 ROWS) t_2, author author_3 WHERE author_3."ID" = t_2.id_1 AND NOT EXISTS (SELECT 1 FROM book WHERE FALSE);

-- case: not-in-a-union
-- not in 1: anti-join
SELECT author_1."ID" AS id FROM author author_1 WHERE NOT EXISTS (SELECT 1 AS one FROM book book_1 WHERE author_1."ID" = book_1."AUTHOR_ID") AND NOT EXISTS (SELECT 1 AS one FROM prize prize_1 WHERE prize_1."STARS" = 4 AND prize_1."AUTHOR_ID" IS NULL) AND NOT EXISTS (SELECT 1 AS one FROM prize prize_2 WHERE prize_2."STARS" = 4 AND author_1."ID" = prize_2."AUTHOR_ID");

-- case: not-in-groups
-- not in 1: anti-join
SELECT author_1."ID" AS id FROM author author_1 WHERE NOT EXISTS (SELECT 1 AS one FROM book book_1 WHERE book_1."AUTHOR_ID" = author_1."ID" GROUP BY book_1."AUTHOR_ID" HAVING COUNT(*) > 1);

-- case: not-in-whole-pairs
-- not in 1: anti-join
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."EDITOR_ID" IS NOT NULL AND NOT EXISTS (SELECT 1 AS one FROM author author_1 WHERE book_1."EDITOR_ID" = author_1."ID" AND book_1."AUTHOR_ID" = author_1."LAND");
