-- Statements on the TPC-H schema as ORMs and BI tools spell them, which the estimates were not tuned on.
-- Those named slow-* repeat work when only primary keys are indexed; those named fast-* must stay fast.

-- case: slow-formula-columns
-- about: two @Formula columns of an entity
select s1_0.s_suppkey,s1_0.s_name,(select count(*) from partsupp ps where ps.ps_suppkey = s1_0.s_suppkey) f1,(select sum(ps.ps_supplycost*ps.ps_availqty) from partsupp ps where ps.ps_suppkey = s1_0.s_suppkey) f2 from supplier s1_0 order by s1_0.s_suppkey;

-- case: slow-size-of-collection
-- about: HQL's size() in a condition
select c1_0.c_custkey,c1_0.c_name from customer c1_0 where c1_0.c_acctbal>8000 and (select count(1) from orders o1_0 where c1_0.c_custkey=o1_0.o_custkey)>=20;

-- case: slow-order-by-count
-- about: a page that is sorted by a subquery
select c1_0.c_custkey,c1_0.c_name from customer c1_0 where c1_0.c_nationkey in (1,2,3) order by (select count(o1_0.o_orderkey) from orders o1_0 where o1_0.o_custkey=c1_0.c_custkey) desc,c1_0.c_custkey limit 10;

-- case: slow-newest-row
-- about: the greatest row of each group, by MAX
select o1_0.o_orderkey,o1_0.o_totalprice from orders o1_0 where o1_0.o_orderpriority='1-URGENT' and o1_0.o_orderstatus='P' and o1_0.o_orderdate=(select max(o2_0.o_orderdate) from orders o2_0 where o2_0.o_custkey=o1_0.o_custkey);

-- case: slow-annotated-subquery
-- about: Django's Subquery() with a slice, twice
SELECT customer.c_custkey, (SELECT U0.o_orderdate FROM orders U0 WHERE U0.o_custkey = (customer.c_custkey) ORDER BY U0.o_orderkey DESC LIMIT 1) AS last_date,
 (SELECT U0.o_orderstatus FROM orders U0 WHERE U0.o_custkey = (customer.c_custkey) ORDER BY U0.o_orderkey DESC LIMIT 1) AS last_status FROM customer WHERE customer.c_mktsegment = 'BUILDING';

-- case: slow-annotated-sum
-- about: Django's grouped Subquery() under Coalesce
SELECT part.p_partkey, COALESCE((SELECT SUM(U0.l_quantity) AS total FROM lineitem U0 WHERE U0.l_partkey = (part.p_partkey) GROUP BY U0.l_partkey), 0) AS sold FROM part WHERE part.p_size = 7;

-- case: slow-flags
-- about: EXISTS flags in the select list
SELECT s.s_suppkey, CASE WHEN EXISTS (SELECT 1 FROM lineitem AS l WHERE s.s_suppkey = l.l_suppkey AND l.l_quantity > 49 AND l.l_discount > 0.09 AND l.l_tax > 0.07) THEN 1 ELSE 0 END AS bulk,
 CASE WHEN EXISTS (SELECT 1 FROM lineitem AS l0 WHERE s.s_suppkey = l0.l_suppkey AND l0.l_extendedprice > 96000) THEN 1 ELSE 0 END AS costly FROM supplier AS s;

-- case: slow-kpi-tiles
-- about: one tile for each figure
SELECT (SELECT COUNT(*) FROM lineitem) AS items, (SELECT COUNT(*) FROM lineitem WHERE l_commitdate < l_receiptdate) AS late, (SELECT SUM(l_extendedprice) FROM lineitem WHERE l_returnflag = 'R') AS returned,
 (SELECT MAX(l_receiptdate) FROM lineitem) AS newest, (SELECT SUM(l_extendedprice) FROM lineitem WHERE l_shipmode = 'AIR') AS by_air;

-- case: slow-wrapped-question
-- about: a saved question that a BI tool wraps and counts
SELECT src.segment AS segment, COUNT(*) AS n, SUM(src.spent) AS spent FROM (SELECT c.c_mktsegment AS segment, c.c_nationkey AS nation, (SELECT SUM(o.o_totalprice) FROM orders o WHERE o.o_custkey = c.c_custkey) AS spent FROM customer c) AS src
WHERE src.nation < 4 GROUP BY src.segment ORDER BY src.segment ASC;

-- case: slow-share-of-group
-- about: each row's share of its group's total
SELECT t.ps_partkey, t.ps_suppkey, t.ps_supplycost - (SELECT MIN(u.ps_supplycost) FROM partsupp u WHERE u.ps_suppkey = t.ps_suppkey) AS over_cheapest FROM partsupp t WHERE t.ps_availqty < 300;

-- case: slow-level-of-detail
-- about: a fixed level of detail, joined back and filtered outside
SELECT c.c_name AS name, t0.measure AS lifetime FROM customer c INNER JOIN (SELECT o.o_custkey AS k, SUM(l.l_extendedprice) AS measure FROM orders o INNER JOIN lineitem l ON (o.o_orderkey = l.l_orderkey) GROUP BY o.o_custkey) t0 ON (c.c_custkey = t0.k)
WHERE (c.c_nationkey = 7 AND c.c_mktsegment = 'MACHINERY');

-- case: slow-top-three
-- about: the three dearest parts of each brand, by counting
SELECT p.p_brand, p.p_partkey FROM part p WHERE p.p_size < 15 AND (SELECT COUNT(*) FROM part q WHERE q.p_size < 15 AND q.p_brand = p.p_brand AND q.p_retailprice > p.p_retailprice) < 3;

-- case: fast-find-by-id
-- about: one entity with a formula
select o1_0.o_orderkey,o1_0.o_orderdate,(select count(*) from lineitem l where l.l_orderkey = o1_0.o_orderkey) f1 from orders o1_0 where o1_0.o_orderkey=1027;

-- case: fast-batch-fetch
-- about: a batch of keys
select o1_0.o_orderkey,(select max(l.l_shipdate) from lineitem l where l.l_orderkey = o1_0.o_orderkey) f1 from orders o1_0 where o1_0.o_orderkey in (1,2,3,32,33,34,64,65);

-- case: fast-keyset-page
-- about: the next page after a key
select o1_0.o_orderkey,(select sum(l.l_quantity) from lineitem l where l.l_orderkey = o1_0.o_orderkey) f1 from orders o1_0 where o1_0.o_orderkey>20000 order by o1_0.o_orderkey limit 25;

-- case: fast-lookup-by-key
-- about: a name fetched through a primary key
SELECT s.s_name, (SELECT n.n_name FROM nation n WHERE n.n_nationkey = s.s_nationkey) AS nation FROM supplier s;

-- case: fast-exists-check
-- about: a repository's existsBy
select 1 as one from orders o where o.o_orderkey = 7 and exists (select 1 from lineitem l where l.l_orderkey = o.o_orderkey and l.l_returnflag = 'N') limit 1;

-- case: fast-small-dimensions
-- about: both tables are tiny
SELECT r.r_name, (SELECT COUNT(*) FROM nation n WHERE n.n_regionkey = r.r_regionkey) AS nations FROM region r ORDER BY r.r_name;

-- case: fast-key-range
-- about: the bounds of a key, for a partitioned read
SELECT (SELECT MIN(o_orderkey) FROM orders) AS lo, (SELECT MAX(o_orderkey) FROM orders) AS hi;

-- case: fast-schema-probe
-- about: a BI tool asks only for the columns
SELECT * FROM (SELECT c.c_custkey, (SELECT COUNT(*) FROM orders o WHERE o.o_custkey = c.c_custkey) AS n FROM customer c) q WHERE 1 = 0;

-- case: fast-preview
-- about: a preview of the first rows
SELECT * FROM (SELECT p.p_partkey, (SELECT MIN(ps.ps_supplycost) FROM partsupp ps WHERE ps.ps_partkey = p.p_partkey) AS cheapest FROM part p WHERE p.p_partkey < 40) q LIMIT 100;

-- case: fast-in-subquery
-- about: an uncorrelated IN over a key range
select count(*) from lineitem l1_0 where l1_0.l_orderkey in (select o1_0.o_orderkey from orders o1_0 where o1_0.o_orderkey between 100 and 200);

-- case: fast-narrow-range
-- about: a key range that leaves a few outer rows
SELECT o.o_orderkey, (SELECT COUNT(*) FROM lineitem l WHERE l.l_orderkey = o.o_orderkey) AS n, (SELECT SUM(l.l_tax) FROM lineitem l WHERE l.l_orderkey = o.o_orderkey) AS tax FROM orders o WHERE o.o_orderkey BETWEEN 500 AND 700;

-- case: fast-two-lookups
-- about: two figures, each from its own key
SELECT (SELECT SUM(l_quantity) FROM lineitem WHERE l_orderkey = 1) AS a, (SELECT SUM(l_quantity) FROM lineitem WHERE l_orderkey = 3) AS b;
