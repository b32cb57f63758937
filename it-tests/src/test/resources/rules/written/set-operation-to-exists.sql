-- The simplest forms for H2 in which set-operation-to-exists has a part.

-- case: except
-- set operation 1: exists
SELECT DISTINCT book_1."AUTHOR_ID" AS author_id FROM book book_1 WHERE NOT EXISTS (SELECT 1 AS one FROM prize prize_1 WHERE prize_1."AUTHOR_ID" = book_1."AUTHOR_ID");
-- set operation 1: exists; subquery 1: in
SELECT DISTINCT book_1."AUTHOR_ID" AS author_id FROM book book_1 WHERE NOT CASE WHEN book_1."AUTHOR_ID" IN (SELECT prize_1."AUTHOR_ID" FROM prize prize_1 WHERE prize_1."AUTHOR_ID" IS NOT NULL) THEN TRUE ELSE FALSE END;
-- set operation 1: exists; subquery 1: grouped-join
SELECT DISTINCT book_1."AUTHOR_ID" AS author_id FROM book book_1 LEFT JOIN (SELECT prize_1."AUTHOR_ID" AS author_id_1, COUNT(*) AS count_1 FROM prize prize_1 WHERE prize_1."AUTHOR_ID" IS NOT NULL GROUP BY prize_1."AUTHOR_ID") t_1 ON book_1."AUTHOR_ID" = t_1.author_id_1 WHERE NOT (COALESCE(t_1.count_1, 0) > 0);

-- case: intersect-with-nulls-in-one-column
-- set operation 1: exists
SELECT DISTINCT book_1."AUTHOR_ID" AS author_id, book_1."EDITOR_ID" AS editor_id FROM book book_1 WHERE book_1."PAGES" > 100 AND EXISTS (SELECT 1 AS one FROM book book_2 WHERE book_2."PAGES" < 300 AND book_2."AUTHOR_ID" = book_1."AUTHOR_ID" AND book_2."EDITOR_ID" IS NOT DISTINCT FROM book_1."EDITOR_ID");
-- set operation 1: from-second
SELECT DISTINCT book_1."AUTHOR_ID" AS author_id, book_1."EDITOR_ID" AS editor_id FROM book book_1 WHERE book_1."PAGES" < 300 AND EXISTS (SELECT 1 AS one FROM book book_2 WHERE book_2."PAGES" > 100 AND book_2."AUTHOR_ID" = book_1."AUTHOR_ID" AND book_2."EDITOR_ID" IS NOT DISTINCT FROM book_1."EDITOR_ID");
-- set operation 1: exists; subquery 1: window
SELECT DISTINCT t_1.author_id_1 AS author_id, t_1.editor_id_1 AS editor_id FROM (SELECT book_1."AUTHOR_ID" AS author_id_1, book_1."EDITOR_ID" AS editor_id_1, book_1."PAGES" AS pages_1, COUNT(*) FILTER (WHERE book_1."PAGES" < 300) OVER (PARTITION BY book_1."AUTHOR_ID", book_1."EDITOR_ID") AS count_1 FROM book book_1) t_1 WHERE t_1.pages_1 > 100 AND t_1.count_1 > 0;
