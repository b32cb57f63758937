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
