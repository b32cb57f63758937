\set id random(1, 9)
BEGIN;
SELECT sum((SELECT sum(o.total) FROM orders o WHERE o.customer = c.id)) AS spent
  FROM customers c WHERE c.id >= :id \gset
-- Divides by zero if the two differ.
SELECT 1 / (sum(total) = :spent)::int FROM orders WHERE customer >= :id;
COMMIT;
