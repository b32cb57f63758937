-- case: column-or-subquery
-- offers: or-to-union
SELECT b.id, b.pages FROM book b WHERE b.editor_id = 4 OR b.id IN (SELECT l.book_id FROM loan l WHERE l.days > 5);

-- case: two-tables
-- offers: or-to-union
SELECT b.id, a.name FROM book b JOIN author a ON a.id = b.author_id WHERE a.code = 10 OR b.editor_id = 4;

-- case: no-key
-- about: equal rows stay, and so do those for which the first arm is unknown
-- offers: or-to-union
SELECT book_id, days FROM loan WHERE book_id = 1 OR days = 3;

-- case: in-a-left-join
-- about: an author is padded only if neither arm matches
-- offers: or-to-union
SELECT a.id, b.id AS book FROM author a LEFT JOIN book b ON b.author_id = a.id OR b.editor_id = a.id;

-- case: page-with-a-count
-- about: the join for the count must stay below the last sort
-- offers: or-to-union
-- ordered
SELECT a.id, a.land, (SELECT COUNT(*) FROM prize p WHERE p.author_id = a.id) AS prizes FROM author a WHERE a.land > 1 OR EXISTS (SELECT 1 FROM book b WHERE b.author_id = a.id) ORDER BY a.id DESC LIMIT 4;

-- case: no-index
-- about: one scan would become two
-- offers: !or-to-union
SELECT id FROM book WHERE pages > 250 OR price > 15;

-- case: failing-arm
-- about: the first arm keeps the second from a zero
-- offers: !or-to-union
-- on: h2 postgres
SELECT book_id FROM loan WHERE days = 0 OR book_id = 14 / days;
