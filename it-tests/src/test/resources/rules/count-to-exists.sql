-- case: some
-- offers: count-to-exists
SELECT a.id FROM author a WHERE (SELECT COUNT(*) FROM book b WHERE b.author_id = a.id) > 0;

-- case: several
-- offers: !count-to-exists
SELECT a.id FROM author a WHERE (SELECT COUNT(*) FROM book b WHERE b.author_id = a.id) > 1;

-- case: whole-statement
-- offers: count-to-exists
SELECT CASE WHEN COUNT(b.id) > 0 THEN 1 ELSE 0 END AS found FROM book b WHERE b.pages > 100;

-- case: in-having
-- offers: count-to-exists
SELECT a.id FROM author a LEFT JOIN book b ON b.author_id = a.id GROUP BY a.id HAVING COUNT(b.id) = 0;

-- case: also-shown
-- offers: !count-to-exists
SELECT CASE WHEN COUNT(*) > 0 THEN COUNT(*) END AS n FROM book;
