-- The simplest forms for H2 in which aggregate-each-branch has a part.

-- case: totals
-- grouped union 1: branches
SELECT CAST(COALESCE(SUM(t_1.count_1), 0) AS BIGINT) AS n, MAX(t_1.max_1) AS last_author FROM (SELECT COUNT(*) AS count_1, MAX(book_1."AUTHOR_ID") AS max_1 FROM book book_1 UNION ALL SELECT COUNT(*), MAX(prize_1."AUTHOR_ID") FROM prize prize_1) t_1;

-- case: grouped
-- grouped union 1: branches
SELECT t_1.author_id_1 AS author_id, CAST(SUM(t_1.sum_1) AS BIGINT) AS total FROM (SELECT book_1."AUTHOR_ID" AS author_id_1, SUM(book_1."PAGES") AS sum_1 FROM book book_1 WHERE book_1."PAGES" > 1 GROUP BY book_1."AUTHOR_ID" UNION ALL SELECT prize_1."AUTHOR_ID", SUM(prize_1."STARS") FROM prize prize_1 WHERE prize_1."STARS" > 1 GROUP BY prize_1."AUTHOR_ID") t_1 GROUP BY t_1.author_id_1 ORDER BY t_1.author_id_1;
