-- The simplest forms for H2 in which function-to-range has a part.

-- case: one-day
-- function 1: bounded
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."OUT_AT" >= TIMESTAMP '2024-03-01 00:00:00' AND book_1."OUT_AT" < TIMESTAMP '2024-03-02 00:00:00' AND CAST(book_1."OUT_AT" AS DATE) = DATE '2024-03-01';

-- case: bound-day
-- function 1: bounded
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."OUT_AT" >= CAST(? AS DATE) AND book_1."OUT_AT" <= CAST(? AS DATE) + INTERVAL '1' DAY AND CAST(book_1."OUT_AT" AS DATE) = ?;

-- case: one-month
-- function 1: bounded
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."OUT_AT" >= TIMESTAMP '2024-03-01 00:00:00' AND book_1."OUT_AT" < TIMESTAMP '2024-04-01 00:00:00' AND EXTRACT(YEAR FROM book_1."OUT_AT") = 2024 AND EXTRACT(MONTH FROM book_1."OUT_AT") = 3;

-- case: truncated
-- function 1: bounded
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."OUT_AT" < TIMESTAMP '2024-04-01 00:00:00' AND DATE_TRUNC('month', book_1."OUT_AT") <= TIMESTAMP '2024-03-01 00:00:00';

-- case: default-that-fails
-- function 1: bounded
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."EDITOR_ID" > 2 AND COALESCE(book_1."EDITOR_ID", 0) > 2;

-- case: default-that-passes
-- function 1: bounded
SELECT book_1."ID" AS id FROM book book_1 WHERE (book_1."EDITOR_ID" < 2 OR book_1."EDITOR_ID" IS NULL AND 0 < 2) AND COALESCE(book_1."EDITOR_ID", 0) < 2;

-- case: shifted-and-cut
-- function 1: bounded
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."OUT_AT" >= TIMESTAMP '2024-02-26 00:00:00' AND book_1."OUT_AT" < TIMESTAMP '2024-03-07 00:00:00' AND CAST(book_1."OUT_AT" + INTERVAL '2' DAY AS DATE) = DATE '2024-03-03';

-- case: prefix
-- function 1: bounded
SELECT author_1."ID" AS id FROM author author_1 WHERE author_1."NAME" LIKE 'bo%' AND SUBSTR(author_1."NAME", 1, 2) = 'bo';

-- case: label
-- function 1: bounded
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."EDITOR_ID" = 4 AND CASE WHEN book_1."AUTHOR_ID" = 1 THEN 'Own' WHEN book_1."EDITOR_ID" = 4 THEN 'Edited' ELSE 'Rest' END = 'Edited';
