-- A small web shop with @orders orders, indexed as a careful team would index it.
CREATE SCHEMA shop;
CREATE TABLE shop.customers (id INT PRIMARY KEY, email VARCHAR(80) NOT NULL UNIQUE);
INSERT INTO shop.customers SELECT x, 'user' || x || '@example.com' FROM SYSTEM_RANGE(1, @orders / 5);
CREATE TABLE shop.orders (
  id INT PRIMARY KEY,
  customer_id INT NOT NULL REFERENCES shop.customers,
  reference VARCHAR(20) NOT NULL UNIQUE,
  total DECIMAL(10,2) NOT NULL,
  created_at TIMESTAMP NOT NULL);
INSERT INTO shop.orders
SELECT x, 1 + MOD(x * 7919, @orders / 5), 'R' || (1000000 + x), (500 + MOD(x * 104729, 50000)) * 0.01,
  DATEADD(SECOND, x * 60000000 / @orders, TIMESTAMP '2023-01-01 00:00:00')
FROM SYSTEM_RANGE(1, @orders);
CREATE INDEX ON shop.orders (created_at);
CREATE TABLE shop.order_items (id INT PRIMARY KEY, order_id INT NOT NULL REFERENCES shop.orders, qty INT NOT NULL);
INSERT INTO shop.order_items SELECT x, 1 + MOD(x * 31, @orders), 1 + MOD(x, 4) FROM SYSTEM_RANGE(1, @orders * 2);
ANALYZE;
