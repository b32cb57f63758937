-- case: nullable-set
-- about: one NULL in the set leaves no row
-- offers: not-in-to-anti-join
SELECT id FROM author WHERE id NOT IN (SELECT author_id FROM prize);

-- case: nullable-value
-- offers: not-in-to-anti-join
SELECT id FROM book WHERE editor_id NOT IN (SELECT id FROM author WHERE land = 2);

-- case: as-a-value
-- about: NULL is not FALSE there
-- offers: !not-in-to-anti-join
SELECT id, CASE WHEN id NOT IN (SELECT author_id FROM prize) THEN 1 ELSE 0 END AS unsung FROM author;
