-- case: given
-- about: the test of the marker goes, and the comparison stays
-- offers: optional-filters
-- params: int:1 | int:1
SELECT id FROM book WHERE (? IS NULL OR author_id = ?);

-- case: absent
-- about: with a NULL the whole filter goes
-- offers: optional-filters
-- params: null:int | null:int
SELECT id FROM book WHERE (? IS NULL OR author_id = ?);

-- case: given-and-then-absent
-- about: a form for one execution's NULLs must not serve the next
-- params: int:1 | int:1
-- then: null:int | null:int
-- then: int:4 | int:4
SELECT id FROM book WHERE (? IS NULL OR author_id = ?);

-- case: by-coalesce
-- about: without a value, the rows whose column is NULL still go
-- offers: optional-filters
-- params: null:int
SELECT id FROM book WHERE editor_id = COALESCE(?, editor_id);

-- case: null-column
-- about: it is a column that may be NULL, not a marker
-- offers: !optional-filters
-- params: int:1
SELECT id FROM book WHERE editor_id IS NULL OR editor_id = ?;

-- case: text-or-the-column
-- params: text:bob
-- offers: optional-filters
SELECT id FROM author WHERE name = COALESCE(?, name);

-- case: optional-by-case
-- on: h2 postgres mariadb mysql sqlite
-- params: int:2 | int:2
-- offers: optional-filters
SELECT id FROM author WHERE land = CASE WHEN ? IS NULL THEN land ELSE ? END;
