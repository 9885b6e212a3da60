package io.lakesync.it.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.it.sources.HudiSource;
import io.lakesync.it.sources.IcebergSource;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Spark;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Has a release load some small tables, and saves the result as a fixture for {@link UpgradeIT}.
 */
public final class UpgradeFixtureRecorder {
  static final Path FIXTURES =
      Checkout.ROOT.resolve("integration-tests/suite/src/test/resources/upgrade");

  private final S3Front s3 = S3Server.shared().front();
  private final Pinot pinot;
  private final Path deepStore;
  private final Path fixture;
  private final String bucket;

  private UpgradeFixtureRecorder(Pinot pinot, Path deepStore, Path fixture, String bucket) {
    this.pinot = pinot;
    this.deepStore = deepStore;
    this.fixture = fixture;
    this.bucket = bucket;
  }

  /** Takes the release's name, and the folder of its distribution. */
  public static void main(String[] arguments) throws IOException {
    Path zip = Files.createDirectories(FIXTURES).resolve(arguments[0] + ".zip");
    Path folder = Checkout.folder("release");
    Files.deleteIfExists(zip);
    try (ChildProcess sandbox = startSandbox(Path.of(arguments[1]), folder);
        FileSystem files = FileSystems.newFileSystem(zip, Map.of("create", true))) {
      Pinot pinot = new Pinot(sandbox.readLine().replaceFirst(".*(http://[\\d.:]+\\d).*", "$1"));
      pinot.post("/cluster/configs", Json.of(Map.of("lakesync.graceSeconds", "3600")));
      UpgradeFixtureRecorder recorder =
          new UpgradeFixtureRecorder(
              pinot,
              folder.resolve("deep.store"),
              files.getPath("/"),
              S3Server.shared().createBucket(bucket(arguments[0])));
      recorder.delta();
      recorder.openSwap();
      recorder.emptyPartitionValue();
      recorder.unpaddedChar();
      Spark.DELTA.stop();
      recorder.hudi("hudi", "id, amount");
      recorder.hudi("hudi_partition_column", "id, amount, region");
      Spark.HUDI_1_2.stop();
      recorder.iceberg();
    } catch (RuntimeException | AssertionError failure) {
      // The harness's processes would keep the JVM alive.
      failure.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }

  /** The name of the bucket that holds a fixture's sources. */
  static String bucket(String release) {
    return "upgrade-" + release;
  }

  private static ChildProcess startSandbox(Path distribution, Path folder) {
    String launcher = distribution.toAbsolutePath().resolve("bin/lakesync").toString();
    return ChildProcess.start(
        folder,
        Map.of(
            "JAVA_HOME", System.getProperty("java.home"),
            "AWS_ACCESS_KEY_ID", S3Server.MACHINE.accessKey(),
            "AWS_SECRET_ACCESS_KEY", S3Server.MACHINE.secretKey()),
        List.of(launcher, "sandbox", "--port=0", "--dir=" + folder));
  }

  private void delta() {
    DeltaSource source =
        DeltaSource.local()
            .create(
                "PARTITIONED BY (region) TBLPROPERTIES (delta.enableDeletionVectors = true)",
                DeltaSource.ORDERS);
    Mirror mirror = load("delta", source.definition(source.rows()));
    source.sql("DELETE FROM $T WHERE id = 1");
    record(mirror, source.uri(), source::rows, () -> source.sql("DELETE FROM $T WHERE id = 6"));
  }

  private void hudi(String name, String columns) {
    HudiSource source =
        new HudiSource(Spark.HUDI_1_2, bucket + "/" + name)
            .create(
                "id bigint, amount bigint, ts bigint, region string",
                "region",
                HudiSource.MERGE_ON_READ,
                HudiSource.KEYED)
            .sql("INSERT INTO $t SELECT id, amount, 1, region FROM (" + DeltaSource.ORDERS + ")");
    Supplier<Rows> rows = () -> source.query("SELECT " + columns + " FROM $t");
    Mirror mirror = load(name, TableDefinition.of("hudi", source.uri, rows.get().columns()).s3(s3));
    source.sql("INSERT INTO $t VALUES (1, 111, 2, 'north')");
    record(mirror, source.uri, rows, () -> source.sql("INSERT INTO $t VALUES (6, 7, 2, 'south')"));
  }

  private void iceberg() {
    IcebergSource source =
        IcebergSource.at(bucket + "/iceberg")
            .create(
                "PARTITIONED BY (region) TBLPROPERTIES (" + IcebergSource.MERGE_ON_READ + ")",
                DeltaSource.ORDERS);
    Mirror mirror = load("iceberg", source.definition(source.rows()).s3(s3));
    source.sql("DELETE FROM $T WHERE id = 1");
    record(mirror, source.uri(), source::rows, () -> source.sql("DELETE FROM $T WHERE id = 6"));
  }

  /** The later commit adds two files. One task uploads its segment, and the other fails. */
  private void openSwap() {
    DeltaSource source =
        new DeltaSource(bucket + "/open_swap")
            .create("PARTITIONED BY (region)", DeltaSource.ORDERS);
    Mirror mirror =
        load("open_swap", source.definition(source.rows()).s3(s3).set("tableMaxNumTasks", "2"));
    MirrorRecording recording = new MirrorRecording(mirror, source.uri(), fixture);
    recording.saveSource(source.rows());
    source.sql("INSERT INTO $T VALUES (8, 80, 'east'), (9, 90, 'west')");
    recording.saveLaterCommit(source.rows());
    S3Server.shared().list(source.uri() + "/region=west/").forEach(S3Server.shared()::delete);
    mirror.trigger();
    Eventually.holds(
        "one task fails and one uploads",
        () ->
            mirror.status().hasNonNull("failure")
                && mirror.status().at("/swap/uploaded").asInt() > 0);
    new MirrorInternals(mirror).awaitJobs();
    recording.savePinot(deepStore, s3);
  }

  private void emptyPartitionValue() {
    editedDelta(
        "empty_partition_value",
        "PARTITIONED BY (region)",
        "\"region\":\"north\"",
        "\"region\":\"\"");
  }

  private void unpaddedChar() {
    String string = "\\\"string\\\",\\\"nullable\\\":true,\\\"metadata\\\":{";
    editedDelta(
        "unpadded_char", "", string, string + "\\\"__CHAR_VARCHAR_TYPE_STRING\\\":\\\"char(8)\\\"");
  }

  /** A table as another writer would leave it: Spark's, with one change to the text of its log. */
  private void editedDelta(String name, String clauses, String text, String replacement) {
    Path written = Path.of(DeltaSource.local().create(clauses, DeltaSource.ORDERS).uri());
    DeltaSource source = DeltaSource.local();
    for (Path file : Checkout.files(written)) {
      Path copy = Path.of(source.uri()).resolve(written.relativize(file));
      Unchecked.run(() -> Files.createDirectories(copy.getParent()));
      if (file.toString().endsWith(".parquet")) {
        Unchecked.run(() -> Files.copy(file, copy));
      } else if (file.toString().endsWith(".json")) {
        String log = Unchecked.get(() -> Files.readString(file));
        assertThat(log).contains(text);
        Unchecked.run(() -> Files.writeString(copy, log.replace(text, replacement)));
      }
    }
    record(
        load(name, source.definition(source.rows())),
        source.uri(),
        source::rows,
        () -> source.sql("INSERT INTO $T VALUES (8, 80, 'east')"));
  }

  /** With null handling, as {@code init} sets it, and a segment for each data file. */
  private Mirror load(String name, TableDefinition definition) {
    definition.configure("/tableIndexConfig", "{\"nullHandlingEnabled\": true}");
    return pinot
        .create(definition.named("stored_" + name).set("lakesync.segment.targetSize", "1KB"))
        .sync();
  }

  private void record(Mirror mirror, String uri, Supplier<Rows> rows, Runnable laterCommit) {
    // The second run finds nothing new, and notes that.
    mirror.sync().sync().assertVerifies();
    new MirrorInternals(mirror).awaitJobs();
    // A plan is compressed, so a local path in it could not be replaced.
    Eventually.holds("the plans are removed", () -> new MirrorInternals(mirror).plans().isEmpty());
    MirrorRecording recording = new MirrorRecording(mirror, uri, fixture);
    recording.saveSource(rows.get());
    recording.savePinot(deepStore, s3);
    laterCommit.run();
    recording.saveLaterCommit(rows.get());
  }
}
