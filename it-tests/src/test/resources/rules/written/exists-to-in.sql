-- The simplest forms for H2 in which exists-to-in has a part.

-- case: equality
-- subquery 1: in
SELECT a_1."ID" AS id FROM author a_1 WHERE a_1."ID" IN (SELECT b_1."EDITOR_ID" FROM book b_1 WHERE b_1."EDITOR_ID" IS NOT NULL);
