-- case: nullable-set
-- about: one NULL in the set leaves no row
-- offers: not-in-to-anti-join
SELECT id FROM author WHERE id NOT IN (SELECT author_id FROM prize);

-- case: nullable-value
-- offers: not-in-to-anti-join
SELECT id FROM book WHERE editor_id NOT IN (SELECT id FROM author WHERE land = 2);

-- case: as-a-value
-- about: NULL is not FALSE there
-- offers: !not-in-to-anti-join
SELECT id, id NOT IN (SELECT author_id FROM prize) AS unsung FROM author;

-- case: in-a-when
-- about: NULL is as good as FALSE there
-- offers: not-in-to-anti-join
SELECT id, CASE WHEN id NOT IN (SELECT author_id FROM prize) THEN 1 ELSE 0 END AS unsung FROM author;

-- case: unlike-all-under-or
-- on: h2 postgres mariadb mysql
-- offers: not-in-to-anti-join
SELECT id FROM author WHERE land = 1 OR id <> ALL (SELECT author_id FROM book);

-- case: not-in-a-union
-- offers: not-in-to-anti-join
SELECT id FROM author WHERE id NOT IN (SELECT author_id FROM book UNION SELECT author_id FROM prize WHERE stars = 4);

-- case: not-in-groups
-- offers: not-in-to-anti-join
SELECT id FROM author WHERE id NOT IN (SELECT author_id FROM book GROUP BY author_id HAVING COUNT(*) > 1);

-- case: not-in-pairs
-- about: a NULL leaves the test open only where the other part is equal
-- on: postgres mariadb mysql sqlite
-- offers: not-in-to-anti-join
SELECT id FROM book WHERE (editor_id, author_id) NOT IN (SELECT author_id, stars FROM prize WHERE stars > 3);

-- case: not-in-whole-pairs
-- offers: not-in-to-anti-join
SELECT id FROM book WHERE editor_id IS NOT NULL AND (editor_id, author_id) NOT IN (SELECT id, land FROM author);
