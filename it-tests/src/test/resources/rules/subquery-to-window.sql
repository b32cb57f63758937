-- case: running-total
-- offers: subquery-to-window
SELECT b.id, (SELECT SUM(x.price) FROM book x WHERE x.id <= b.id) AS so_far FROM book b;

-- case: other-table
-- offers: !subquery-to-window
SELECT b.id, (SELECT SUM(p.stars) FROM prize p WHERE p.id <= b.id) AS so_far FROM book b;
