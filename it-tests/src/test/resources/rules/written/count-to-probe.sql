-- The simplest forms for H2 in which count-to-probe has a part.

-- case: at-least-two
-- small count 1: probe
SELECT a_1."ID" AS id FROM author a_1 WHERE (SELECT 1 FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID" OFFSET 1 ROWS FETCH FIRST 1 ROWS ONLY) IS NOT NULL;

-- case: at-most-two-values
-- small count 1: probe
SELECT a_1."ID" AS id FROM author a_1 WHERE (SELECT 1 FROM book b_1 WHERE b_1."AUTHOR_ID" = a_1."ID" AND b_1."PRICE" IS NOT NULL OFFSET 2 ROWS FETCH FIRST 1 ROWS ONLY) IS NULL;
