-- case: some
-- offers: count-to-exists
SELECT a.id FROM author a WHERE (SELECT COUNT(*) FROM book b WHERE b.author_id = a.id) > 0;

-- case: several
-- offers: !count-to-exists
SELECT a.id FROM author a WHERE (SELECT COUNT(*) FROM book b WHERE b.author_id = a.id) > 1;
