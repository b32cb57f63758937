-- case: key
-- offers: having-to-where
SELECT author_id, COUNT(*) AS n FROM book GROUP BY author_id HAVING author_id > 1 AND COUNT(*) > 1;

-- case: aggregate
-- offers: !having-to-where
SELECT author_id, COUNT(*) AS n FROM book GROUP BY author_id HAVING MAX(pages) > 100;
