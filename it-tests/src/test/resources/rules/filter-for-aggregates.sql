-- case: two-tiles
-- offers: filter-for-aggregates
SELECT SUM(CASE WHEN author_id = 1 THEN pages END) AS own, COUNT(CASE WHEN editor_id = 4 THEN 1 END) AS edited FROM book;

-- case: no-row-counts
-- about: the sum is 0 where there are rows, and NULL where there are none
-- offers: filter-for-aggregates
SELECT SUM(CASE WHEN author_id = 7 THEN 1 ELSE 0 END) AS n FROM book;

-- case: beside-a-plain-count
-- offers: !filter-for-aggregates
SELECT COUNT(CASE WHEN editor_id = 4 THEN 1 END) AS edited, COUNT(*) AS n FROM book;

-- case: groups-without-such-rows
-- offers: !filter-for-aggregates
SELECT author_id, COUNT(CASE WHEN editor_id = 4 THEN 1 END) AS edited FROM book GROUP BY author_id;
