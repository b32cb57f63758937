-- case: at-least-two
-- offers: count-to-probe
SELECT a.id FROM author a WHERE (SELECT COUNT(*) FROM book b WHERE b.author_id = a.id) >= 2;

-- case: at-most-two-values
-- offers: count-to-probe
SELECT a.id FROM author a WHERE 2 >= (SELECT COUNT(b.price) FROM book b WHERE b.author_id = a.id);

-- case: distinct-values
-- offers: !count-to-probe
SELECT a.id FROM author a WHERE (SELECT COUNT(DISTINCT b.pages) FROM book b WHERE b.author_id = a.id) > 2;
