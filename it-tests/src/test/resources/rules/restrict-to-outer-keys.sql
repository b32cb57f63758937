-- case: few-keys
-- offers: restrict-to-outer-keys
SELECT a.id, g.n FROM author a JOIN (SELECT author_id, COUNT(*) AS n FROM book GROUP BY author_id) g ON g.author_id = a.id WHERE a.name = 'dee';

-- case: all-keys
-- about: nothing narrows the authors
-- offers: !restrict-to-outer-keys
SELECT a.id, g.n FROM author a JOIN (SELECT author_id, COUNT(*) AS n FROM book GROUP BY author_id) g ON g.author_id = a.id;
