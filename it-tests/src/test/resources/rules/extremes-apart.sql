-- case: indexed
-- offers: extremes-apart
SELECT MIN(id) AS first_id, MAX(editor_id) AS last_editor FROM book;

-- case: with-a-count
-- offers: !extremes-apart
SELECT MIN(id) AS first_id, COUNT(*) AS n FROM book;
