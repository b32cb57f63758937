-- case: except
-- offers: set-operation-to-exists
SELECT author_id FROM book EXCEPT SELECT author_id FROM prize;

-- case: intersect-with-nulls-in-one-column
-- about: two NULLs match
-- offers: set-operation-to-exists
SELECT author_id, editor_id FROM book WHERE pages > 100 INTERSECT SELECT author_id, editor_id FROM book WHERE pages < 300;

-- case: nulls-on-both-sides
-- about: no index finds what is the same as NULL
-- offers: !set-operation-to-exists
SELECT editor_id FROM book EXCEPT SELECT author_id FROM prize;

-- case: other-types
-- offers: !set-operation-to-exists
SELECT price FROM book EXCEPT SELECT id FROM author;
