-- case: one-table
-- offers: combine-subqueries
SELECT (SELECT COUNT(*) FROM book WHERE pages > 100) AS thick, (SELECT SUM(price) FROM book WHERE pages < 250) AS worth;

-- case: two-tables
-- offers: !combine-subqueries
SELECT (SELECT COUNT(*) FROM book) AS books, (SELECT COUNT(*) FROM prize) AS prizes;
