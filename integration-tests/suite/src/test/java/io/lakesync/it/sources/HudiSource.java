package io.lakesync.it.sources;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Spark;
import io.lakesync.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Hudi table that Spark writes and reads. In statements, {@code $t} stands for its name. */
public final class HudiSource {
  public static final String COPY_ON_WRITE = "type = 'cow'";
  public static final String MERGE_ON_READ = "type = 'mor'";
  public static final String KEYED = "primaryKey = 'id', preCombineField = 'ts'";

  public static final String UPSERT = "hoodie.spark.sql.insert.into.operation = upsert";
  public static final String INSERT = "hoodie.spark.sql.insert.into.operation = insert";
  public static final String BULK_INSERT = "hoodie.spark.sql.insert.into.operation = bulk_insert";

  public static final String SCHEMA_ON_READ =
"""
hoodie.schema.on.read.enable = true
hoodie.datasource.write.schema.allow.auto.evolution.column.drop = true
""";

  /** Hudi's other indexes fail on ORC under Spark 3.5. */
  public static final String ORC_FILES =
      """
      hoodie.table.base.file.format = ORC
      hoodie.base.file.format = ORC
      hoodie.index.type = BUCKET
      hoodie.bucket.index.num.buckets = 1
      """;

  public static final String METADATA_TABLE = "hoodie.metadata.enable = true";

  /** Keeps only the last few commits. The metadata table lets go of them once it is compacted. */
  public static final List<String> CLEAN_AND_ARCHIVE =
      List.of(
          "hoodie.clean.automatic = true",
          "hoodie.cleaner.commits.retained = 1",
          "hoodie.archive.automatic = true",
          "hoodie.commits.archival.batch = 1",
          "hoodie.keep.min.commits = 2",
          "hoodie.keep.max.commits = 3",
          "hoodie.compact.inline.max.delta.commits = 1",
          "hoodie.metadata.compact.max.delta.commits = 1");

  /** Leaves a pending write alone, as one of several writers does. */
  public static final String CONCURRENT = "hoodie.cleaner.policy.failed.writes = NEVER";

  private static final AtomicInteger TABLES = new AtomicInteger();
  private static final Pattern COMPLETED =
      Pattern.compile("(\\d+)(_\\d+)?\\.(delta|replace)?commit");

  public final Spark spark;
  public final String uri;
  public final String name = "hudi_source_" + TABLES.incrementAndGet();
  private final Map<String, String> settings = new TreeMap<>();
  private boolean byLibraryToo;

  public HudiSource(Spark spark, String uri) {
    this.spark = spark;
    this.uri = uri;
    set(
        "hoodie.embed.timeline.server = false",
        "hoodie.metadata.enable = false",
        "hoodie.metadata.index.column.stats.enable = false",
        "hoodie.metadata.index.partition.stats.enable = false",
        "hoodie.write.markers.type = DIRECT",
        // A suspended write has no markers left to roll it back by.
        "hoodie.rollback.using.markers = false",
        "hoodie.clean.automatic = false",
        "hoodie.archive.automatic = false",
        "hoodie.compact.inline = false",
        "hoodie.combine.before.insert = false",
        "hoodie.datasource.compaction.async.enable = false",
        "hoodie.datasource.meta.sync.enable = false",
        "hoodie.bulkinsert.shuffle.parallelism = 1",
        "hoodie.insert.shuffle.parallelism = 1",
        "hoodie.upsert.shuffle.parallelism = 1",
        "hoodie.delete.shuffle.parallelism = 1",
        "hoodie.memory.dfs.buffer.max.size = 65536",
        "hoodie.index.bloom.num_entries = 100",
        UPSERT);
  }

  public static HudiSource local(Spark spark) {
    return new HudiSource(spark, "file:" + Checkout.folder("hudi"));
  }

  /** Keeps settings, each as {@code key = value}, for every later statement. */
  public HudiSource set(String... assignments) {
    for (String assignment : Stream.of(assignments).flatMap(String::lines).toList()) {
      String[] parts = assignment.split(" = ", 2);
      settings.put(parts[0], parts[1]);
    }
    return this;
  }

  /** Makes the table, partitioned by some of its last columns or, given "", by none. */
  public HudiSource create(String columns, String partitions, String... properties) {
    return sql(
        "CREATE TABLE $t (%s) USING hudi %s TBLPROPERTIES (%s) LOCATION '%s'"
            .formatted(
                columns,
                partitions.isEmpty() ? "" : "PARTITIONED BY (" + partitions + ")",
                String.join(", ", properties),
                uri));
  }

  /** Keeps settings, one to a line, and returns them as properties for {@link #create}. */
  public String declare(String assignments) {
    set(assignments);
    return assignments
        .lines()
        .map(line -> "'" + line.replace(" = ", "' = '") + "'")
        .collect(Collectors.joining(", "));
  }

  public HudiSource sql(String... statements) {
    Stream.of(statements).forEach(statement -> spark.sql(settings, statement.replace("$t", name)));
    return this;
  }

  /** Runs a statement under further settings. */
  public HudiSource with(List<String> assignments, String statement) {
    Map<String, String> before = Map.copyOf(settings);
    set(assignments.toArray(String[]::new)).sql(statement);
    settings.clear();
    settings.putAll(before);
    return this;
  }

  public Rows query(String sql) {
    sql("REFRESH TABLE $t");
    return spark.query(settings, sql.replace("$t", name));
  }

  public Rows rows() {
    if (!settings.containsKey("hoodie.populate.meta.fields")) {
      return query("SELECT * FROM $t");
    }
    // Spark's catalog lists the meta fields even for a table that has none.
    sql("CREATE OR REPLACE TEMP VIEW $t_by_path USING hudi OPTIONS (path '" + uri + "')");
    return query("SELECT * FROM $t_by_path");
  }

  public LakeTable open(Map<String, String> options) {
    return LakeRows.format("hudi").open(new Location(uri, options));
  }

  /** Has the comparisons with Spark hold Hudi's own reader to the same rows. */
  public HudiSource byLibraryToo() {
    byLibraryToo = true;
    return this;
  }

  /** Fails unless LakeSync reads, in every column, what Spark does. Returns those rows. */
  public Rows assertReadAsSparkDoes(Map<String, String> options) {
    Rows expected = rows();
    try (LakeTable table = open(options)) {
      Snapshot snapshot = table.latest();
      List<Slice> slices = LakeRows.slices(table, snapshot);
      LakeRows.read(table, snapshot, slices, snapshot.columns()).assertEqualTo(expected);
      ChangedSlices.assertThirdsHold(table, snapshot, slices, expected);
      if (slices.stream().anyMatch(Slice::hasHalves)) {
        assertHalvesHold(table, snapshot, ChangedSlices.halved(slices), expected);
      }
      if (byLibraryToo) {
        LakeRows.byLibrary(table, snapshot, slices).assertEqualTo(expected);
      }
    }
    return expected;
  }

  private static void assertHalvesHold(
      LakeTable table, Snapshot snapshot, List<Slice> halves, Rows expected) {
    LakeRows.read(table, snapshot, halves, snapshot.columns()).assertEqualTo(expected);
    for (Slice half : halves.stream().filter(Slice::hasDeletes).toList()) {
      String withoutLogs = half.locator().replaceFirst("\"logs\":\\[[^]]*]", "\"logs\":[]");
      Slice base =
          new Slice(half.fileId(), half.partition(), half.bytes(), half.splittable(), withoutLogs);
      ChangedSlices.assertIsFileLessDeletedRows(table, snapshot, half, base, Part.WHOLE);
    }
  }

  public Rows assertReadAsSparkDoes() {
    return assertReadAsSparkDoes(Map.of());
  }

  /** The names of the table's files at any depth, {@code .hoodie} included. */
  public List<String> files() {
    return uri.startsWith("file:")
        ? Checkout.files(folder()).stream().map(f -> folder().relativize(f).toString()).toList()
        : S3Server.shared().list(uri + "/").stream()
            .map(file -> file.substring(uri.length() + 1))
            .toList();
  }

  public Path folder() {
    return Path.of(uri.substring("file:".length()));
  }

  /** The files that mark the completed writes in the active timeline, oldest first. */
  public List<String> commits() {
    return files().stream()
        .filter(file -> file.matches("\\.hoodie/(timeline/)?" + COMPLETED.pattern()))
        .sorted()
        .toList();
  }

  public String lastInstant() {
    Matcher name = COMPLETED.matcher(commits().get(commits().size() - 1));
    assertThat(name.find()).isTrue();
    return name.group(1);
  }

  /**
   * Turns the last write back into one that has written its data and has yet to complete.
   *
   * @return what completes it, now
   */
  public Runnable suspendLastWrite() {
    Path commit = folder().resolve(commits().get(commits().size() - 1));
    byte[] content = Unchecked.get(() -> Files.readAllBytes(commit));
    Unchecked.run(() -> Files.delete(commit));
    return () -> {
      String now =
          DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS", Locale.ROOT)
              .format(LocalDateTime.now(ZoneOffset.UTC));
      String name = commit.getFileName().toString().replaceFirst("_\\d+", "_" + now);
      Unchecked.run(() -> Files.write(commit.resolveSibling(name), content));
    };
  }
}
