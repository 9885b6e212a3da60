<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out target/lakesync. Maven runs this, and supplies the properties and class paths. -->
<project name="distribution" default="folder">
  <property name="home" location="${project.build.directory}/lakesync"/>
  <property name="plugin" location="${home}/plugin/pinot-lakesync.jar"/>
  <property name="overloaded" location="${project.build.directory}/overloaded"/>
  <property name="overloaded.names" value="Pinot\w+TableDataManagerProvider\.class$"/>

  <!-- Makes a folder hold exactly one module's jar and its libraries. -->
  <macrodef name="classpath-folder">
    <attribute name="module"/>
    <attribute name="to"/>
    <sequential>
      <loadfile property="@{module}.jars" srcFile="../@{module}/target/runtime.classpath" encoding="UTF-8"/>
      <!-- Our jars are removed, not overwritten, so a process that has them open keeps running. -->
      <delete quiet="true">
        <fileset dir="@{to}" includes="lakesync-*.jar" erroronmissingdir="false"/>
      </delete>
      <sync todir="@{to}">
        <mappedresources>
          <path path="${@{module}.jars}:../@{module}/target/lakesync-@{module}-${project.version}.jar"/>
          <flattenmapper/>
        </mappedresources>
      </sync>
    </sequential>
  </macrodef>

  <target name="plugin">
    <delete file="${plugin}"/>
    <mkdir dir="${home}/plugin"/>
    <restrict id="plugin.files">
      <archives>
        <zips>
          <restrict>
            <path refid="maven.runtime.classpath"/>
            <name regex="lakesync-(plugin(?!-java11)|core|pinot|lake-api)-[^/\\]*\.jar$"/>
          </restrict>
        </zips>
      </archives>
      <type type="file"/>
    </restrict>
    <delete dir="${overloaded}"/>
    <copy todir="${overloaded}">
      <restrict>
        <resources refid="plugin.files"/>
        <name regex="${overloaded.names}"/>
      </restrict>
    </copy>
    <java sourcefile="RelocatedOverloads.java" classpathref="maven.plugin.classpath" fork="true" failonerror="true">
      <jvmarg value="-XX:TieredStopAtLevel=1"/>
      <arg file="${overloaded}"/>
    </java>
    <!-- A zip holds local times, and Ant takes only this spelling of a time as local. -->
    <jar destfile="${plugin}" filesonly="true" compress="false" duplicate="fail" modificationtime="12/31/2026 12:00 PM">
      <manifest>
        <attribute name="Implementation-Title" value="Pinot LakeSync"/>
        <attribute name="Implementation-Version" value="${project.version}"/>
        <attribute name="Multi-Release" value="true"/>
      </manifest>
      <!-- Pinot's scans start at these directory entries. There must be none under
           META-INF/versions: some JDKs would send a scan there instead, and others would not. -->
      <mappedresources><string value=""/><mergemapper to="org/apache/pinot/"/></mappedresources>
      <mappedresources><string value=""/><mergemapper to="org/apache/pinot/controller/api/resources/"/></mappedresources>
      <mappedresources><string value=""/><mergemapper to="org/apache/pinot/minion/api/resources/"/></mappedresources>
      <restrict>
        <archives>
          <zips>
            <restrict>
              <path refid="maven.runtime.classpath"/>
              <name regex="lakesync-plugin-java11-[^/\\]*\.jar$"/>
            </restrict>
          </zips>
        </archives>
        <name regex="\.class$"/>
      </restrict>
      <!-- Java 11 does not look here. If it met one of these classes, Pinot would not start. -->
      <mappedresources>
        <restrict>
          <resources refid="plugin.files"/>
          <name regex="\.class$"/>
          <not>
            <name regex="${overloaded.names}"/>
          </not>
        </restrict>
        <globmapper from="*" to="META-INF/versions/17/*"/>
      </mappedresources>
      <mappedresources>
        <sort>
          <fileset dir="${overloaded}"/>
        </sort>
        <globmapper from="*" to="META-INF/versions/17/*"/>
      </mappedresources>
      <restrict>
        <resources refid="plugin.files"/>
        <not>
          <name regex="\.class$|^META-INF/(MANIFEST\.MF|maven/)"/>
        </not>
      </restrict>
      <mappedresources>
        <restrict>
          <path refid="maven.runtime.classpath"/>
          <name name="*.jar"/>
          <not>
            <name regex="(lakesync-(plugin|core|pinot|lake-api)|slf4j-api)-[^/\\]*\.jar$"/>
          </not>
        </restrict>
        <chainedmapper>
          <flattenmapper/>
          <globmapper from="*" to="META-INF/lakesync/lib/*"/>
        </chainedmapper>
      </mappedresources>
    </jar>
  </target>

  <target name="folder" depends="plugin">
    <classpath-folder module="cli" to="${home}/lib"/>
    <classpath-folder module="sandbox" to="${home}/sandbox"/>
    <delete file="${home}/bin/lakesync"/>
    <copy file="../bin/lakesync" todir="${home}/bin"/>
    <chmod file="${home}/bin/lakesync" perm="755"/>
  </target>
</project>
