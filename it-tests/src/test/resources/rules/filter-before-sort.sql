-- case: other-index
-- ordered
-- offers: filter-before-sort
SELECT id, pages FROM book WHERE editor_id = 4 ORDER BY id DESC LIMIT 1;

-- case: no-other-index
-- ordered
-- offers: !filter-before-sort
SELECT id FROM book WHERE price > 5 ORDER BY id DESC LIMIT 1;
