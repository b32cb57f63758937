-- case: under-an-or
-- offers: in-to-exists
SELECT id FROM author WHERE name = 'eve' OR id IN (SELECT author_id FROM prize);

-- case: no-index
-- offers: !in-to-exists
SELECT id FROM author WHERE name = 'eve' OR id IN (SELECT stars FROM prize);
