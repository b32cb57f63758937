-- case: totals
-- offers: aggregate-each-branch
SELECT COUNT(*) AS n, MAX(author_id) AS last_author FROM (SELECT author_id FROM book UNION ALL SELECT author_id FROM prize) u;

-- case: grouped
-- about: a group can have rows in both branches
-- offers: aggregate-each-branch
SELECT author_id, SUM(n) AS total FROM (SELECT author_id, pages AS n FROM book UNION ALL SELECT author_id, stars FROM prize) u WHERE n > 1 GROUP BY author_id;

-- case: distinct-count
-- offers: !aggregate-each-branch
SELECT COUNT(DISTINCT author_id) AS n FROM (SELECT author_id FROM book UNION ALL SELECT author_id FROM prize) u;
