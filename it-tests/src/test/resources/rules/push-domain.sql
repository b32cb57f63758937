-- case: below-a-limit
-- offers: push-domain
SELECT a.id, (SELECT b.price FROM book b WHERE b.author_id <= a.id ORDER BY b.pages DESC, b.id LIMIT 1) AS price FROM author a;

-- case: limit-without-an-order
-- about: which row it takes depends on the plan
-- offers: !push-domain
SELECT a.id, (SELECT b.author_id FROM book b WHERE b.author_id = a.id LIMIT 1) AS same FROM author a;
