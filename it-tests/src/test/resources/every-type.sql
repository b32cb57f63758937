-- The usual uses of a column k, which fuzz.EveryType gives each type in turn. $1 to $3 are values of it.

-- setup
CREATE TABLE p (id INT PRIMARY KEY, k $type, n INT);
INSERT INTO p VALUES (1,$1,1),(2,NULL,1),(3,$2,2),(4,NULL,2),(5,$1,NULL),(6,$3,3),(7,NULL,NULL),(8,$2,1);
CREATE TABLE c (id INT PRIMARY KEY, p_id INT, k $type, n INT);
INSERT INTO c VALUES (1,1,$2,4),(2,1,NULL,1),(3,2,NULL,2),(4,2,NULL,2),(5,3,$1,NULL),(6,3,$1,7),(7,NULL,$2,1),(8,6,$2,3),(9,1,$1,5),(10,5,NULL,6);

-- case: count-by-key
SELECT p.id, (SELECT COUNT(*) FROM c WHERE c.k = p.k) AS v FROM p;

-- case: sum-by-null-safe-key
SELECT p.id, (SELECT SUM(c.n) FROM c WHERE c.k IS NOT DISTINCT FROM p.k) AS v FROM p;

-- case: sum-of-own-group
SELECT p.id, (SELECT SUM(o.n) FROM p o WHERE o.k IS NOT DISTINCT FROM p.k) AS v FROM p;

-- case: distinct-count-by-key-or-null
SELECT p.id, p.k, (SELECT COUNT(DISTINCT c.n) FROM c WHERE c.k = p.k OR p.k IS NULL) AS v FROM p;

-- case: running-total
SELECT p.id, (SELECT SUM(o.n) FROM p o WHERE o.k <= p.k) AS v FROM p;

-- case: rank
SELECT p.id, (SELECT COUNT(*) FROM p o WHERE o.k > p.k) + 1 AS v FROM p;

-- case: count-of-others
SELECT p.id, (SELECT COUNT(*) FROM c WHERE c.k <> p.k) AS v FROM p;

-- case: extremes
SELECT p.id, (SELECT MIN(c.k) FROM c WHERE c.p_id = p.id) AS lo, (SELECT MAX(c.k) FROM c WHERE c.p_id = p.id) AS hi FROM p;

-- case: extremes-of-a-table
SELECT MIN(c.k) AS lo, MAX(c.k) AS hi FROM c JOIN p ON p.id = c.p_id;

-- case: value-by-primary-key
SELECT c.id, (SELECT p.k FROM p WHERE p.id = c.p_id) AS v FROM c;

-- case: last-value
SELECT p.id, (SELECT c.k FROM c WHERE c.p_id = p.id ORDER BY c.id DESC LIMIT 1) AS v FROM p;

-- case: value-or-default
SELECT p.id, COALESCE((SELECT c.k FROM c WHERE c.p_id = p.id ORDER BY c.id LIMIT 1), p.k) AS v FROM p;

-- case: first-by-key-or-null
SELECT p.id, (SELECT c.id FROM c WHERE c.k = p.k OR p.k IS NULL ORDER BY c.id LIMIT 1) AS v FROM p;

-- case: first-in-its-order
SELECT p.id, (SELECT c.id FROM c WHERE c.p_id = p.id ORDER BY c.k DESC, c.id LIMIT 1) AS v FROM p;

-- case: exists
SELECT p.id, p.k FROM p WHERE EXISTS (SELECT 1 FROM c WHERE c.k = p.k AND c.n > 1) OR p.n = 3;

-- case: not-exists
SELECT p.id FROM p WHERE NOT EXISTS (SELECT 1 FROM c WHERE c.k = p.k AND c.n > p.n + 4);

-- case: not-in
SELECT p.id FROM p WHERE p.k NOT IN (SELECT c.k FROM c WHERE c.id > 4 AND c.id < 7);

-- case: value-of-in
SELECT p.id, p.k IN (SELECT c.k FROM c WHERE c.p_id = p.id) AS v FROM p;

-- case: all
SELECT p.id FROM p WHERE p.k >= ALL (SELECT c.k FROM c WHERE c.p_id = p.id);

-- case: anti-join
SELECT p.id, p.k FROM p LEFT JOIN c ON c.k = p.k WHERE c.id IS NULL;

-- case: greatest-of-its-group
SELECT c.id, c.k FROM c WHERE c.k = (SELECT MAX(o.k) FROM c o WHERE o.p_id = c.p_id);

-- case: no-greater-row
SELECT c.id FROM c WHERE NOT EXISTS (SELECT 1 FROM c o WHERE o.p_id = c.p_id AND o.k > c.k);

-- case: last-of-each-value
SELECT d.id, d.k FROM (SELECT id, k, ROW_NUMBER() OVER (PARTITION BY k ORDER BY id DESC) AS place FROM c) d WHERE d.place = 1;

-- case: first-ranks
SELECT d.id, d.k FROM (SELECT id, k, RANK() OVER (PARTITION BY p_id ORDER BY k) AS place FROM c) d WHERE d.place = 1;

-- case: distinct-count
SELECT p_id, COUNT(DISTINCT k) AS v FROM c GROUP BY p_id;

-- case: distinct-count-by-key
SELECT k, COUNT(DISTINCT n) AS v FROM c GROUP BY k;

-- case: distinct-values
SELECT DISTINCT k FROM c;

-- case: distinct-over-a-join
SELECT DISTINCT p.k FROM p JOIN c ON c.p_id = p.id;

-- case: groups-over-a-join
SELECT c.k, COUNT(*) AS v, SUM(c.n) AS total FROM p JOIN c ON c.p_id = p.id WHERE p.n > 0 GROUP BY c.k;

-- case: fan-out
SELECT p.id, p.k, MAX(a.k) AS hi, COUNT(DISTINCT b.k) AS v FROM p LEFT JOIN c a ON a.p_id = p.id LEFT JOIN c b ON b.n = p.id GROUP BY p.id, p.k;

-- case: groups-of-a-union
SELECT u.k, COUNT(*) AS v FROM (SELECT k FROM p UNION ALL SELECT k FROM c) u GROUP BY u.k;

-- case: filter-into-groups
SELECT p.id, g.v FROM p JOIN (SELECT k, SUM(n) AS v FROM c GROUP BY k) g ON g.k = p.k WHERE p.k IN ($1, $3);

-- case: range-into-groups
SELECT p.id, g.v FROM p JOIN (SELECT k, SUM(n) AS v FROM c GROUP BY k) g ON g.k = p.k WHERE p.k > $1;

-- case: filtered-counts
SELECT (SELECT COUNT(*) FROM c WHERE k = $1) AS a, (SELECT COUNT(*) FROM c WHERE k = $2) AS b, (SELECT MAX(k) FROM c WHERE n > 4) AS hi;

-- case: or-across-tables
SELECT c.id, c.k, p.k AS other FROM c JOIN p ON p.id = c.p_id WHERE c.k = $1 OR p.k = $3;

-- case: except
SELECT k FROM p WHERE n > 1 EXCEPT SELECT k FROM c WHERE n = 1;

-- case: intersect
SELECT k FROM p INTERSECT SELECT k FROM c;

-- case: page
-- ordered
SELECT c.id, c.k, p.k AS other FROM c LEFT JOIN p ON p.id = c.p_id ORDER BY c.k DESC, c.id DESC LIMIT 4 OFFSET 4;

-- case: page-of-groups
-- ordered
SELECT k, COUNT(*) AS v FROM c GROUP BY k ORDER BY k LIMIT 2;

-- case: page-of-a-union
-- ordered
SELECT id, k FROM p UNION ALL SELECT id + 10, k FROM c ORDER BY k DESC, id LIMIT 5;

-- case: cursor
-- ordered
SELECT id, k FROM c WHERE k > $1 OR (k = $1 AND id > 5) ORDER BY k, id LIMIT 4;

-- case: count-by-a-fixed-key
SELECT p.id, (SELECT COUNT(*) FROM c WHERE c.k = $1 AND c.k = p.k) AS v FROM p;

-- case: count-up-to-a-fixed-key
SELECT p.id, (SELECT COUNT(*) FROM c WHERE c.k = $1 AND c.k >= p.k) AS v FROM p;

-- case: count-for-a-fixed-row
SELECT p.id, (SELECT COUNT(*) FROM c WHERE c.k <= p.k) AS v FROM p WHERE p.k = $1;

-- case: any-for-a-fixed-row
SELECT p.id FROM p WHERE p.k = $2 AND (SELECT COUNT(*) FROM c WHERE c.k = p.k AND c.n > p.n) > 0;

-- case: fixed-key-through-a-join
SELECT p.id, (SELECT MAX(o.n) FROM c o WHERE o.k >= c.k) AS v FROM p JOIN c ON c.k = p.k WHERE p.k = $2;

-- case: fixed-key-in-having
SELECT c.k, COUNT(*) AS v FROM c JOIN p ON c.k >= p.k GROUP BY c.k HAVING c.k = $1;

-- case: two-keys-from-a-join
SELECT g.k, g.v FROM (SELECT k, MAX(n) AS v FROM c GROUP BY k) g WHERE (SELECT COUNT(*) FROM p JOIN c ON c.k = p.k WHERE p.k = g.k AND c.n = g.v) > 0;

-- case: ranks-of-distinct-counts
SELECT g.k, RANK() OVER (ORDER BY g.v) AS place FROM (SELECT k, COUNT(DISTINCT n) AS v, MAX(id) AS unread FROM c GROUP BY k) g;

-- case: tested-groups-with-a-subquery
SELECT k, COUNT(*) AS v FROM c GROUP BY k HAVING COUNT(*) > 1 AND (SELECT MAX(p.n) FROM p WHERE p.k = c.k) > 0;

-- case: filter-on-a-union
SELECT u.id, u.k FROM (SELECT id, k FROM p UNION ALL SELECT id, (SELECT p.k FROM p WHERE p.id = c.p_id) FROM c) u WHERE u.k >= $1;

-- case: filter-on-a-subquery
SELECT d.id FROM (SELECT p.id, (SELECT MAX(c.k) FROM c WHERE c.p_id = p.id) AS hi FROM p) d WHERE d.hi = $1 OR d.hi < $2;

-- case: groups-of-a-subquery
SELECT d.hi, COUNT(*) AS v FROM (SELECT (SELECT MIN(c.k) FROM c WHERE c.p_id = p.id) AS hi FROM p) d GROUP BY d.hi HAVING d.hi = $1;

-- case: two-readers
WITH w AS (SELECT k, SUM(n) AS v FROM c GROUP BY k) SELECT a.k, (SELECT SUM(b.v) FROM w b WHERE b.k < a.k) AS v FROM w a WHERE a.k BETWEEN $1 AND $2 OR a.k = $3;
