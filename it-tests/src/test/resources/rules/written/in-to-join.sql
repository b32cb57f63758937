-- The simplest forms for H2 in which in-to-join has a part.

-- case: union-all
-- set 1: join; join order 1: derived-first
SELECT author_1."ID" AS id FROM (SELECT t_1.author_id_1 FROM (SELECT book_1."AUTHOR_ID" AS author_id_1 FROM book book_1 UNION ALL SELECT prize_1."AUTHOR_ID" FROM prize prize_1) t_1 GROUP BY t_1.author_id_1 OFFSET 0 ROWS) t_2, author author_1 WHERE author_1."ID" = t_2.author_id_1;
