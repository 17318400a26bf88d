<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>hpcbudget</groupId>
    <artifactId>hpcbudget</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>hpcbudget-tests</artifactId>
  <description>Tests of the whole product against a real Slurm and through the real AWS SDK.</description>

  <properties>
    <!-- These tests use the libraries of the modules that they test. -->
    <mdep.analyze.skip>true</mdep.analyze.skip>
    <test.forks>5</test.forks>
    <test.excluded>simulation</test.excluded>
    <test.simulation>simulation</test.simulation>
    <seeds>0-49</seeds>
    <tries>100</tries>
    <maven.build.timestamp.format>yyyyMMdd-HHmmss</maven.build.timestamp.format>
  </properties>

  <dependencies>
    <dependency>
      <groupId>hpcbudget</groupId>
      <artifactId>hpcbudget-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.amazonaws</groupId>
      <artifactId>aws-lambda-java-runtime-interface-client</artifactId>
      <version>2.10.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit5</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-localstack</artifactId>
      <version>2.0.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.3.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>no.nav.security</groupId>
      <artifactId>mock-oauth2-server</artifactId>
      <version>2.1.10</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>com.nimbusds</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>ch.qos.logback</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.deque.html.axe-core</groupId>
      <artifactId>selenium</artifactId>
      <version>4.10.1</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <hpcbudget.build>${maven.build.timestamp}</hpcbudget.build>
            <seeds>${seeds}</seeds>
            <jqwik.tries.default>${tries}</jqwik.tries.default>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <!-- These tests mostly wait for Slurm. Each process has its own labs and its own emulator, and this order starts the longest first. -->
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>${test.excluded}</excludedGroups>
              <forkCount>${test.forks}</forkCount>
              <runOrder>reversealphabetical</runOrder>
              <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
            </configuration>
          </execution>
          <!-- This one only computes, on every core, and for long enough to repay the optimizing compiler. -->
          <execution>
            <id>simulation</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>${test.simulation}</groups>
              <argLine>-XX:+UseParallelGC</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- What scripts/test leaves out unless it is asked for everything. -->
    <profile>
      <id>quick</id>
      <properties>
        <test.excluded>simulation,slow</test.excluded>
        <test.simulation>simulation &amp; !slow</test.simulation>
        <seeds>0-9</seeds>
        <tries>20</tries>
      </properties>
    </profile>
  </profiles>
</project>
