<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<!-- A model-written mapper for the tables of senders/schema.sql. -->
<mapper namespace="office">
  <resultMap id="row" type="java.util.TreeMap" autoMapping="true"/>

  <resultMap id="personWithOrders" type="java.util.TreeMap">
    <id property="id" column="id" javaType="int"/>
    <result property="spent" column="spent" javaType="decimal"/>
    <collection property="orders" javaType="list" ofType="java.util.TreeMap" columnPrefix="order_">
      <id property="id" column="id" javaType="int"/>
      <result property="status" column="status" javaType="string"/>
    </collection>
  </resultMap>

  <resultMap id="personWithProducts" type="java.util.TreeMap">
    <id property="id" column="id" javaType="int"/>
    <collection property="products" javaType="list" column="id" select="productsOfPerson"/>
  </resultMap>

  <sql id="spent">(SELECT SUM(o.total) FROM orders o WHERE o.user_id = ${person}.id)</sql>

  <sql id="orderFilters">
    <if test="statuses != null">
      AND o.status IN <foreach collection="statuses" item="status" open="(" separator="," close=")">#{status}</foreach>
    </if>
    <if test="least != null">AND o.total <![CDATA[>=]]> #{least,jdbcType=DECIMAL}</if>
  </sql>

  <select id="searchOrders" resultMap="row">
    SELECT o.id, o.total, u.name AS buyer, p.title
    FROM orders o
      LEFT JOIN people u ON u.id = o.user_id
      LEFT JOIN products p ON p.id = o.product_id
    <where>
      <include refid="orderFilters"/>
      <if test="keyword != null">
        <bind name="pattern" value="'%' + keyword + '%'"/>
        AND (u.name LIKE #{pattern} OR p.title LIKE #{pattern})
      </if>
    </where>
    ORDER BY
    <choose>
      <when test="sort != null">${sort}, o.id</when>
      <otherwise>o.id DESC</otherwise>
    </choose>
  </select>

  <select id="searchPeople" resultMap="row">
    SELECT u.id, u.name,
      (SELECT COUNT(*) FROM orders o WHERE o.user_id = u.id <include refid="orderFilters"/>) AS bought,
      <include refid="spent"><property name="person" value="u"/></include> AS spent
    FROM people u
    <trim prefix="WHERE" prefixOverrides="AND |OR ">
      <if test="keyword != null">
        <bind name="pattern" value="'%' + keyword + '%'"/>
        OR u.name LIKE #{pattern}
        OR EXISTS (SELECT 1 FROM reviews r WHERE r.user_id = u.id AND r.body LIKE #{pattern})
      </if>
    </trim>
    ORDER BY <if test="sort != null">spent DESC,</if> u.id
  </select>

  <select id="searchProducts" resultMap="row">
    SELECT DISTINCT p.id, p.title FROM products p
    <if test="statuses != null or least != null">JOIN orders o ON o.product_id = p.id</if>
    WHERE 1 = 1 <include refid="orderFilters"/>
    <if test="keyword != null">
      AND p.id NOT IN (SELECT r.product_id FROM reviews r WHERE r.body = #{keyword})
    </if>
    ORDER BY <if test="sort != null">p.title,</if> p.id
  </select>

  <select id="salesByProduct" resultMap="row">
    SELECT p.id, COUNT(DISTINCT o.id) AS sales, COUNT(DISTINCT r.id) AS opinions
    FROM products p
      LEFT JOIN orders o ON o.product_id = p.id <include refid="orderFilters"/>
      LEFT JOIN reviews r ON r.product_id = p.id
    GROUP BY p.id
    <if test="keyword != null">HAVING MAX(p.title) <![CDATA[<>]]> #{keyword}</if>
    ORDER BY <if test="sort != null">sales DESC,</if> p.id
  </select>

  <select id="ordersByPairs" resultMap="row">
    SELECT o.id, s.spent FROM orders o JOIN spending s ON s.id = o.user_id WHERE
    <foreach collection="pairs" index="person" item="product" separator="OR">
      (o.user_id = #{person} AND o.product_id = #{product})
    </foreach>
    ORDER BY o.id
  </select>

  <select id="peopleWithOrders" resultMap="personWithOrders">
    SELECT u.id, <include refid="spent"><property name="person" value="u"/></include> AS spent,
      b.id AS order_id, b.status AS order_status
    FROM people u LEFT JOIN orders b ON b.user_id = u.id
    ORDER BY u.id, b.id
  </select>

  <select id="peopleWithProducts" resultMap="personWithProducts">
    SELECT u.id FROM people u WHERE (SELECT COUNT(*) FROM orders o WHERE o.user_id = u.id) > 0 ORDER BY u.id
  </select>

  <select id="productsOfPerson" resultMap="row">
    SELECT p.title, (SELECT COUNT(*) FROM orders o WHERE o.product_id = p.id AND o.user_id = #{id}) AS bought
    FROM products p ORDER BY p.id
  </select>

  <insert id="review">
    <selectKey keyProperty="id" resultType="int" order="BEFORE">SELECT MAX(id) + 1 FROM reviews</selectKey>
    INSERT INTO reviews (id, product_id, user_id, stars, written)
    SELECT #{id,jdbcType=INTEGER}, 1, u.id, 3, u.born FROM people u WHERE u.id = #{person}
  </insert>

  <update id="markSilent">
    UPDATE people
    <set><if test="bio != null">bio = #{bio},</if></set>
    WHERE (SELECT COUNT(*) FROM reviews r WHERE r.user_id = people.id) = 0
  </update>

  <select id="bios" resultMap="row">SELECT id, bio FROM people ORDER BY id</select>
</mapper>
