-- The simplest forms for H2 in which or-to-union has a part.

-- case: column-or-subquery
-- or 1: branches
SELECT t_1.id_1 AS id, t_1.pages_1 AS pages FROM (SELECT b_1."ID" AS id_1, b_1."PAGES" AS pages_1 FROM book b_1 WHERE b_1."EDITOR_ID" = 4 UNION ALL SELECT b_2."ID", b_2."PAGES" FROM book b_2 WHERE b_2."ID" IN (SELECT l_1."BOOK_ID" FROM loan l_1 WHERE l_1."DAYS" > 5) AND CASE WHEN b_2."EDITOR_ID" = 4 THEN 1 ELSE 0 END = 0) t_1 WHERE NOT EXISTS (SELECT 1 FROM loan WHERE FALSE);
-- or 1: union; join order 1: derived-first
SELECT b_3."ID" AS id, b_3."PAGES" AS pages FROM (SELECT t_1.id_1 FROM (SELECT b_1."ID" AS id_1 FROM book b_1 WHERE b_1."EDITOR_ID" = 4 UNION SELECT b_2."ID" FROM book b_2 WHERE b_2."ID" IN (SELECT l_1."BOOK_ID" FROM loan l_1 WHERE l_1."DAYS" > 5)) t_1 OFFSET 0 ROWS) t_2, book b_3 WHERE b_3."ID" = t_2.id_1 AND NOT EXISTS (SELECT 1 FROM loan WHERE FALSE);

-- case: two-tables
-- or 1: branches
SELECT t_1.id_1 AS id, t_1.name_1 AS name FROM (SELECT b_1."ID" AS id_1, a_1."NAME" AS name_1 FROM book b_1, author a_1 WHERE a_1."ID" = b_1."AUTHOR_ID" AND a_1."CODE" = 10 UNION ALL SELECT b_2."ID", a_2."NAME" FROM book b_2, author a_2 WHERE a_2."ID" = b_2."AUTHOR_ID" AND b_2."EDITOR_ID" = 4 AND CASE WHEN a_2."CODE" = 10 THEN 1 ELSE 0 END = 0) t_1;
-- or 1: union; join order 1: derived-first
SELECT b_3."ID" AS id, a_3."NAME" AS name FROM (SELECT t_1.id_1 FROM (SELECT b_1."ID" AS id_1 FROM book b_1, author a_1 WHERE a_1."ID" = b_1."AUTHOR_ID" AND a_1."CODE" = 10 UNION SELECT b_2."ID" FROM book b_2, author a_2 WHERE a_2."ID" = b_2."AUTHOR_ID" AND b_2."EDITOR_ID" = 4) t_1 OFFSET 0 ROWS) t_2, book b_3, author a_3 WHERE a_3."ID" = b_3."AUTHOR_ID" AND b_3."ID" = t_2.id_1;

-- case: no-key
-- or 1: branches
SELECT t_1.book_id_1 AS book_id, t_1.days_1 AS days FROM (SELECT loan_1."BOOK_ID" AS book_id_1, loan_1."DAYS" AS days_1 FROM loan loan_1 WHERE loan_1."BOOK_ID" = 1 UNION ALL SELECT loan_2."BOOK_ID", loan_2."DAYS" FROM loan loan_2 WHERE loan_2."DAYS" = 3 AND CASE WHEN loan_2."BOOK_ID" = 1 THEN 1 ELSE 0 END = 0) t_1;

-- case: in-a-left-join
-- or 1: pairs
SELECT a_1."ID" AS id, t_1.id_2 AS book FROM author a_1 LEFT JOIN (SELECT a_2."ID" AS id_1, b_1."ID" AS id_2 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID" UNION ALL SELECT a_3."ID", b_2."ID" FROM author a_3, book b_2 WHERE b_2."EDITOR_ID" = a_3."ID" AND CASE WHEN b_2."AUTHOR_ID" = a_3."ID" THEN 1 ELSE 0 END = 0) t_1 ON a_1."ID" = t_1.id_1;
-- or 1: pairs; filters 1: everywhere; infer-filters
SELECT a_1."ID" AS id, t_1.id_2 AS book FROM author a_1 LEFT JOIN (SELECT a_2."ID" AS id_1, b_1."ID" AS id_2 FROM author a_2, book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID" UNION ALL SELECT a_3."ID", b_2."ID" FROM author a_3, book b_2 WHERE CASE WHEN b_2."EDITOR_ID" = b_2."AUTHOR_ID" THEN 1 ELSE 0 END = 0 AND b_2."EDITOR_ID" = a_3."ID" AND CASE WHEN b_2."AUTHOR_ID" = a_3."ID" THEN 1 ELSE 0 END = 0) t_1 ON a_1."ID" = t_1.id_1;

-- case: page-with-a-count
-- or 1: branches
SELECT t_1.id_1 AS id, t_1.land_1 AS land, (SELECT COUNT(*) FROM prize p_1 WHERE p_1."AUTHOR_ID" = t_1.id_1) AS prizes FROM (SELECT a_1."ID" AS id_1, a_1."LAND" AS land_1 FROM author a_1 WHERE a_1."LAND" > 1 UNION ALL SELECT a_2."ID", a_2."LAND" FROM author a_2 WHERE EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID") AND CASE WHEN a_2."LAND" > 1 THEN 1 ELSE 0 END = 0) t_1 WHERE NOT EXISTS (SELECT 1 FROM book WHERE FALSE) ORDER BY t_1.id_1 DESC FETCH FIRST 4 ROWS ONLY;
-- or 1: branches; page 1: branches
SELECT t_3.id_1 AS id, t_3.land_1 AS land, (SELECT COUNT(*) FROM prize p_1 WHERE p_1."AUTHOR_ID" = t_3.id_1) AS prizes FROM (SELECT t_1.id_2 AS id_1, t_1.land_2 AS land_1 FROM (SELECT a_1."ID" AS id_2, a_1."LAND" AS land_2 FROM author a_1 WHERE a_1."LAND" > 1 ORDER BY a_1."ID" DESC FETCH FIRST 4 ROWS ONLY) t_1 UNION ALL SELECT t_2.id_3, t_2.land_3 FROM (SELECT a_2."ID" AS id_3, a_2."LAND" AS land_3 FROM author a_2 WHERE EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID") AND CASE WHEN a_2."LAND" > 1 THEN 1 ELSE 0 END = 0 ORDER BY a_2."ID" DESC FETCH FIRST 4 ROWS ONLY) t_2) t_3 WHERE NOT EXISTS (SELECT 1 FROM book WHERE FALSE) ORDER BY t_3.id_1 DESC FETCH FIRST 4 ROWS ONLY;
-- or 1: branches; subquery 2: grouped-join
SELECT t_1.id_1 AS id, t_1.land_1 AS land, COALESCE(t_2.count_1, 0) AS prizes FROM (SELECT a_1."ID" AS id_1, a_1."LAND" AS land_1 FROM author a_1 WHERE a_1."LAND" > 1 UNION ALL SELECT a_2."ID", a_2."LAND" FROM author a_2 WHERE EXISTS (SELECT 1 AS one FROM book b_1 WHERE b_1."AUTHOR_ID" = a_2."ID") AND CASE WHEN a_2."LAND" > 1 THEN 1 ELSE 0 END = 0) t_1 LEFT JOIN (SELECT p_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1 FROM prize p_1 WHERE p_1."AUTHOR_ID" IS NOT NULL GROUP BY p_1."AUTHOR_ID") t_2 ON t_1.id_1 = t_2.author_id_1 WHERE NOT EXISTS (SELECT 1 FROM book WHERE FALSE) ORDER BY t_1.id_1 DESC FETCH FIRST 4 ROWS ONLY;
