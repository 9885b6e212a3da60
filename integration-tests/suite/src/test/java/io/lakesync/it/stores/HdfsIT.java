package io.lakesync.it.stores;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.TableDefinition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

@ResourceLock(Locks.CLOUD_CLUSTER)
@Tag("extended")
class HdfsIT {
  @AutoClose private static ChildProcess cluster;
  private static List<String> nameNodes;

  @BeforeAll
  static void start() {
    Path folder = Checkout.folder("hdfs");
    List<String> command = ChildProcess.java(folder, "512m", Checkout.classPath("hdfs"));
    command.add("io.lakesync.testing.hdfs.HdfsProcess");
    cluster = ChildProcess.start(folder, Map.of(), command);
    nameNodes = List.of(("127.0.0.1:" + cluster.readLine().replace(" ", " 127.0.0.1:")).split(" "));
    run("put", PortableTable.DELTA.get().folder().toUri().toString(), "/delta");
    run("put", PortableTable.HUDI.get().folder().toUri().toString(), "/hudi");
  }

  @Test
  void aNameServiceInTheTablesSettingsFollowsAFailover() {
    PortableTable table = PortableTable.DELTA.get();
    TableDefinition definition = table.sample("config-samples/delta-hdfs", "hdfs://lake/delta");
    nameService("lake").forEach(definition::set);
    try (Mirror mirror = CloudCluster.pinot().create(definition)) {
      mirror.sync();
      run("failover");
      mirror.sync().assertHolds(table.rows());
    }
  }

  @Test
  void aNameServiceInHadoopConfDirTakesEffectOnTheNextRun() {
    PortableTable table = PortableTable.HUDI.get();
    Path site = CloudCluster.HADOOP_CONF_DIR.resolve("hdfs-site.xml");
    try (Mirror mirror = CloudCluster.pinot().create(table.at("hdfs://warehouse/hudi"))) {
      CloudCluster.assertSyncFails(mirror, "does not answer", "warehouse", "HADOOP_CONF_DIR");
      CloudCluster.write(site, "<configuration>");
      CloudCluster.assertSyncFails(mirror, "cannot read core-site.xml or hdfs-site.xml");
      CloudCluster.write(
          site,
          nameService("warehouse").entrySet().stream()
              .map(
                  o ->
                      "<property><name>%s</name><value>%s</value></property>"
                          .formatted(o.getKey(), o.getValue()))
              .collect(Collectors.joining("\n", "<configuration>", "</configuration>")));
      mirror.sync().assertHolds(table.rows());
    }
  }

  @Test
  void oneNameNodesRefusalsArePlainErrors() {
    PortableTable table = PortableTable.DELTA.get();
    run("put", table.folder().toUri().toString(), "/private");
    int active = run("chmod", "700", "/private");
    try (Mirror mirror =
        CloudCluster.pinot().create(table.at("hdfs://" + nameNodes.get(1 - active) + "/private"))) {
      CloudCluster.assertSyncFails(mirror, "on standby", "name service");
      mirror.edit(
          definition -> definition.source("uri", "hdfs://" + nameNodes.get(active) + "/private"));
      CloudCluster.assertSyncFails(mirror, "access was denied", "user=pinot");
      run("chmod", "755", "/private");
      mirror.sync().assertHolds(table.rows());
    }
  }

  private static Map<String, String> nameService(String name) {
    return Map.of(
        "dfs.nameservices",
        name,
        "dfs.ha.namenodes." + name,
        "one,two",
        "dfs.namenode.rpc-address." + name + ".one",
        nameNodes.get(0),
        "dfs.namenode.rpc-address." + name + ".two",
        nameNodes.get(1));
  }

  /** Returns which name node is active afterwards. */
  private static int run(String... command) {
    cluster.writeLine(String.join("\t", command));
    return Integer.parseInt(cluster.readLine());
  }
}
