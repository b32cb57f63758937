-- The simplest forms for H2 in which drop-joins has a part.

-- case: left-join-to-a-key
-- join 1: dropped
SELECT COUNT(*) AS n FROM book b_1;

-- case: left-join-under-distinct
-- join 1: dropped
SELECT DISTINCT a_1."LAND" AS land FROM author a_1;

-- case: own-key
-- join 1: dropped
SELECT a_1."ID" AS id, a_1."NAME" AS name FROM author a_1 WHERE a_1."CODE" IS NOT NULL;
