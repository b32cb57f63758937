-- case: under-an-or
-- offers: in-to-exists
SELECT id FROM author WHERE name = 'eve' OR id IN (SELECT author_id FROM prize);

-- case: no-index
-- offers: !in-to-exists
SELECT id FROM author WHERE name = 'eve' OR id IN (SELECT stars FROM prize);

-- case: grouped-set
-- offers: in-to-exists
SELECT id FROM author WHERE land = 1 AND id IN (SELECT author_id FROM prize GROUP BY author_id HAVING SUM(stars) > 4);

-- case: grouped-set-of-totals
-- offers: !in-to-exists
SELECT id FROM author WHERE land = 1 AND id IN (SELECT COUNT(*) FROM prize GROUP BY author_id);

-- case: greatest-key-of-each-group
-- about: only the row's own group can have its key
-- offers: in-to-exists
SELECT b.id FROM book b WHERE b.pages > 100 AND b.id IN (SELECT MAX(id) FROM book GROUP BY author_id);

-- case: greatest-key-of-the-null-group
-- about: no equality finds the books without an editor
-- offers: !in-to-exists
SELECT b.id FROM book b WHERE b.pages > 100 AND b.id IN (SELECT MAX(id) FROM book GROUP BY editor_id);

-- case: pair-of-key-and-greatest
-- offers: in-to-exists
SELECT b.id FROM book b WHERE (b.author_id, b.pages) IN (SELECT author_id, MAX(pages) FROM book GROUP BY author_id);
