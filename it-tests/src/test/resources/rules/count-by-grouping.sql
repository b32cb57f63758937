-- case: with-a-sum
-- offers: count-by-grouping
SELECT author_id, COUNT(DISTINCT price) AS prices, SUM(price) AS worth FROM book GROUP BY author_id;

-- case: two-columns
-- offers: !count-by-grouping
SELECT COUNT(DISTINCT price) AS prices, COUNT(DISTINCT pages) AS sizes FROM book;
