-- The simplest forms for H2 in which merge-self-lookup has a part.

-- case: by-key
-- self-lookup 1: join
SELECT b_1."ID" AS id FROM book b_1, author a_1 WHERE a_1."ID" = b_1."AUTHOR_ID" AND a_1."LAND" = 1;
-- self-lookup 1: exists
SELECT b_1."ID" AS id FROM book b_1 WHERE EXISTS (SELECT 1 AS one FROM author a_1 WHERE a_1."ID" = b_1."AUTHOR_ID" AND a_1."LAND" = 1);
-- self-lookup 1: exists; subquery 1: in
SELECT b_1."ID" AS id FROM book b_1 WHERE b_1."AUTHOR_ID" IN (SELECT a_1."ID" FROM author a_1 WHERE a_1."LAND" = 1);

-- case: to-many
-- self-lookup 1: exists
SELECT b_1."ID" AS id FROM book b_1 WHERE EXISTS (SELECT 1 AS one FROM loan l_1 WHERE l_1."BOOK_ID" = b_1."ID");
-- self-lookup 1: exists; subquery 1: in
SELECT b_1."ID" AS id FROM book b_1 WHERE b_1."ID" IN (SELECT l_1."BOOK_ID" FROM loan l_1 WHERE l_1."BOOK_ID" IS NOT NULL);
-- self-lookup 1: exists; subquery 1: domain-join
SELECT b_1."ID" AS id FROM book b_1 LEFT JOIN (SELECT b_2."ID" AS id_1, COUNT(*) AS count_1 FROM book b_2, loan l_1 WHERE l_1."BOOK_ID" = b_2."ID" GROUP BY b_2."ID") t_1 ON b_1."ID" = t_1.id_1 WHERE t_1.count_1 > 0;
