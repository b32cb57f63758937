-- case: no-match
-- offers: outer-to-anti-join
SELECT a.id FROM author a LEFT JOIN book b ON b.author_id = a.id WHERE b.id IS NULL;

-- case: nullable-column
-- about: a match may have a NULL too
-- offers: !outer-to-anti-join
SELECT a.id FROM author a LEFT JOIN book b ON b.author_id = a.id WHERE b.price IS NULL;
