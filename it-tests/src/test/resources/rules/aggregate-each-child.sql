-- case: two-children
-- offers: aggregate-each-child
SELECT a.id, COUNT(DISTINCT b.id) AS books, MAX(p.stars) AS best FROM author a LEFT JOIN book b ON b.author_id = a.id LEFT JOIN prize p ON p.author_id = a.id GROUP BY a.id;

-- case: padded-row-counts
-- about: an author without books has one row, and a sum of 0
-- offers: aggregate-each-child
SELECT a.id, COUNT(*) AS n, SUM(CASE WHEN b.pages > 150 THEN 1 ELSE 0 END) AS thick FROM author a LEFT JOIN book b ON b.author_id = a.id GROUP BY a.id;

-- case: inflated-sum
-- about: the other child multiplies it
-- offers: !aggregate-each-child
SELECT a.id, SUM(b.pages) AS pages, MAX(p.stars) AS best FROM author a LEFT JOIN book b ON b.author_id = a.id LEFT JOIN prize p ON p.author_id = a.id GROUP BY a.id;
