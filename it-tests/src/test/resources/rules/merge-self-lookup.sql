-- case: by-key
-- offers: merge-self-lookup
SELECT b.id FROM book b WHERE b.id IN (SELECT t.id FROM book t JOIN author a ON a.id = t.author_id WHERE a.land = 1);

-- case: to-many
-- about: a join would repeat the row
-- offers: merge-self-lookup
SELECT b.id FROM book b WHERE EXISTS (SELECT 1 FROM book t JOIN loan l ON l.book_id = t.id WHERE t.id = b.id);

-- case: by-no-key
-- about: the row found may be another
-- offers: !merge-self-lookup
SELECT b.id FROM book b WHERE b.author_id IN (SELECT t.author_id FROM book t WHERE t.pages > 150);
