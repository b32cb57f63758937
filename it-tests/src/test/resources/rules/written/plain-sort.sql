-- The simplest forms for H2 in which plain-sort has a part.

-- case: nulls-that-cannot-be
-- nulls 1: plain
SELECT book_1."ID" AS id FROM book book_1 ORDER BY book_1."OUT_AT" DESC, book_1."ID" FETCH FIRST 2 ROWS ONLY;
-- nulls 1: plain; page 1: leading-key; join order 1: derived-first
SELECT book_2."ID" AS id FROM (SELECT t_1.out_at_1 FROM (SELECT book_1."OUT_AT" AS out_at_1 FROM book book_1 ORDER BY book_1."OUT_AT" DESC FETCH FIRST 2 ROWS ONLY) t_1 GROUP BY t_1.out_at_1 OFFSET 0 ROWS) t_2, book book_2 WHERE book_2."OUT_AT" = t_2.out_at_1 ORDER BY book_2."OUT_AT" DESC, book_2."ID" FETCH FIRST 2 ROWS ONLY;

-- case: nulls-placed-by-hand
-- nulls 1: plain
SELECT book_1."ID" AS id FROM book book_1 ORDER BY book_1."AUTHOR_ID", book_1."ID" FETCH FIRST 2 ROWS ONLY;
