package io.lakesync.it.stores;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Lazy;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Unchecked;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A Pinot cluster that is set up as a machine in a cloud is: with an identity and a Hadoop folder
 * in its environment. It resolves only the names in a hosts file, so it can reach no real service.
 */
final class CloudCluster {
  static final Path HADOOP_CONF_DIR = Checkout.folder("hadoop-conf");
  static final Sts STS = new Sts();

  private static final Lazy<Sandbox> SANDBOX = new Lazy<>(CloudCluster::start);

  private CloudCluster() {}

  static Pinot pinot() {
    return SANDBOX.get().pinot();
  }

  /** A file that holds a key, as a secret store mounts it. */
  static Path keyFile(String key) {
    return write(Checkout.folder("key").resolve("key"), key + "\n");
  }

  static Path write(Path file, String text) {
    return Unchecked.get(() -> Files.writeString(file, text));
  }

  static void assertSyncFails(Mirror mirror, String... words) {
    assertThat(mirror.syncError()).contains(words).hasLineCount(1).doesNotContain("Exception");
  }

  /** Searches the log, ZooKeeper's whole history, the deep store and every role's files. */
  static void assertNoTraceOf(String secret) {
    List<String> grep = List.of("grep", "-rlFs", "-e", secret, SANDBOX.get().folder().toString());
    assertThat(ChildProcess.start(Checkout.folder("grep"), Map.of(), grep).outcome().out())
        .isEmpty();
  }

  private static Sandbox start() {
    String machine = Unchecked.get(InetAddress::getLocalHost).getHostName();
    Path hosts =
        write(
            Checkout.folder("hosts").resolve("hosts"),
            "127.0.0.1 localhost %s %s\n".formatted(machine, Azurite.HOST));
    Map<String, String> environment = new HashMap<>(STS.machineEnvironment());
    environment.put("HADOOP_CONF_DIR", HADOOP_CONF_DIR.toString());
    environment.put("HADOOP_USER_NAME", "pinot");
    environment.put("NO_GCE_CHECK", "true");
    environment.put(
        "GOOGLE_APPLICATION_CREDENTIALS", keyFile(Gcs.FRONT.newKey("machine")).toString());
    environment.put(
        "JDK_JAVA_OPTIONS",
        "\"-Djdk.net.hosts.file=%s\" \"-Djavax.net.ssl.trustStore=%s\" -Djavax.net.ssl.trustStorePassword=%s"
            .formatted(hosts, Azurite.CERTIFICATE.get(), Azurite.PASSWORD));
    return Sandbox.start("1g", environment, "--port", "0");
  }
}
