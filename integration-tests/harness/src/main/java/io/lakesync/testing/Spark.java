package io.lakesync.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Spark in a JVM of its own, with the jars of one flavour. Each starts on first use and is then
 * shared by every test class. Their statements interleave, so each brings its own settings. Its
 * time zone is UTC, and in Spark 3 {@code s3a://} leads to the {@link S3Server}.
 */
public final class Spark {
  public static final Spark DELTA = new Spark("delta", "spark", "delta");
  public static final Spark HUDI_0_15 = new Spark("hudi_0_15", "spark", "hudi");
  public static final Spark HUDI_1_2 = new Spark("hudi_1_2", "spark", "hudi");
  public static final Spark ICEBERG = new Spark("iceberg", "spark", "iceberg");

  /** Spark 4, with both Delta and Iceberg. The others are Spark 3. */
  public static final Spark VERSION_4 = new Spark("version_4", "spark4", "delta", "spark4");

  private static final Path SETTINGS = Checkout.ROOT.resolve("integration-tests/spark/settings");
  private static final List<String> OPENED =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.security.action",
          "sun.util.calendar");

  private static final Set<Thread> WAITING = ConcurrentHashMap.newKeySet();

  private final String flavour;

  /** The module under {@code integration-tests} that has this Spark's libraries. */
  private final String module;

  /** The files in {@link #SETTINGS} that apply after the common one, in order. */
  private final List<String> settingsFiles;

  /** Fair, so that a test with many statements does not starve the others. */
  private final Lock turn = new ReentrantLock(true);

  private @Nullable ChildProcess process;

  private Spark(String flavour, String module, String... settingsFiles) {
    this.flavour = flavour;
    this.module = module;
    this.settingsFiles = List.of(settingsFiles);
  }

  /** Runs statements in turn, and fails with Spark's error at the first that it refuses. */
  public void sql(String... statements) {
    for (String statement : statements) {
      sql(Map.of(), statement);
    }
  }

  /** Runs a statement under settings that apply to it alone. */
  public void sql(Map<String, String> settings, String statement) {
    ask(settings, statement, false);
  }

  /** A query's rows. */
  public Rows query(String sql) {
    return query(Map.of(), sql);
  }

  /** A query's rows, under settings that apply to it alone. */
  public Rows query(Map<String, String> settings, String sql) {
    JsonNode answer = ask(settings, sql, true);
    List<SparkColumn> columns = SparkColumn.of(Json.parse(answer.get("schema").asText()));
    return new Rows(
        columns,
        answer
            .get("rows")
            .valueStream()
            .map(row -> SparkColumn.row(columns, Json.parseExactly(row.asText())))
            .toList());
  }

  /** Frees the memory and the catalog. The next use starts Spark again. */
  public void stop() {
    turn.lock();
    try {
      if (process != null) {
        process.close();
        process = null;
      }
    } finally {
      turn.unlock();
    }
  }

  /** Whether the thread is waiting for some Spark's answer. */
  static boolean isAwaitedBy(Thread thread) {
    return WAITING.contains(thread);
  }

  private JsonNode ask(Map<String, String> settings, String sql, boolean rows) {
    JsonNode answer;
    WAITING.add(Thread.currentThread());
    turn.lock();
    try {
      if (process == null) {
        process = start();
      }
      process.writeLine(Json.of(Map.of("sql", sql, "rows", rows, "settings", settings)).toString());
      answer = Json.parse(process.readLine());
    } finally {
      turn.unlock();
      WAITING.remove(Thread.currentThread());
    }
    if (answer.has("error")) {
      throw new IllegalStateException(sql + "\n" + answer.get("error").asText());
    }
    return answer;
  }

  private ChildProcess start() {
    Path folder = Checkout.folder("spark-" + flavour);
    Path jars = Checkout.target(module).resolve("flavours").resolve(flavour);
    String classPath =
        String.join(
            File.pathSeparator,
            SETTINGS.resolve("hadoop").toString(),
            Checkout.target("spark").resolve("classes").toString(),
            Checkout.classPath(module),
            jars + "/*");
    List<String> command = ChildProcess.java(folder, "1500m", classPath);
    OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    // Spark loads tens of thousands of classes, and verifying them slows its start.
    command.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"));
    // It compiles more code than fits the default cache, and makes garbage fast.
    command.addAll(List.of("-XX:ReservedCodeCacheSize=240m", "-Xms768m", "-Xmn400m"));
    settings().forEach((key, value) -> command.add("-D" + key + "=" + value));
    command.add("io.lakesync.testing.spark.SparkProcess");
    return ChildProcess.start(
        folder,
        Map.of("SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "localhost"),
        command);
  }

  private Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>();
    settings.putAll(read("common"));
    settingsFiles.forEach(name -> settings.putAll(read(name)));
    settings.put("spark.hadoop.fs.s3a.endpoint", S3Server.shared().directEndpoint());
    settings.put("spark.hadoop.fs.s3a.access.key", S3Server.WRITER.accessKey());
    settings.put("spark.hadoop.fs.s3a.secret.key", S3Server.WRITER.secretKey());
    return settings;
  }

  private static Map<String, String> read(String name) {
    Path file = SETTINGS.resolve(name + ".properties");
    Properties properties = new Properties();
    Unchecked.run(() -> properties.load(new StringReader(Files.readString(file))));
    return properties.stringPropertyNames().stream()
        .collect(Collectors.toMap(key -> key, properties::getProperty));
  }

  @Override
  public String toString() {
    return flavour;
  }
}
