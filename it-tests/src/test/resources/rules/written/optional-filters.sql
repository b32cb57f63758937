-- The simplest forms for H2 in which optional-filters has a part.

-- case: given
-- optional filter 1: settled
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."AUTHOR_ID" = ?;

-- case: absent
-- optional filter 1: settled
SELECT book_1."ID" AS id FROM book book_1;

-- case: by-coalesce
-- optional filter 1: settled
SELECT book_1."ID" AS id FROM book book_1 WHERE book_1."EDITOR_ID" IS NOT NULL;

-- case: text-or-the-column
-- optional filter 1: settled
SELECT author_1."ID" AS id FROM author author_1 WHERE author_1."NAME" = ?;

-- case: optional-by-case
-- optional filter 1: settled
SELECT author_1."ID" AS id FROM author author_1 WHERE author_1."LAND" = ?;
