-- case: known-bound
-- offers: prune-filters
SELECT id FROM (SELECT id, pages FROM book WHERE pages > 150 ORDER BY id LIMIT 5) thick WHERE pages > 100;

-- case: tighter-bound
-- offers: !prune-filters
SELECT id FROM (SELECT id, pages FROM book WHERE pages > 100 ORDER BY id LIMIT 5) thick WHERE pages > 250;
