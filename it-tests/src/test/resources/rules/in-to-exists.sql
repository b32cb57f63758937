-- case: under-an-or
-- offers: in-to-exists
SELECT id FROM author WHERE name = 'eve' OR id IN (SELECT author_id FROM prize);

-- case: no-index
-- offers: !in-to-exists
SELECT id FROM author WHERE name = 'eve' OR id IN (SELECT stars FROM prize);

-- case: grouped-set
-- offers: in-to-exists
SELECT id FROM author WHERE land = 1 AND id IN (SELECT author_id FROM prize GROUP BY author_id HAVING SUM(stars) > 4);

-- case: grouped-set-of-totals
-- offers: !in-to-exists
SELECT id FROM author WHERE land = 1 AND id IN (SELECT COUNT(*) FROM prize GROUP BY author_id);
