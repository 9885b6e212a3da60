package io.lakesync.it.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.testing.Certificate;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Lazy;
import io.lakesync.testing.LoopbackPorts;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Two clusters whose controllers speak only TLS, and only to users who log in. Each starts on first
 * use. With {@code PINOT_HOME} set, both are wholly that Pinot.
 */
public enum SecuredCluster {
  /** Pinot 0.11, with Kafka's plugin and the {@link S3DeepStore}. */
  OLDEST(SecuredCluster::startOldest),
  /** A current controller, with 0.11's broker, server and minion in a second process. */
  CURRENT(SecuredCluster::startCurrent);

  public static final String ADMIN = "admin";

  /** May read the tables "mine" and "shop.theirs". */
  public static final String READER = "reader";

  /** May only create, as uploads need. */
  public static final String MINION = "minion";

  /** The only folder whose files their tables may name. */
  public static final Path KEY_FOLDER = Checkout.folder("allowed");

  private static final String ACCESS = "controller.admin.access.control.";

  @SuppressWarnings("ImmutableEnumChecker") // It starts once.
  private final Lazy<Running> running;

  private record Running(Sandbox controller, Pinot anonymous) {}

  SecuredCluster(Supplier<Running> start) {
    running = new Lazy<>(start);
  }

  public static String password(String user) {
    return user + "-secret-83c1";
  }

  public static String token(String user) {
    return "Basic "
        + Base64.getEncoder().encodeToString((user + ":" + password(user)).getBytes(UTF_8));
  }

  public Pinot anonymous() {
    return running.get().anonymous();
  }

  public Pinot as(String user) {
    return anonymous().with("Authorization", token(user));
  }

  public Pinot pinot() {
    return as(ADMIN);
  }

  /** Creates a table whose name an earlier test may only just have dropped. */
  public Mirror createAgain(TableDefinition definition) {
    new MirrorInternals(pinot().mirror(definition.name())).awaitGone();
    return pinot().create(definition);
  }

  public Sandbox controller() {
    return running.get().controller();
  }

  /** Runs a command as the administrator, who logs in by the environment. */
  public ChildProcess.Outcome run(String... arguments) {
    return run(
        Map.of(
            "LAKESYNC_USER",
            ADMIN,
            "LAKESYNC_PASSWORD",
            password(ADMIN),
            "LAKESYNC_TRUST_STORE",
            Certificate.shared().trustStore().toString(),
            "LAKESYNC_TRUST_STORE_PASSWORD",
            Certificate.PASSWORD),
        arguments);
  }

  public ChildProcess.Outcome run(Map<String, String> environment, String... arguments) {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addAll(List.of("--controller", anonymous().url()));
    return Cli.start(Checkout.folder("cli"), "512m", environment, command).outcome();
  }

  private static Running startOldest() {
    int port = LoopbackPorts.free();
    Map<String, String> settings = security(port);
    settings.put(
        ACCESS + "factory.class",
        "org.apache.pinot.controller.api.access.BasicAuthAccessControlFactory");
    settings.putAll(S3DeepStore.shared().settings());
    PinotHome home = PinotHome.given().orElseGet(() -> PinotHome.oldest().withPlugins());
    // Pinot keeps one S3 client per process, so the minion's needs another.
    Sandbox first = start(home, settings, "--minions", "0");
    start(home, settings, "--roles", "minion", "--zookeeper", first.zookeeper());
    return new Running(first, client(port));
  }

  private static Running startCurrent() {
    int port = LoopbackPorts.free();
    Map<String, String> settings = security(port);
    settings.put("pinot.broker.query.enable.null.handling", "false");
    Map<String, String> controller = new HashMap<>(settings);
    controller.put(ACCESS + "factory.class", "io.lakesync.testing.current.SealingAccess");
    if (PinotHome.given().isPresent()) {
      Sandbox all = start(PinotHome.given().get().withTestClasses(), controller);
      return new Running(all, client(port));
    }
    controller.put(
        "pinot.controller.metrics.factory.className",
        "org.apache.pinot.plugin.metrics.none.NoMetrics");
    Sandbox first =
        start(
            PinotHome.currentController().withTestClasses(),
            controller,
            "--roles",
            "zookeeper,controller");
    start(
        PinotHome.oldest(),
        settings,
        "--roles",
        "broker,server,minion",
        "--zookeeper",
        first.zookeeper());
    return new Running(first, client(port));
  }

  private static Map<String, String> security(int port) {
    Map<String, String> settings = new HashMap<>();
    for (String protocol : List.of("access.protocols", "vip.protocol")) {
      settings.put("controller." + protocol, "https");
    }
    settings.put("controller.access.protocols.https.host", "127.0.0.1");
    settings.put("controller.access.protocols.https.port", Integer.toString(port));
    settings.put("controller.vip.port", Integer.toString(port));
    settings.put("controller.tls.keystore.path", Certificate.shared().keyStore().toString());
    settings.put("controller.tls.keystore.password", Certificate.PASSWORD);
    for (String role : List.of("controller", "pinot.server", "pinot.minion")) {
      settings.put(role + ".tls.truststore.path", Certificate.shared().trustStore().toString());
      settings.put(role + ".tls.truststore.password", Certificate.PASSWORD);
    }
    settings.put(ACCESS + "principals", String.join(",", ADMIN, READER, MINION));
    for (String user : List.of(ADMIN, READER, MINION)) {
      settings.put(ACCESS + "principals." + user + ".password", password(user));
    }
    settings.put(ACCESS + "principals.reader.tables", "mine,shop.theirs");
    settings.put(ACCESS + "principals.reader.permissions", "READ");
    settings.put(ACCESS + "principals.minion.permissions", "CREATE");
    // Servers hand their segments only to minions, and offer TLS for it.
    String server = "pinot.server.";
    settings.put(server + "adminapi.access.protocols", "http,https");
    settings.put(server + "adminapi.access.protocols.https.host", "127.0.0.1");
    settings.put(
        server + "adminapi.access.protocols.https.port", Integer.toString(LoopbackPorts.free()));
    settings.put(server + "tls.keystore.path", Certificate.shared().keyStore().toString());
    settings.put(server + "tls.keystore.password", Certificate.PASSWORD);
    String access = server + "admin.access.control.";
    settings.put(access + "factory.class", "org.apache.pinot.server.access.BasicAuthAccessFactory");
    settings.put(access + "principals", MINION);
    settings.put(access + "principals.minion.password", password(MINION));
    settings.put("task.auth.token", token(MINION));
    settings.put("pinot.server.segment.fetcher.auth.token", token(ADMIN));
    settings.put("pinot.server.segment.uploader.auth.token", token(ADMIN));
    return settings;
  }

  private static Sandbox start(PinotHome home, Map<String, String> settings, String... more) {
    List<String> arguments = new ArrayList<>(List.of("--port", "0"));
    arguments.addAll(List.of(more));
    settings.forEach((key, value) -> arguments.add("--set=" + key + "=" + value));
    Map<String, String> environment = new HashMap<>(home.environment());
    environment.put("LAKESYNC_ALLOWED_FOLDERS", KEY_FOLDER.toString());
    return Sandbox.start("1g", environment, arguments.toArray(String[]::new));
  }

  private static Pinot client(int port) {
    HttpClient http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(Certificate.shared().trust())
            .build();
    return new Pinot("https://127.0.0.1:" + port, http, Map.of());
  }
}
