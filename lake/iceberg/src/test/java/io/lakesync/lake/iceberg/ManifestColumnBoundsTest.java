package io.lakesync.lake.iceberg;

import static io.lakesync.lake.iceberg.IcebergTestTable.row;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ManifestColumnBoundsTest {
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "region", Types.StringType.get()),
          optional(2, "at", Types.TimestampType.withoutZone()),
          optional(3, "id", Types.IntegerType.get()),
          optional(4, "note", Types.StringType.get()),
          optional(5, "rate", Types.DoubleType.get()),
          optional(6, "odd", Types.FloatType.get()),
          optional(7, "none", Types.LongType.get()));
  private static final LocalDateTime AT = LocalDateTime.parse("2024-02-10T10:00:00");

  @TempDir Path folder;

  @Test
  void statisticsGiveBoundsThatAreNeverTighterThanTheTruth() throws IOException {
    IcebergTestTable written = write(FileFormat.PARQUET);
    written
        .table
        .updateSchema()
        .updateColumn("id", Types.LongType.get())
        .addColumn("late", Types.LongType.get())
        .commit();
    Instant at = AT.toInstant(ZoneOffset.UTC);

    assertThat(bounds(written))
        .containsExactly(
            Bounds.exactly("north"),
            new Bounds(at, at, false, true),
            new Bounds(-3L, 9L, false, true),
            new Bounds("a".repeat(16), "a".repeat(15) + "b", true, true),
            new Bounds(-0.0, 2.5, false, true),
            new Bounds(1f, null, false, true),
            new Bounds(null, null, true, false),
            Bounds.UNKNOWN);
  }

  @Test
  void aFileWithNoStatisticsHasTheBoundsOfItsPartition() throws IOException {
    assertThat(bounds(write(FileFormat.AVRO)))
        .startsWith(
            Bounds.exactly("north"),
            new Bounds(
                Instant.parse("2024-02-01T00:00:00Z"),
                Instant.parse("2024-02-29T23:59:59.999999Z"),
                false,
                true),
            Bounds.UNKNOWN);
  }

  @ParameterizedTest
  @EnumSource(names = {"MILLIS", "NANOS"})
  void theTimesOfAnImportedFileAreNotTakenForMicroseconds(ChronoUnit unit) {
    IcebergTestTable written =
        new IcebergTestTable(
            folder, FileFormat.PARQUET, 2, PartitionSpec.builderFor(SCHEMA).build());
    Map<Integer, ByteBuffer> stored =
        Map.of(
            2,
            Conversions.toByteBuffer(
                Types.LongType.get(), unit.between(Instant.EPOCH, AT.toInstant(ZoneOffset.UTC))));
    DataFile file =
        DataFiles.builder(written.table.spec())
            .withPath(folder + "/imported.parquet")
            .withFileSizeInBytes(1)
            .withMetrics(new Metrics(1L, null, null, null, null, stored, stored))
            .build();
    written.table.newAppend().appendFile(file).commit();

    assertThat(bounds(written)).containsOnly(Bounds.UNKNOWN);
  }

  private IcebergTestTable write(FileFormat format) throws IOException {
    PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).identity("region").month("at").build();
    IcebergTestTable written = new IcebergTestTable(folder, format, 2, spec);
    written
        .in("north", 54 * 12 + 1)
        .append(
            row("north", AT, -3, "a".repeat(40), 0.0, Float.NaN),
            row("north", AT, 9, null, 2.5, 1f));
    return written;
  }

  private static List<Bounds> bounds(IcebergTestTable written) {
    List<Bounds> all = new ArrayList<>();
    try (LakeTable lake = written.open()) {
      Snapshot snapshot = lake.latest();
      lake.slices(snapshot, snapshot.columns(), (slice, bounds) -> all.addAll(bounds));
    }
    return all;
  }
}
