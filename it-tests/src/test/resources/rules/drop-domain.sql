-- case: equality
-- offers: drop-domain
SELECT a.id, (SELECT SUM(b.price) FROM book b WHERE b.editor_id = a.id) AS worth FROM author a;

-- case: inequality
-- about: no column of the subquery stands for the outer value
-- offers: !drop-domain
SELECT a.id, (SELECT SUM(b.price) FROM book b WHERE b.editor_id < a.id) AS worth FROM author a;
