<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.unknot</groupId>
    <artifactId>unknot-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>unknot-it-tests</artifactId>
  <name>Unknot integration tests</name>

  <dependencies>
    <dependency>
      <groupId>dev.unknot</groupId>
      <artifactId>unknot-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.mysql</groupId>
      <artifactId>mysql-connector-j</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
