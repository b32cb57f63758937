-- The simplest forms for H2 in which outer-to-inner-join has a part.

-- case: rejected
-- filters 1: everywhere; outer-to-inner-join
SELECT a_1."ID" AS id, b_1."ID" AS book FROM author a_1 JOIN book b_1 ON b_1."AUTHOR_ID" = a_1."ID" WHERE b_1."PAGES" > 100;
