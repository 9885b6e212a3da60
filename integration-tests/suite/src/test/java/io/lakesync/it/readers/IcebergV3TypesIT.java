package io.lakesync.it.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.sources.LakeRows;
import io.lakesync.it.sources.ShreddedFiles;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.VariantValue;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Rows;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.variants.ShreddedObject;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantMetadata;
import org.apache.iceberg.variants.Variants;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Types that Spark cannot write to Iceberg, in each file format, from Iceberg's Java writers. */
class IcebergV3TypesIT {
  private static final LocalTime CLOCK = LocalTime.parse("23:59:59.999999");

  /** Before 1970, but not in its last second, which ORC stores as the second after. */
  private static final Instant INSTANT = Instant.parse("1969-12-31T23:59:58.999999999Z");

  private static final LocalDateTime WALL = LocalDateTime.parse("2262-04-11T23:47:16.000000001");
  private static final UUID KEY = UUID.fromString("f79c3e09-677c-4bbd-a479-3f349cb785e7");

  private final String uri = "file:" + Checkout.folder("iceberg");

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO", "ORC"})
  void timesAndNanosecondsAreReadAsTheyWereWritten(FileFormat format) throws IOException {
    Types.StructType nest =
        Types.StructType.of(
            NestedField.optional(11, "clock", Types.TimeType.get()),
            NestedField.optional(12, "instant", Types.TimestampNanoType.withZone()));
    Schema schema =
        new Schema(
            NestedField.optional(1, "clock", Types.TimeType.get()),
            NestedField.optional(2, "instant", Types.TimestampNanoType.withZone()),
            NestedField.optional(3, "wall", Types.TimestampNanoType.withoutZone()),
            NestedField.optional(4, "nothing", Types.UnknownType.get()),
            NestedField.optional(5, "nest", nest));
    OffsetDateTime instant = INSTANT.atOffset(ZoneOffset.UTC);
    Record inner = GenericRecord.create(nest).copy("clock", CLOCK, "instant", instant);
    write(
        schema,
        format,
        false,
        Map.of("clock", CLOCK, "instant", instant, "wall", WALL, "nest", inner));

    assertRead(
        schema,
        Map.of(
            "clock",
            CLOCK,
            "instant",
            INSTANT,
            "wall",
            WALL.toInstant(ZoneOffset.UTC),
            "nest",
            Map.of("clock", CLOCK, "instant", INSTANT)));
  }

  /** Iceberg's ORC writer fails on a variant. */
  @ParameterizedTest
  @CsvSource({"PARQUET, false", "PARQUET, true", "AVRO, false"})
  void aVariantKeepsItsTimesNanosecondsAndUuids(FileFormat format, boolean shredded)
      throws IOException {
    Schema schema = new Schema(NestedField.optional(1, "v", Types.VariantType.get()));
    VariantMetadata keys = Variants.metadata("clock", "instant", "key", "wall");
    ShreddedObject object = Variants.object(keys);
    object.put("clock", Variants.ofIsoTime(CLOCK.toString()));
    object.put("instant", Variants.ofIsoTimestamptzNanos(INSTANT.toString()));
    object.put("key", Variants.ofUUID(KEY));
    object.put("wall", Variants.ofIsoTimestampntzNanos(WALL.toString()));
    write(schema, format, shredded, Map.of("v", Variant.of(keys, object)));
    assertThat(ShreddedFiles.of(uri, "v")).hasSize(shredded ? 1 : 0);

    Map<String, Object> content =
        Map.of("clock", CLOCK, "instant", INSTANT, "key", KEY, "wall", WALL);
    assertRead(schema, Map.of("v", new VariantValue(content)));
  }

  /** Makes the table, with a row of these values and a row of nulls. */
  private void write(Schema schema, FileFormat format, boolean shredded, Map<String, Object> values)
      throws IOException {
    Table table =
        new HadoopTables(new Configuration())
            .create(schema, PartitionSpec.unpartitioned(), Map.of("format-version", "3"), uri);
    String path = format.addExtension(uri + "/data/rows");
    DataWriter<Record> writer =
        FormatModelRegistry.<Record, Object>dataWriteBuilder(
                format,
                Record.class,
                EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(path)))
            .schema(table.schema())
            .spec(table.spec())
            .set("write.parquet.shred-variants", Boolean.toString(shredded))
            .build();
    try (writer) {
      writer.write(GenericRecord.create(table.schema()).copy(values));
      writer.write(GenericRecord.create(table.schema()));
    }
    table.newAppend().appendFile(writer.toDataFile()).commit();
  }

  /** Fails unless both of the format's readers find a row of these values and a row of nulls. */
  private void assertRead(Schema schema, Map<String, Object> values) {
    Map<String, Object> nulls = new HashMap<>();
    schema.columns().forEach(column -> nulls.put(column.name(), null));
    Map<String, Object> filled = new HashMap<>(nulls);
    filled.putAll(values);
    Rows expected = new Rows(List.of(), List.of(filled, nulls));
    try (LakeTable table = LakeRows.format("iceberg").open(new Location(uri, Map.of()))) {
      Snapshot snapshot = table.latest();
      LakeRows.latest(table).assertEqualTo(expected);
      LakeRows.byLibrary(table, snapshot, LakeRows.slices(table, snapshot)).assertEqualTo(expected);
    }
  }
}
