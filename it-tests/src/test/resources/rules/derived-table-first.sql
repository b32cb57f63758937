-- case: grouped-by-a-rule
-- on: h2
-- offers: derived-table-first
SELECT b.id FROM book b WHERE b.pages = (SELECT MAX(x.pages) FROM book x WHERE x.author_id = b.author_id);

-- case: grouped-by-the-user
-- about: the database may do well to pass the author into it
-- offers: !derived-table-first
SELECT a.name, g.n FROM (SELECT author_id, COUNT(*) AS n FROM book GROUP BY author_id) g JOIN author a ON a.id = g.author_id;
