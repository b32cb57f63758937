-- case: count
-- about: an author without books has 0
-- offers: dependent-join
SELECT a.id, (SELECT COUNT(*) FROM book b WHERE b.author_id = a.id) AS n FROM author a;

-- case: uncorrelated
-- offers: !dependent-join
SELECT a.id, (SELECT COUNT(*) FROM book) AS n FROM author a;
