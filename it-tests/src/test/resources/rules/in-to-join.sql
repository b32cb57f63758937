-- case: union-all
-- about: a value that comes twice must not repeat the row
-- on: h2 mariadb mysql sqlite
-- offers: in-to-join
SELECT id FROM author WHERE id IN (SELECT author_id FROM book UNION ALL SELECT author_id FROM prize);

-- case: plain
-- offers: !in-to-join
SELECT id FROM author WHERE id IN (SELECT author_id FROM book);
