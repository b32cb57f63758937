-- Texts that are compared in a collation other than their own.

-- setup
-- on: postgres
CREATE COLLATION case_blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
-- on: postgres
CREATE TABLE tag (id INT PRIMARY KEY, up INT, word VARCHAR(8) COLLATE case_blind);
-- on: postgres
INSERT INTO tag VALUES (2,0,'A'),(0,3,'Ab');
-- on: postgres
CREATE TABLE spelling (id INT, word CHAR(3), loose VARCHAR(3));
-- on: postgres
INSERT INTO spelling VALUES (4,'A','A'),(6,'a','a');

-- case: blind-text-in-a-set-of-two-spellings
-- about: once the OR is a union, the IN is a join with both spellings
-- on: postgres
SELECT t.id FROM tag t JOIN tag u ON u.id = t.up WHERE t.word IN (SELECT s.word FROM spelling s) OR u.id >= 4;

-- case: blind-text-that-exists-in-two-spellings
-- on: postgres
SELECT t.id FROM tag t JOIN tag u ON u.id = t.up WHERE EXISTS (SELECT 1 FROM spelling s WHERE s.loose = t.word) OR u.id >= 4;

-- case: blind-text-in-a-blind-set
-- on: postgres
-- must: rewrite
SELECT t.id FROM tag t WHERE (SELECT COUNT(*) FROM tag u WHERE u.word = t.word AND u.up > 0) > 0;
