-- case: newest-of-one-land
-- offers: sort-before-join
-- ordered
SELECT b.id, a.name FROM book b JOIN author a ON a.id = b.editor_id WHERE a.land < 3 ORDER BY b.out_at DESC, b.id LIMIT 2 OFFSET 1;

-- case: join-that-repeats-rows
-- offers: !sort-before-join
-- ordered
SELECT b.id FROM book b JOIN loan l ON l.book_id = b.id ORDER BY b.out_at DESC, b.id LIMIT 2 OFFSET 1;
