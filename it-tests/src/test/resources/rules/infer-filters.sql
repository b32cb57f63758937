-- case: range-into-groups
-- offers: infer-filters
SELECT a.id, g.n FROM author a JOIN (SELECT author_id, COUNT(*) AS n FROM book GROUP BY author_id) g ON g.author_id = a.id WHERE a.id BETWEEN 2 AND 4;

-- case: not-below-a-limit
-- offers: !infer-filters
SELECT id FROM (SELECT id FROM book ORDER BY pages, id LIMIT 3) thin WHERE id > 2;
