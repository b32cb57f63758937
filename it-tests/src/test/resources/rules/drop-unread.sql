-- case: count-of-a-list
-- about: neither the subquery nor the sort changes a count
-- offers: drop-unread
SELECT COUNT(*) AS n FROM (SELECT a.id, (SELECT COUNT(*) FROM book b WHERE b.author_id = a.id) AS books FROM author a) listed;

-- case: sorted-for-nothing
-- offers: drop-unread
SELECT SUM(pages) AS n FROM (SELECT pages FROM book ORDER BY price) listed;

-- case: unread-window
-- offers: drop-unread
SELECT id FROM (SELECT id, RANK() OVER (ORDER BY pages) AS place FROM book) ranked;

-- case: sorted-and-cut
-- about: the sort picks the rows
-- offers: !drop-unread
SELECT SUM(pages) AS n FROM (SELECT pages FROM book ORDER BY id DESC LIMIT 2) listed;
