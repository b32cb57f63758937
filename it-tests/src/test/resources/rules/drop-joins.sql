-- case: left-join-to-a-key
-- offers: drop-joins
SELECT COUNT(*) AS n FROM book b LEFT JOIN author a ON a.id = b.editor_id;

-- case: left-join-under-distinct
-- offers: drop-joins
SELECT DISTINCT a.land FROM author a LEFT JOIN book b ON b.author_id = a.id;

-- case: own-key
-- about: a row whose unique column is NULL does not find itself
-- offers: drop-joins
SELECT a.id, b.name FROM author a JOIN author b ON b.code = a.code;

-- case: foreign-key
-- offers: drop-joins
-- on: postgres
SELECT b.id, a.id AS author FROM book b JOIN author a ON a.id = b.author_id;

-- case: untrusted-foreign-key
-- about: a declared key can have orphans here
-- offers: !drop-joins
-- on: h2 mariadb mysql sqlite
SELECT b.id FROM book b JOIN author a ON a.id = b.author_id;

-- case: left-join-to-many
-- about: it multiplies rows
-- offers: !drop-joins
SELECT a.id FROM author a LEFT JOIN book b ON b.author_id = a.id;

-- case: filtered-parent
-- offers: !drop-joins
SELECT b.id FROM book b JOIN author a ON a.id = b.author_id WHERE a.land = 1;
