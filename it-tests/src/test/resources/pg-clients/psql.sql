\d customers
\dt
\set totals 'SELECT c.id, c.name, (SELECT sum(o.total) FROM orders o WHERE o.customer = c.id) AS spent FROM customers c ORDER BY c.id'
:totals;
:totals \gdesc
BEGIN;
DELETE FROM orders WHERE customer = 3;
:totals;
SELECT nope FROM customers;
:totals;
ROLLBACK;
\set FETCH_COUNT 3
:totals;
\unset FETCH_COUNT
CREATE TEMP TABLE t (n int, s text);
COPY t FROM STDIN WITH (FORMAT csv);
1,one
2,"two, too"
\.
COPY t TO STDOUT;
SELECT 1 \; SELECT 2;
LISTEN news;
NOTIFY news, 'hello';
DROP TABLE IF EXISTS absent;
:totals;
