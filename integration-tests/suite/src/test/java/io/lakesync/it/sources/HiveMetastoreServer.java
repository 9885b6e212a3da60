package io.lakesync.it.sources;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.LoopbackPorts;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A real Hive Metastore in a process of its own, with an empty database {@code sales}. */
public final class HiveMetastoreServer implements AutoCloseable {
  private final int port = LoopbackPorts.free();
  private final ChildProcess process;
  private final String portForSpark;

  public HiveMetastoreServer() {
    Path folder = Checkout.folder("hive-metastore");
    List<String> command = ChildProcess.java(folder, "512m", Checkout.classPath("hive-metastore"));
    command.addAll(List.of("io.lakesync.testing.hive.HiveMetastoreProcess", "" + port));
    process = ChildProcess.start(folder, Map.of(), command);
    portForSpark = process.readLine();
  }

  public String uri() {
    return "thrift://127.0.0.1:" + port;
  }

  /** The address for Spark's Hive client, which is too old for {@link #uri}. */
  public String uriForSpark() {
    return "thrift://127.0.0.1:" + portForSpark;
  }

  /** Creates or moves a Delta table, in the form in which Spark records one. */
  public void putDelta(String table, String root) {
    put(
        table,
        "EXTERNAL_TABLE",
        "file:" + Checkout.folder("warehouse").resolve(table + "-__PLACEHOLDER__"),
        "spark.sql.sources.provider=delta",
        "serde.path=file:" + root);
  }

  public void putView(String view) {
    put(view, "VIRTUAL_VIEW", "");
  }

  @Override
  public void close() {
    process.close();
  }

  private void put(String... words) {
    process.writeLine(String.join("\t", words));
    process.readLine();
  }
}
