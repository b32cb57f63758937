-- case: cursor
-- offers: or-to-range
-- ordered
SELECT id FROM book WHERE author_id > 1 OR (author_id = 1 AND id > 2) ORDER BY author_id, id LIMIT 3;

-- case: bound-cursor
-- offers: or-to-range
-- ordered
-- params: int:1 | int:1 | int:2
SELECT id FROM book WHERE author_id > ? OR (author_id = ? AND id > ?) ORDER BY author_id, id LIMIT 3;

-- case: markers-that-come-to-differ
-- about: the bound holds only while both markers have one value
-- ordered
-- params: int:1 | int:1 | int:2
-- then: int:3 | int:1 | int:0
SELECT id FROM book WHERE author_id > ? OR (author_id = ? AND id > ?) ORDER BY author_id, id LIMIT 3;

-- case: other-values
-- offers: !or-to-range
SELECT id FROM book WHERE author_id > 2 OR (author_id = 1 AND id > 2);
