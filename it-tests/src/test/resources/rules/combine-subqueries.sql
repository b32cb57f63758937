-- case: one-table
-- offers: combine-subqueries
SELECT (SELECT COUNT(*) FROM book WHERE pages > 100) AS thick, (SELECT SUM(price) FROM book WHERE pages < 250) AS worth;

-- case: two-tables
-- offers: !combine-subqueries
SELECT (SELECT COUNT(*) FROM book) AS books, (SELECT COUNT(*) FROM prize) AS prizes;

-- case: across-a-sort
-- about: the figure that the list is sorted by shares its pass with the other
-- offers: combine-subqueries
-- ordered
SELECT a.id, (SELECT COUNT(*) FROM book b WHERE b.author_id = a.id) AS n, (SELECT MAX(b.price) FROM book b WHERE b.author_id = a.id) AS dearest FROM author a ORDER BY n DESC, a.id LIMIT 3;
