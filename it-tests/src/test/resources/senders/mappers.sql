-- In the manner of Hibernate, jOOQ, MyBatis, Prisma, Drizzle and other mappers.

-- case: hibernate-page
-- on: h2 postgres mariadb mysql
-- ordered
-- params: text:paid | int:3 | int:1
select o1_0.id,o1_0.created_at,o1_0.total,p1_0.id,p1_0.name from orders o1_0 join people p1_0 on p1_0.id=o1_0.user_id where o1_0.status=? order by o1_0.created_at desc limit ? offset ?;

-- case: hibernate-fetch-first
-- on: h2 postgres mariadb
-- ordered
-- params: int:1 | int:3
select p1_0.id,(select count(*) from orders o where o.user_id = p1_0.id) from people p1_0 order by p1_0.id offset ? rows fetch first ? rows only;

-- case: hibernate-like
-- on: h2 postgres sqlite
-- params: text:%o% | text:CA | text:CA
select p1_0.id from people p1_0 where upper(p1_0.name) like upper(?) escape '\' and (? is null or p1_0.state=?);

-- case: hibernate-like-on-mysql
-- on: mariadb mysql
-- params: text:o | int:1 | int:2 | int:4
select p1_0.id from people p1_0 where p1_0.name like replace(concat('%',?,'%'),'\\','\\\\') and p1_0.id in (?,?,?);

-- case: hibernate-count-distinct
-- params: decimal:5.00
select count(distinct p1_0.id) from people p1_0 left join orders o1_0 on p1_0.id=o1_0.user_id where o1_0.total>?;

-- case: hibernate-size
-- params: int:1
select p1_0.id from people p1_0 where (select count(1) from orders o1_0 where p1_0.id=o1_0.user_id)>?;

-- case: hibernate-nested-join
select p1_0.id,o1_1.title from people p1_0 left join (orders o1_0 join products o1_1 on o1_1.id=o1_0.product_id) on p1_0.id=o1_0.user_id;

-- case: hibernate-union-subclass
-- on: h2 postgres
-- params: int:1
select a1_0.id,a1_0.clazz_,a1_0.stars from (select id, user_id, cast(null as integer) as stars, 1 as clazz_ from orders union all select id, user_id, stars, 2 as clazz_ from reviews) a1_0 where a1_0.user_id=?;

-- case: hibernate-joined-subclass
select p1_0.id,case when p1_1.id is not null then 1 when p1_0.id is not null then 0 end from products p1_0 left join reviews p1_1 on p1_0.id=p1_1.id;

-- case: hibernate-derived-with-names
-- on: h2 postgres mysql
select d1_0.who,d1_0.n from (select o1_0.user_id,count(*) from orders o1_0 group by o1_0.user_id) d1_0(who,n) where d1_0.n>1;

-- case: hibernate-lateral
-- on: postgres mysql
select p1_0.id,l1_0.total from people p1_0 left join lateral (select o1_0.total from orders o1_0 where o1_0.user_id=p1_0.id order by o1_0.created_at desc limit 1) l1_0(total) on true;

-- case: hibernate-array-parameter
-- on: postgres
-- params: text:{1,2}
select o1_0.id from orders o1_0 where o1_0.user_id = any (cast(? as integer array));

-- case: hibernate-duration
-- on: postgres
-- params: text:2024-01-01
select extract(epoch from (o1_0.created_at-cast(? as timestamp(6))))*1e9,(o1_0.created_at+(2)*interval '1 day') from orders o1_0;

-- case: hibernate-listagg
-- on: h2
select o1_0.user_id,listagg(o1_0.status,',') within group (order by o1_0.id) from orders o1_0 group by o1_0.user_id;

-- case: hibernate-keyset
-- on: h2 postgres mariadb mysql sqlite
-- ordered
-- params: decimal:6.50 | int:6
select o1_0.id from orders o1_0 where (o1_0.total,o1_0.id)>(?,?) order by o1_0.total,o1_0.id limit 3;

-- case: jooq-multiset
-- on: postgres
select "people"."id", (select coalesce(jsonb_agg(jsonb_build_array(t."v0", t."v1")), jsonb_build_array()) from (select "orders"."id" as "v0", "orders"."total" as "v1" from "orders" where "orders"."user_id" = "people"."id" order by "orders"."total" desc) as t) as "orders" from "people";

-- case: jooq-nested-multiset
-- on: postgres
-- params: int:2
select "people"."id", (select coalesce(jsonb_agg(jsonb_build_array(t."v0", t."v1")), jsonb_build_array()) from (select "orders"."id" as "v0", (select coalesce(jsonb_agg(jsonb_build_array(t."v0")), jsonb_build_array()) from (select "reviews"."stars" as "v0" from "reviews" where "reviews"."product_id" = "orders"."product_id" order by "reviews"."id") as t) as "v1" from "orders" where "orders"."user_id" = "people"."id" order by "orders"."id" fetch next ? rows only) as t) from "people";

-- case: jooq-multiset-on-mysql
-- on: mysql
select `people`.`id`, (select coalesce(json_merge_preserve('[]', concat('[', group_concat(json_array(t.`v0`) separator ','), ']')), json_array()) from (select `reviews`.`stars` as `v0` from `reviews` where `reviews`.`user_id` = `people`.`id` and `reviews`.`product_id` = 1) as t) from `people`;

-- case: jooq-multiset-on-h2
-- on: h2
select people.id, (select coalesce(json_arrayagg(json_array(reviews.id, reviews.stars null on null) order by reviews.id), json_array(null on null)) from reviews where reviews.user_id = people.id) from people;

-- case: jooq-json-object-on-h2
-- on: h2
select json_object(key 'id' value people.id, key 'n' value (select count(*) from orders where orders.user_id = people.id) absent on null) from people;

-- case: jooq-multiset-on-sqlite
-- on: sqlite
select people.id, (select coalesce(json_group_array(json_array(t.v0, t.v1)), json_array()) from (select reviews.id as v0, reviews.stars as v1 from reviews where reviews.user_id = people.id) as t) from people;

-- case: jooq-nested-row
-- on: postgres
select "orders"."id", row ("people"."name", "people"."state") as "nested" from "orders" join "people" on "people"."id" = "orders"."user_id";

-- case: jooq-implicit-join
-- on: postgres
select "alias_1"."name", count(*) from ("orders" join "people" as "alias_1" on "orders"."user_id" = "alias_1"."id") group by "alias_1"."name";

-- case: jooq-fetch-exists
-- on: postgres
-- params: text:2024-03-01
select exists (select 1 as "one" from "orders" where "orders"."created_at" > cast(? as timestamp));

-- case: jooq-values
-- on: postgres
-- params: int:1 | int:4
select "t"."a", (select count(*) from "orders" where "orders"."user_id" = "t"."a") from (values (?), (?)) as "t" ("a");

-- case: jooq-contains
-- on: postgres
-- params: text:o
select "people"."id" from "people" where cast("people"."name" as varchar) ilike (('%' || replace(replace(?, '!', '!!'), '%', '!%')) || '%') escape '!';

-- case: jooq-unnest-parameter
-- on: postgres
-- params: text:{1,9}
select "t"."c", "people"."name" from unnest(cast(? as int[])) as "t" ("c") left outer join "people" on "people"."id" = "t"."c";

-- case: mybatis-dynamic-where
-- params: text:paid | text:open | int:5 | int:30
SELECT o.id, o.total, u.name AS user_name FROM orders o LEFT JOIN people u ON o.user_id = u.id WHERE 1 = 1 AND o.status IN ( ? , ? ) AND o.total BETWEEN ? AND ?;

-- case: mybatis-page-count
-- params: int:1
SELECT count(0) FROM (SELECT DISTINCT u.id, u.name FROM people u LEFT JOIN orders o ON o.user_id = u.id WHERE o.quantity > ?) table_count;

-- case: mybatis-page-on-mysql
-- on: mariadb mysql
-- ordered
-- params: text:o | int:0 | int:10
SELECT u.id, u.name, IFNULL((SELECT SUM(total) FROM orders WHERE user_id = u.id), 0) spent, DATE_FORMAT(u.born, '%Y-%m-%d') born FROM people u WHERE u.name LIKE CONCAT('%', ?, '%') ORDER BY u.id LIMIT ?, ?;

-- case: mybatis-find-in-set
-- on: mariadb mysql
-- params: text:felt | date:2024-03-01
SELECT p.id, IF(p.active, 'on', 'off') state FROM products p WHERE FIND_IN_SET(?, p.tags) OR p.id IN (SELECT product_id FROM reviews WHERE TO_DAYS(written) >= TO_DAYS(?));

-- case: mybatis-escapes
-- on: h2 postgres mariadb mysql
SELECT {fn UCASE(name)} AS name FROM people WHERE born > {d '1979-01-01'};

-- case: prisma-relation
-- on: postgres
-- params: int:2
SELECT "t1"."id", "t1"."name", "people_orders"."__prisma_data__" AS "orders" FROM "public"."people" AS "t1" LEFT JOIN LATERAL (SELECT COALESCE(JSONB_AGG("__prisma_data__"), '[]') AS "__prisma_data__" FROM (SELECT "t4"."__prisma_data__" FROM (SELECT JSONB_BUILD_OBJECT('id', "t3"."id", 'total', "t3"."total"::text) AS "__prisma_data__", "t3"."id" FROM (SELECT "t2".* FROM "public"."orders" AS "t2" WHERE "t1"."id" = "t2"."user_id" /* root select */) AS "t3" /* inner select */) AS "t4" ORDER BY "t4"."id" DESC LIMIT ? /* middle select */) AS "t5" /* outer select */) AS "people_orders" ON true;

-- case: prisma-to-one
-- on: postgres
SELECT "t1"."id", "orders_user"."__prisma_data__" AS "user" FROM "public"."orders" AS "t1" LEFT JOIN LATERAL (SELECT JSONB_BUILD_OBJECT('id', "t2"."id", 'name', "t2"."name") AS "__prisma_data__" FROM "public"."people" AS "t2" WHERE "t1"."user_id" = "t2"."id" LIMIT 1) AS "orders_user" ON true;

-- case: prisma-count
-- on: postgres
-- params: int:0
SELECT "public"."people"."id", COALESCE("aggr"."_count", 0) AS "_count" FROM "public"."people" LEFT JOIN (SELECT "public"."orders"."user_id", COUNT(*) AS "_count" FROM "public"."orders" WHERE 1=1 GROUP BY "public"."orders"."user_id") AS "aggr" ON ("public"."people"."id" = "aggr"."user_id") WHERE 1=1 OFFSET ?;

-- case: prisma-every
-- on: postgres
-- params: text:paid
SELECT "public"."people"."id" FROM "public"."people" WHERE ("public"."people"."id") NOT IN (SELECT "t1"."user_id" FROM "public"."orders" AS "t1" WHERE ((NOT "t1"."status" = ?) AND "t1"."user_id" IS NOT NULL));

-- case: prisma-enum
-- on: postgres
-- params: text:calm
SELECT "public"."events"."id", "public"."events"."mood"::text FROM "public"."events" WHERE "public"."events"."mood" = CAST(?::text AS "public"."mood");

-- case: prisma-on-mysql
-- on: mysql
SELECT `t1`.`id`, (SELECT COALESCE(JSON_ARRAYAGG(`__prisma_data__`), CONVERT('[]', JSON)) AS `__prisma_data__` FROM (SELECT JSON_OBJECT('id', `t3`.`id`, 'stars', `t3`.`stars`) AS `__prisma_data__` FROM (SELECT `t2`.* FROM `reviews` AS `t2` WHERE `t1`.`id` = `t2`.`user_id` AND `t2`.`product_id` = 1) AS `t3`) AS `t5`) AS `reviews` FROM `people` AS `t1`;

-- case: drizzle-nested
-- on: postgres
-- params: int:1
select "people"."id", "people_orders"."data" as "orders" from "people" left join lateral (select coalesce(json_agg(json_build_array("people_orders"."id", "people_orders_product"."data") order by "people_orders"."id" desc), '[]'::json) as "data" from (select *, row_number() over (order by "people_orders"."id" desc) from "orders" "people_orders" where "people_orders"."user_id" = "people"."id" order by "people_orders"."id" desc) "people_orders" left join lateral (select json_build_array("people_orders_product"."title") as "data" from (select * from "products" "people_orders_product" where "people_orders_product"."id" = "people_orders"."product_id" limit ?) "people_orders_product") "people_orders_product" on true) "people_orders" on true;

-- case: drizzle-on-mysql
-- on: mysql
select `people`.`id`, `r`.`data` from `people` left join lateral (select coalesce(json_arrayagg(json_array(`r`.`id`, `r`.`stars`)), json_array()) as `data` from `reviews` `r` where `r`.`user_id` = `people`.`id` and `r`.`product_id` = 1) `r` on true;

-- case: drizzle-on-sqlite
-- on: sqlite
select "id", (select coalesce(json_group_array(json_array("id", "stars")), json_array()) as "data" from "reviews" "people_reviews" where "people_reviews"."user_id" = "people"."id") as "reviews" from "people";

-- case: postgrest-embedding
-- on: postgres
WITH source AS (SELECT "people"."id", COALESCE("people_reviews_1"."body", '[]') AS "reviews" FROM "public"."people" LEFT JOIN LATERAL (SELECT json_agg("people_reviews_1")::jsonb AS "body" FROM (SELECT "reviews_1"."stars" FROM "public"."reviews" AS "reviews_1" WHERE "reviews_1"."user_id" = "people"."id" ORDER BY "reviews_1"."id") AS "people_reviews_1") AS "people_reviews_1" ON TRUE ORDER BY "people"."id") SELECT null::bigint AS total, pg_catalog.count(_t) AS page, coalesce(json_agg(_t), '[]') AS body FROM (SELECT * FROM source) _t;

-- case: grouped-by-key-with-documents
-- on: postgres
SELECT "events"."id", "events"."doc", "events"."labels", "events"."mood", COUNT("orders"."id") AS "n" FROM "events" LEFT OUTER JOIN "orders" ON ("events"."user_id" = "orders"."user_id") GROUP BY "events"."id";

-- case: annotated-with-subqueries
-- on: postgres
-- params: text:%o%
SELECT "people"."id", (SELECT U0."total" FROM "orders" U0 WHERE U0."user_id" = ("people"."id") ORDER BY U0."created_at" DESC LIMIT 1) AS "last", EXISTS(SELECT 1 AS "a" FROM "reviews" U0 WHERE U0."user_id" = ("people"."id") LIMIT 1) AS "writes" FROM "people" WHERE UPPER("people"."name"::text) LIKE UPPER(?);

-- case: page-of-distinct-ids
-- on: postgres
-- ordered
SELECT DISTINCT "distinctAlias"."p_id" AS "ids_p_id", "distinctAlias"."p_name" FROM (SELECT "p"."id" AS "p_id", "p"."name" AS "p_name", "o"."id" AS "o_id" FROM "people" "p" LEFT JOIN "orders" "o" ON "o"."user_id"="p"."id") "distinctAlias" ORDER BY "distinctAlias"."p_name" ASC, "p_id" ASC LIMIT 3;

-- case: page-then-children
-- on: mariadb mysql
SELECT `p`.*, `o`.`id` AS `o.id` FROM (SELECT `p`.`id`, `p`.`name` FROM `people` AS `p` WHERE (SELECT `user_id` FROM `orders` AS `o` WHERE (`o`.`status` = 'paid' AND `o`.`user_id` = `p`.`id`) LIMIT 1) IS NOT NULL ORDER BY `p`.`id` LIMIT 2) AS `p` INNER JOIN `orders` AS `o` ON `p`.`id` = `o`.`user_id`;
