-- case: values-and-null
-- on: postgres
-- offers: skip-scan
SELECT DISTINCT editor_id FROM book;

-- case: extremes-of-each
-- on: postgres
-- offers: skip-scan
SELECT author_id, MAX(pages) AS thickest FROM book WHERE author_id < 4 GROUP BY author_id;

-- case: counts
-- offers: !skip-scan
SELECT author_id, COUNT(*) AS n FROM book GROUP BY author_id;

-- case: limited-recursion
-- about: there a recursion ends after some steps, with an error or without
-- on: mariadb mysql
-- offers: !skip-scan
SELECT DISTINCT editor_id FROM book;
