<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.unknot</groupId>
    <artifactId>unknot-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>unknot-driver</artifactId>
  <name>Unknot driver</name>

  <properties>
    <!-- The names of local variables would take a tenth of the jar. Stack traces keep their lines. -->
    <maven.compiler.debuglevel>source,lines</maven.compiler.debuglevel>
    <javadoc.skip>false</javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <!-- Its progress handler is a class to extend. Nothing breaks where it is missing. -->
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <!-- The jar stands alone: a library added above must be shaded into it and relocated. -->
    <finalName>unknot-driver</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>..</directory>
        <includes>
          <include>LICENSE</include>
        </includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>
    <plugins>
      <!-- Only the main source is a module. The tests use the class path, as most applications do. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <useModulePath>false</useModulePath>
          <compilerArgs>
            <!-- Otherwise each concatenation is linked at its first use, which slows the start. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <useModulePath>false</useModulePath>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <excludes>
            <!-- They hold only nullness, which matters for the public packages alone. -->
            <exclude>%regex[dev/unknot/(?!api/).+/package-info\.class]</exclude>
          </excludes>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <!-- Packs the jar again, more tightly than the plugin above can, to keep it under 2 MB. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <dependencies>
          <dependency>
            <groupId>com.guardsquare</groupId>
            <artifactId>proguard-core</artifactId>
            <version>9.1.10</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <move file="target/unknot-driver.jar" tofile="target/loose.zip"/>
                <java sourcefile="src/build/java/Compactor.java" classpathref="maven.plugin.classpath"
                      fork="true" failonerror="true">
                  <arg file="target/loose.zip"/>
                </java>
                <jar destfile="target/unknot-driver.jar" level="9" filesonly="true" filesetmanifest="merge"
                     modificationtime="${project.build.outputTimestamp}">
                  <zipfileset src="target/loose.zip" excludes="**/pom.xml"/>
                </jar>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
