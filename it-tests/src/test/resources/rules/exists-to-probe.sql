-- case: indexed
-- on: mariadb mysql
-- offers: exists-to-probe
-- ordered
SELECT a.id FROM author a WHERE NOT EXISTS (SELECT 1 FROM book b WHERE b.author_id = a.id AND b.pages > 150) ORDER BY a.id DESC LIMIT 2;

-- case: no-index
-- offers: !exists-to-probe
SELECT a.id FROM author a WHERE EXISTS (SELECT 1 FROM prize p WHERE p.stars = a.id);
