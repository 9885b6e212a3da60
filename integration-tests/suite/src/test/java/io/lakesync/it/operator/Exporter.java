package io.lakesync.it.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.tools.attach.VirtualMachine;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.LoopbackPorts;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import io.prometheus.jmx.JavaAgent;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Prometheus's JMX exporter inside a sandbox, on loopback, with the sample's rules. */
record Exporter(Pinot client) {
  static final Path SAMPLES = Checkout.ROOT.resolve("config-samples/monitoring");

  private static final Pattern SAMPLE =
      Pattern.compile("(?m)^(lakesync_\\w+)\\{table=\"([^\"]*)\",?} (\\S+)$");

  static Exporter attachTo(Sandbox sandbox) throws Exception {
    String address = "127.0.0.1:" + LoopbackPorts.free();
    Path jar = Path.of(JavaAgent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    VirtualMachine jvm = VirtualMachine.attach(Long.toString(sandbox.handle().pid()));
    try {
      jvm.loadAgent(jar.toString(), address + ":" + SAMPLES.resolve("jmx-exporter.yaml"));
    } finally {
      jvm.detach();
    }
    return new Exporter(new Pinot("http://" + address));
  }

  /** Each table's metrics, by name. */
  Map<String, Map<String, Double>> scrape() {
    Map<String, Map<String, Double>> tables = new TreeMap<>();
    SAMPLE
        .matcher(new String(client.download("/metrics"), UTF_8))
        .results()
        .forEach(
            sample ->
                tables
                    .computeIfAbsent(sample.group(2), table -> new HashMap<>())
                    .put(sample.group(1), Double.valueOf(sample.group(3))));
    return tables;
  }

  Map<String, Double> scrape(String table) {
    return scrape().getOrDefault(table, Map.of());
  }
}
