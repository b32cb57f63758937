-- case: ranges
-- offers: group-by-filters
SELECT (SELECT SUM(price) FROM book WHERE pages < 100) AS thin, (SELECT SUM(price) FROM book WHERE pages >= 100 AND pages < 250) AS usual, (SELECT SUM(price) FROM book WHERE pages >= 250) AS thick;

-- case: distinct-counts
-- about: they do not add up
-- offers: !group-by-filters
SELECT (SELECT COUNT(DISTINCT price) FROM book WHERE pages < 150) AS thin, (SELECT COUNT(DISTINCT price) FROM book WHERE pages > 100) AS thick;
