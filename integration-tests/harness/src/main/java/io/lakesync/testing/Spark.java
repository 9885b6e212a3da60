package io.lakesync.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Spark in a JVM of its own, with one format's jars. Each starts on first use and is then shared by
 * every test class, so a test that changes a setting with {@code SET} resets it. Its time zone is
 * UTC, and {@code s3a://} leads to the {@link S3Server}.
 */
public final class Spark {
  public static final Spark DELTA = new Spark("delta");
  public static final Spark HUDI_0_15 = new Spark("hudi_0_15");
  public static final Spark HUDI_1_2 = new Spark("hudi_1_2");
  public static final Spark ICEBERG = new Spark("iceberg");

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

  private final String flavour;
  private @Nullable Child process;

  private Spark(String flavour) {
    this.flavour = flavour;
  }

  /** Runs statements in turn, and fails with Spark's error at the first that it refuses. */
  public synchronized void sql(String... statements) {
    for (String statement : statements) {
      ask(statement, false);
    }
  }

  /** A query's rows. */
  public Rows query(String sql) {
    JsonNode answer = ask(sql, true);
    List<Column> columns = Column.of(Json.parse(answer.get("schema").asText()));
    return new Rows(
        columns,
        answer
            .get("rows")
            .valueStream()
            .map(row -> Column.row(columns, Json.parseExactly(row.asText())))
            .toList());
  }

  /** Frees the memory and the catalog. The next use starts Spark again. */
  public synchronized void stop() {
    if (process != null) {
      process.close();
      process = null;
    }
  }

  private synchronized JsonNode ask(String sql, boolean rows) {
    if (process == null) {
      process = start();
    }
    process.writeLine(Json.object().put("sql", sql).put("rows", rows).toString());
    JsonNode answer = Json.parse(process.readLine());
    if (answer.has("error")) {
      throw new IllegalStateException(sql + "\n" + answer.get("error").asText());
    }
    return answer;
  }

  private Child start() {
    Path folder = Checkout.folder("spark-" + flavour);
    Path jars = Checkout.target("spark").resolve("flavours").resolve(flavour);
    List<String> command =
        Child.java(folder, "1500m", Checkout.classPath("spark") + File.pathSeparator + jars + "/*");
    OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    // Spark loads tens of thousands of classes, and verifying them slows its start.
    command.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"));
    settings().forEach((key, value) -> command.add("-D" + key + "=" + value));
    command.add("io.lakesync.testing.spark.SparkProcess");
    return Child.start(
        folder,
        Map.of("SPARK_LOCAL_IP", "127.0.0.1", "SPARK_LOCAL_HOSTNAME", "localhost"),
        command);
  }

  private Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>();
    settings.putAll(read("common"));
    settings.putAll(read(flavour.replaceFirst("_.*", "")));
    settings.put("spark.hadoop.fs.s3a.endpoint", S3Server.shared().directEndpoint());
    settings.put("spark.hadoop.fs.s3a.access.key", S3Server.WRITER.accessKey());
    settings.put("spark.hadoop.fs.s3a.secret.key", S3Server.WRITER.secretKey());
    return settings;
  }

  private static Map<String, String> read(String name) {
    Path file =
        Checkout.ROOT.resolve("integration-tests/spark/settings").resolve(name + ".properties");
    Properties properties = new Properties();
    Io.run(() -> properties.load(new StringReader(Files.readString(file))));
    return properties.stringPropertyNames().stream()
        .collect(Collectors.toMap(key -> key, properties::getProperty));
  }

  @Override
  public String toString() {
    return flavour;
  }
}
