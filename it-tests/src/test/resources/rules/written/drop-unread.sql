-- The simplest forms for H2 in which drop-unread has a part.

-- case: count-of-a-list
-- unread 1: no-values
SELECT COUNT(*) AS n FROM author a_1;

-- case: sorted-for-nothing
-- unread 1: no-sort
SELECT SUM(book_1."PAGES") AS n FROM book book_1;

-- case: unread-window
-- unread 1: no-values
SELECT book_1."ID" AS id FROM book book_1;
