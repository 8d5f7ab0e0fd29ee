<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nifikinesis</groupId>
    <artifactId>nifi-kinesis</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>nifi-kinesis-soak</artifactId>
  <description>Runs a two-node NiFi through faults, and checks every message.</description>

  <dependencies>
    <dependency>
      <groupId>io.nifikinesis</groupId>
      <artifactId>nifi-kinesis-real-nifi</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.nifikinesis</groupId>
      <artifactId>nifi-kinesis-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>io.nifikinesis</groupId>
      <artifactId>nifi-kinesis-demo</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- The checker opens aggregates with AWS's code, not the product's. -->
      <groupId>software.amazon.kinesis</groupId>
      <artifactId>amazon-kinesis-client</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- For ./run -->
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
