-- case: equality
-- offers: exists-to-in
SELECT a.id FROM author a WHERE EXISTS (SELECT 1 FROM book b WHERE b.editor_id = a.id);

-- case: value
-- offers: !exists-to-in
SELECT a.id, (SELECT SUM(b.price) FROM book b WHERE b.editor_id = a.id) AS worth FROM author a;
