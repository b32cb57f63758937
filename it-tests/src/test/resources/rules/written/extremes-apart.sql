-- The simplest forms for H2 in which extremes-apart has a part.

-- case: indexed
-- extremes 1: apart
SELECT (SELECT MIN(book_1."ID") FROM book book_1) AS first_id, (SELECT MAX(book_2."EDITOR_ID") FROM book book_2) AS last_editor;
