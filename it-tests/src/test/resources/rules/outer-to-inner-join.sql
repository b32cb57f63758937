-- case: rejected
-- offers: outer-to-inner-join
SELECT a.id, b.id AS book FROM author a LEFT JOIN book b ON b.author_id = a.id WHERE b.pages > 100;

-- case: accepted
-- about: the filter lets the padded rows pass
-- offers: !outer-to-inner-join
SELECT a.id, b.id AS book FROM author a LEFT JOIN book b ON b.author_id = a.id WHERE b.pages > 100 OR b.price IS NULL;
