<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.nifikinesis</groupId>
    <artifactId>nifi-kinesis</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nifi-kinesis-release</artifactId>
  <packaging>pom</packaging>
  <description>The release bundle: the NAR, the flows, the SQL, the manual, an SBOM and checksums.</description>

  <properties>
    <checkout>${project.basedir}/..</checkout>
    <bundle.name>nifi-kinesis-${project.version}</bundle.name>
    <bundle.folder>${project.build.directory}/${bundle.name}</bundle.folder>
  </properties>

  <dependencies>
    <dependency>
      <!-- What the SBOM describes: all that is shaded into the NAR, and nothing that NiFi supplies. -->
      <groupId>io.nifikinesis</groupId>
      <artifactId>nifi-kinesis-processors</artifactId>
      <exclusions>
        <exclusion>
          <groupId>org.apache.nifi</groupId>
          <artifactId>nifi-api</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.nifi</groupId>
          <artifactId>nifi-record</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.jspecify</groupId>
          <artifactId>jspecify</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.nifikinesis</groupId>
      <artifactId>nifi-kinesis-nar</artifactId>
      <version>${project.version}</version>
      <type>nar</type>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.cyclonedx</groupId>
        <artifactId>cyclonedx-maven-plugin</artifactId>
        <version>2.9.3</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>makeBom</goal>
            </goals>
            <configuration>
              <includeProvidedScope>false</includeProvidedScope>
              <outputFormat>json</outputFormat>
              <outputName>sbom.cdx</outputName>
              <skipAttach>true</skipAttach>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${bundle.folder}"/>
                <delete dir="${project.build.directory}/sums"/>
                <delete file="${bundle.folder}.zip"/>
                <copy todir="${bundle.folder}">
                  <fileset file="${io.nifikinesis:nifi-kinesis-nar:nar}"/>
                  <file file="${project.build.directory}/sbom.cdx.json"/>
                  <fileset dir="${checkout}"
                      includes="*.md,LICENSE,NOTICE,docs/**,sandbox/data/README.md,nifi-kinesis-dlq-flow/flows/**,nifi-kinesis-dlq-flow/sql/**"/>
                </copy>
                <fail message="The NAR must stay under 20 MB.">
                  <condition>
                    <length file="${io.nifikinesis:nifi-kinesis-nar:nar}" when="ge" length="20000000"/>
                  </condition>
                </fail>
                <checksum algorithm="SHA-256" pattern="{0}  {3}" todir="${project.build.directory}/sums">
                  <fileset dir="${bundle.folder}"/>
                </checksum>
                <concat destfile="${bundle.folder}/SHA256SUMS">
                  <fileset dir="${project.build.directory}/sums"/>
                  <filterchain>
                    <replacestring from="target/${bundle.name}/" to=""/>
                  </filterchain>
                </concat>
                <!-- Ant reads this form as a local time, which is what zip entries hold, so the zone changes no byte. -->
                <zip destfile="${bundle.folder}.zip" modificationtime="01/01/2027 12:00 PM">
                  <zipfileset dir="${bundle.folder}" prefix="${bundle.name}"/>
                </zip>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
