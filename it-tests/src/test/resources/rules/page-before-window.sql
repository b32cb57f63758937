-- case: total
-- ordered
-- offers: page-before-window
SELECT id, COUNT(*) OVER () AS total FROM book WHERE pages > 60 ORDER BY id LIMIT 2 OFFSET 1;

-- case: numbered
-- offers: page-before-window
SELECT id, n FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY pages DESC, id) AS n FROM book) listed WHERE n BETWEEN 2 AND 3;

-- case: running-count
-- ordered
-- offers: !page-before-window
SELECT id, COUNT(*) OVER (ORDER BY id DESC) AS later FROM book ORDER BY id LIMIT 2;
