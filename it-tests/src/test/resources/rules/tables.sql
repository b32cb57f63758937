-- The tables of every file in this folder.

-- setup
CREATE TABLE author (id INT NOT NULL PRIMARY KEY, code INT UNIQUE, name VARCHAR(8) NOT NULL, land INT NOT NULL);
INSERT INTO author VALUES (1,10,'ann',1),(2,NULL,'bob',1),(3,NULL,'bob',2),(4,40,'dee',2),(5,50,'eve',3);
CREATE INDEX author_land ON author (land);
CREATE INDEX author_name ON author (name);
CREATE TABLE book (id INT NOT NULL PRIMARY KEY, author_id INT NOT NULL, editor_id INT, pages INT NOT NULL, price DECIMAL(8,2), out_at TIMESTAMP NOT NULL, FOREIGN KEY (author_id) REFERENCES author (id));
-- on: mariadb mysql
ALTER TABLE book MODIFY out_at DATETIME NOT NULL;
INSERT INTO book VALUES (1,1,2,100,9.50,'2024-03-01 00:00:00'),(2,1,NULL,200,20.00,'2024-03-01 23:59:59'),(3,1,4,200,NULL,'2024-03-02 00:00:00'),(4,2,1,50,7.25,'2023-12-31 12:00:00'),(5,4,4,300,7.25,'2024-02-29 08:00:00'),(6,4,9,120,1.00,'2024-12-31 08:00:00');
CREATE INDEX book_author ON book (author_id);
CREATE INDEX book_editor ON book (editor_id);
CREATE INDEX book_out ON book (out_at);
CREATE INDEX book_author_pages ON book (author_id, pages);
CREATE TABLE prize (id INT NOT NULL PRIMARY KEY, author_id INT, stars INT NOT NULL);
INSERT INTO prize VALUES (1,1,3),(2,1,3),(3,3,4),(4,NULL,5),(5,4,1);
CREATE INDEX prize_author ON prize (author_id);
CREATE TABLE loan (book_id INT, days INT);
INSERT INTO loan VALUES (1,7),(1,7),(2,NULL),(NULL,3),(5,14),(9,0);
CREATE INDEX loan_book ON loan (book_id);
CREATE INDEX loan_days ON loan (days);
