-- case: place-of-one
-- about: tied rows share their place
-- offers: rank-by-counting
SELECT id, place FROM (SELECT id, RANK() OVER (ORDER BY pages DESC) AS place FROM book) ranked WHERE id = 3;

-- case: number-within-a-group
-- offers: rank-by-counting
SELECT id, n FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY author_id ORDER BY pages DESC, id) AS n FROM book) ranked WHERE id IN (3, 6);

-- case: ranked-by-nullable
-- about: no comparison places a NULL
-- offers: !rank-by-counting
SELECT id, place FROM (SELECT id, RANK() OVER (ORDER BY price) AS place FROM book) ranked WHERE id = 2;
