-- case: one-match
-- offers: join-by-window
-- on: h2
SELECT a.id, g.n FROM author a LEFT JOIN (SELECT editor_id, COUNT(*) AS n FROM book GROUP BY editor_id) g ON g.editor_id = a.id;

-- case: many-matches
-- offers: !join-by-window
SELECT a.id, l.days FROM author a LEFT JOIN loan l ON l.book_id = a.id;
