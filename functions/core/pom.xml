<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>hpcbudget</groupId>
    <artifactId>hpcbudget</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>hpcbudget-core</artifactId>
  <description>The rules and the control cycle: no AWS SDK, no I/O, no clock.</description>
</project>
