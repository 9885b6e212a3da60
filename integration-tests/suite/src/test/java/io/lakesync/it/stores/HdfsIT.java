package io.lakesync.it.stores;

import io.lakesync.it.scheduling.Locks;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Child;
import io.lakesync.testing.Definition;
import io.lakesync.testing.Mirror;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

@ResourceLock(Locks.CLOUD_CLUSTER)
class HdfsIT {
  @AutoClose private static Child cluster;
  private static List<String> nameNodes;

  @BeforeAll
  static void start() {
    Path folder = Checkout.folder("hdfs");
    List<String> command = Child.java(folder, "512m", Checkout.classPath("hdfs"));
    command.add("io.lakesync.testing.hdfs.HdfsProcess");
    cluster = Child.start(folder, Map.of(), command);
    nameNodes = List.of(("127.0.0.1:" + cluster.readLine().replace(" ", " 127.0.0.1:")).split(" "));
    run("put", Table.DELTA.get().folder().toUri().toString(), "/delta");
    run("put", Table.HUDI.get().folder().toUri().toString(), "/hudi");
  }

  @Test
  void aNameServiceInTheTablesSettingsFollowsAFailover() {
    Table table = Table.DELTA.get();
    Definition definition = table.sample("config-samples/delta-hdfs", "hdfs://lake/delta");
    nameService("lake").forEach(definition::set);
    try (Mirror mirror = Cloud.pinot().create(definition)) {
      mirror.sync();
      run("failover");
      mirror.sync().assertHolds(table.rows());
    }
  }

  @Test
  void aNameServiceInHadoopConfDirTakesEffectOnTheNextRun() {
    Table table = Table.HUDI.get();
    Path site = Cloud.HADOOP_CONF_DIR.resolve("hdfs-site.xml");
    try (Mirror mirror = Cloud.pinot().create(table.at("hdfs://warehouse/hudi"))) {
      Cloud.assertSyncFails(mirror, "does not answer", "warehouse", "HADOOP_CONF_DIR");
      Cloud.write(site, "<configuration>");
      Cloud.assertSyncFails(mirror, "cannot read core-site.xml or hdfs-site.xml");
      Cloud.write(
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
    Table table = Table.DELTA.get();
    run("put", table.folder().toUri().toString(), "/private");
    int active = run("chmod", "700", "/private");
    try (Mirror mirror =
        Cloud.pinot().create(table.at("hdfs://" + nameNodes.get(1 - active) + "/private"))) {
      Cloud.assertSyncFails(mirror, "on standby", "name service");
      mirror.edit(
          definition -> definition.source("uri", "hdfs://" + nameNodes.get(active) + "/private"));
      Cloud.assertSyncFails(mirror, "access was denied", "user=pinot");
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
