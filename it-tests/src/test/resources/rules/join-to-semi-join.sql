-- case: filter
-- offers: join-to-semi-join
SELECT DISTINCT a.id, a.name FROM author a JOIN book b ON b.author_id = a.id JOIN prize p ON p.author_id = a.id WHERE b.pages > 90;

-- case: no-key
-- about: DISTINCT must stay
-- offers: join-to-semi-join
SELECT DISTINCT a.land FROM author a JOIN book b ON b.author_id = a.id;

-- case: counted
-- about: the count sees each match
-- offers: !join-to-semi-join
SELECT a.id, COUNT(*) AS n FROM author a JOIN book b ON b.author_id = a.id GROUP BY a.id;
