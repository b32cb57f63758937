-- case: nulls-that-cannot-be
-- on: h2 postgres sqlite
-- ordered
-- offers: plain-sort
SELECT id FROM book ORDER BY out_at DESC NULLS LAST, id LIMIT 2;

-- case: nulls-placed-by-hand
-- ordered
-- offers: plain-sort
SELECT id FROM book ORDER BY CASE WHEN author_id IS NULL THEN 1 ELSE 0 END, author_id, id LIMIT 2;

-- case: nulls-of-an-outer-join
-- ordered
-- offers: !plain-sort
SELECT a.id, b.id AS book FROM author a LEFT JOIN book b ON b.author_id = a.id ORDER BY CASE WHEN b.id IS NULL THEN 1 ELSE 0 END, b.id, a.id LIMIT 3;
