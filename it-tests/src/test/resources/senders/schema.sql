-- The tables that the other files of this folder query. Their statements are model-written, in the manner of each tool.

-- setup
CREATE TABLE people (id INT PRIMARY KEY, name VARCHAR(30) NOT NULL, email VARCHAR(40) NOT NULL UNIQUE, state VARCHAR(2), source VARCHAR(12), born DATE, referrer_id INT, bio TEXT);
CREATE TABLE products (id INT PRIMARY KEY, title VARCHAR(30) NOT NULL, category VARCHAR(12), price DECIMAL(8,2) NOT NULL, rating DOUBLE PRECISION, tags VARCHAR(40), active BOOLEAN NOT NULL);
-- on: h2 postgres sqlite
CREATE TABLE orders (id INT PRIMARY KEY, user_id INT NOT NULL, product_id INT NOT NULL, quantity INT NOT NULL, total DECIMAL(10,2) NOT NULL, discount DECIMAL(10,2), status VARCHAR(10) NOT NULL, created_at TIMESTAMP NOT NULL,
  FOREIGN KEY (user_id) REFERENCES people (id), FOREIGN KEY (product_id) REFERENCES products (id));
-- on: mariadb mysql
CREATE TABLE orders (id INT PRIMARY KEY, user_id INT NOT NULL, product_id INT NOT NULL, quantity INT NOT NULL, total DECIMAL(10,2) NOT NULL, discount DECIMAL(10,2), status VARCHAR(10) NOT NULL, created_at DATETIME NOT NULL,
  FOREIGN KEY (user_id) REFERENCES people (id), FOREIGN KEY (product_id) REFERENCES products (id));
CREATE INDEX orders_created ON orders (created_at);
CREATE TABLE reviews (id INT PRIMARY KEY, product_id INT NOT NULL, user_id INT, stars INT NOT NULL, body VARCHAR(60), written DATE NOT NULL);
-- on: postgres
CREATE TYPE mood AS ENUM ('calm', 'cross');
-- on: postgres
CREATE TABLE events (id INT PRIMARY KEY, user_id INT, doc JSONB, labels TEXT[], scores INT[], token UUID, mood mood, seen TIMESTAMPTZ);
-- on: mariadb mysql
CREATE TABLE events (id INT PRIMARY KEY, user_id INT, doc JSON);
-- on: h2 sqlite
CREATE TABLE events (id INT PRIMARY KEY, user_id INT, doc VARCHAR(200));
INSERT INTO people VALUES (1, 'Ann Lee', 'ann@a.test', 'CA', 'Search', '1980-02-29', NULL, 'Keen'), (2, 'Bob Roy', 'bob@b.test', 'CA', 'Mail', '1975-12-31', 1, NULL),
  (3, 'Cy Dunn', 'cy@a.test', 'NY', 'Search', NULL, 1, 'New'), (4, 'Di Moss', 'di@c.test', NULL, NULL, '1999-07-04', 3, NULL), (5, 'Ed Park', 'ed@b.test', 'TX', 'Friend', '1990-01-01', 2, 'Quiet');
INSERT INTO products VALUES (1, 'Pen', 'Desk', 2.50, 4.5, 'ink,blue', TRUE), (2, 'Pad', 'Desk', 4.00, 3.5, 'paper', TRUE), (3, 'Lamp', 'Light', 30.00, NULL, NULL, FALSE),
  (4, 'Bulb', 'Light', 3.25, 2.0, 'glass,blue', TRUE), (5, 'Mat', NULL, 12.00, 5.0, 'felt', TRUE);
INSERT INTO orders VALUES (1, 1, 1, 4, 10.00, NULL, 'paid', '2023-12-31 23:59:59'), (2, 1, 2, 1, 4.00, 0.50, 'paid', '2024-01-01 00:00:00'), (3, 2, 3, 2, 60.00, 5.00, 'open', '2024-01-15 08:30:00'),
  (4, 2, 1, 10, 25.00, NULL, 'paid', '2024-02-29 12:00:00'), (5, 3, 4, 3, 9.75, NULL, 'void', '2024-03-01 17:45:10'), (6, 1, 4, 2, 6.50, 1.00, 'paid', '2024-03-10 02:30:00'),
  (7, 5, 2, 5, 20.00, NULL, 'open', '2024-03-11 09:00:00'), (8, 3, 1, 1, 2.50, NULL, 'paid', '2024-06-30 21:15:00'), (9, 2, 2, 3, 12.00, 2.00, 'paid', '2024-07-01 06:05:00');
INSERT INTO reviews VALUES (1, 1, 1, 5, 'Writes well', '2024-01-05'), (2, 1, 2, 4, NULL, '2024-03-02'), (3, 2, 1, 3, 'Thin paper', '2024-01-09'), (4, 4, NULL, 1, 'Broke', '2024-03-20'), (5, 4, 3, 2, 'Dim', '2024-04-01');
-- on: postgres
INSERT INTO events VALUES (1, 1, '{"kind": "view", "n": 2, "items": [{"sku": 1}, {"sku": 4}]}', '{new,web}', '{3,1}', '00000000-0000-0000-0000-000000000001', 'calm', '2024-01-01 10:00:00+00'),
  (2, 1, '{"kind": "buy", "n": 5, "items": [{"sku": 2}]}', '{web}', '{}', NULL, 'cross', '2024-03-10 23:30:00+00'), (3, 3, '{"kind": "view", "items": []}', NULL, '{2}', NULL, NULL, NULL), (4, NULL, NULL, '{}', NULL, NULL, 'calm', NULL);
-- on: h2 mariadb mysql sqlite
INSERT INTO events VALUES (1, 1, '{"kind": "view", "n": 2, "items": [{"sku": 1}, {"sku": 4}]}'), (2, 1, '{"kind": "buy", "n": 5, "items": [{"sku": 2}]}'), (3, 3, '{"kind": "view", "items": []}'), (4, NULL, NULL);
CREATE VIEW spending AS SELECT p.id, p.name, p.state, (SELECT SUM(o.total) FROM orders o WHERE o.user_id = p.id AND o.status = 'paid') AS spent FROM people p;
