-- The simplest forms for H2 in which or-to-range has a part.

-- case: cursor
-- cursor 1: bounded
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."AUTHOR_ID" >= 1 AND (book_1."AUTHOR_ID" > 1 OR book_1."AUTHOR_ID" = 1 AND book_1."ID" > 2) ORDER BY book_1."AUTHOR_ID", book_1."ID" FETCH FIRST 3 ROWS ONLY;
-- cursor 1: bounded; or 1: union
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."AUTHOR_ID" >= 1 AND book_1."ID" IN (SELECT book_2."ID" FROM book book_2 WHERE book_2."AUTHOR_ID" >= 1 AND book_2."AUTHOR_ID" > 1 UNION SELECT book_3."ID" FROM book book_3 WHERE book_3."AUTHOR_ID" >= 1 AND book_3."AUTHOR_ID" = 1 AND book_3."ID" > 2) ORDER BY book_1."AUTHOR_ID", book_1."ID" FETCH FIRST 3 ROWS ONLY;
-- cursor 1: bounded; or 1: branches
SELECT t_1.id_1 AS id FROM (SELECT book_1."ID" AS id_1, book_1."AUTHOR_ID" AS author_id_1 FROM book book_1 WHERE book_1."AUTHOR_ID" >= 1 AND book_1."AUTHOR_ID" > 1 UNION ALL SELECT book_2."ID", book_2."AUTHOR_ID" FROM book book_2 WHERE book_2."AUTHOR_ID" >= 1 AND book_2."AUTHOR_ID" = 1 AND book_2."ID" > 2 AND CASE WHEN book_2."AUTHOR_ID" > 1 THEN 1 ELSE 0 END = 0) t_1 ORDER BY t_1.author_id_1, t_1.id_1 FETCH FIRST 3 ROWS ONLY;

-- case: bound-cursor
-- cursor 1: bounded
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."AUTHOR_ID" >= ? AND (book_1."AUTHOR_ID" > ? OR book_1."AUTHOR_ID" = ? AND book_1."ID" > ?) ORDER BY book_1."AUTHOR_ID", book_1."ID" FETCH FIRST 3 ROWS ONLY;
-- cursor 1: bounded; or 1: union
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."AUTHOR_ID" >= ? AND book_1."ID" IN (SELECT book_2."ID" FROM book book_2 WHERE book_2."AUTHOR_ID" >= ? AND book_2."AUTHOR_ID" > ? UNION SELECT book_3."ID" FROM book book_3 WHERE book_3."AUTHOR_ID" >= ? AND book_3."AUTHOR_ID" = ? AND book_3."ID" > ?) ORDER BY book_1."AUTHOR_ID", book_1."ID" FETCH FIRST 3 ROWS ONLY;
-- cursor 1: bounded; or 1: branches
SELECT t_1.id_1 AS id FROM (SELECT book_1."ID" AS id_1, book_1."AUTHOR_ID" AS author_id_1 FROM book book_1 WHERE book_1."AUTHOR_ID" >= ? AND book_1."AUTHOR_ID" > ? UNION ALL SELECT book_2."ID", book_2."AUTHOR_ID" FROM book book_2 WHERE book_2."AUTHOR_ID" >= ? AND book_2."AUTHOR_ID" = ? AND book_2."ID" > ? AND CASE WHEN book_2."AUTHOR_ID" > ? THEN 1 ELSE 0 END = 0) t_1 ORDER BY t_1.author_id_1, t_1.id_1 FETCH FIRST 3 ROWS ONLY;
