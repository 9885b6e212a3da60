package io.lakesync.lake.iceberg;

import static io.lakesync.lake.iceberg.IcebergTestTable.row;
import static io.lakesync.lake.iceberg.IcebergTestTable.unpartitioned;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.ShreddedObject;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantMetadata;
import org.apache.iceberg.variants.Variants;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IcebergColumnsTest {
  private static final Types.NestedField ID = optional(1, "id", Types.IntegerType.get());
  private static final Types.NestedField PLACE =
      optional(
          2,
          "place",
          Types.StructType.of(
              optional(11, "city", Types.StringType.get()),
              optional(12, "zip", Types.IntegerType.get())));
  private static final UUID KEY = UUID.fromString("f79c3e09-677c-4bbd-a479-3f349cb785e7");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO", "ORC"})
  void everyTypeIsReadFromEveryFormat(FileFormat format) throws IOException {
    PartitionSpec spec =
        unpartitioned(
            optional(1, "a", Types.BooleanType.get()),
            optional(2, "b", Types.FloatType.get()),
            optional(3, "c", Types.DecimalType.of(9, 2)),
            optional(4, "d", Types.DecimalType.of(38, 1)),
            optional(5, "e", Types.DateType.get()),
            optional(6, "f", Types.TimestampType.withZone()),
            optional(7, "g", Types.TimestampType.withoutZone()),
            optional(8, "h", Types.UUIDType.get()),
            optional(9, "i", Types.FixedType.ofLength(2)),
            optional(10, "j", Types.BinaryType.get()),
            optional(11, "k", Types.ListType.ofOptional(21, Types.UUIDType.get())),
            optional(12, "l", Types.MapType.ofOptional(22, 23, ID.type(), Types.StringType.get())));
    IcebergTestTable written = new IcebergTestTable(folder, format, 2, spec);
    LocalDateTime time = LocalDateTime.parse("2024-03-10T02:30:00.123456");
    written.append(
        row(
            true,
            Float.NaN,
            new BigDecimal("-999.90"),
            new BigDecimal("12345678901234567890.0"),
            LocalDate.parse("1900-01-01"),
            time.atOffset(ZoneOffset.ofHours(2)),
            time,
            KEY,
            new byte[] {0, -1},
            ByteBuffer.wrap(new byte[] {7}),
            row(KEY, null),
            Map.of(5, "😀")),
        row());

    assertThat(written.rows())
        .containsExactly(
            "true NaN -999.90 12345678901234567890.0 1900-01-01 2024-03-10T00:30:00.123456Z 2024-03-10T02:30:00.123456Z %s 00ff 07 [%s, null] [5=😀]"
                .formatted(KEY, KEY),
            "null ".repeat(12).strip());
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO", "ORC"})
  void oldFilesFollowRenamesPromotionsAndMovesByFieldId(FileFormat format) throws IOException {
    IcebergTestTable written =
        new IcebergTestTable(
            folder,
            format,
            2,
            unpartitioned(ID, PLACE, optional(3, "note", Types.StringType.get())));
    written.append(row(1, row("Oslo", 150), "old"), row(2, null, "old"));
    List<Slice> before = written.slices();
    written
        .table
        .updateSchema()
        .updateColumn("id", Types.LongType.get())
        .updateColumn("place.zip", Types.LongType.get())
        .renameColumn("place.city", "town")
        .moveFirst("place.zip")
        .deleteColumn("note")
        .commit();
    written
        .table
        .updateSchema()
        .addColumn("note", Types.StringType.get())
        .addColumn("place", "city", Types.StringType.get())
        .commit();

    assertThat(written.rows()).containsExactly("1 [150, Oslo, null] null", "2 null null");
    assertThat(written.rows("note", "id", "id")).containsExactly("null 1 1", "null 2 2");
    assertThat(written.slices()).isEqualTo(before);
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO"})
  void anInitialDefaultFillsOnlyTheFilesFromBeforeItsColumn(FileFormat format) throws IOException {
    IcebergTestTable written = new IcebergTestTable(folder, format, 3, unpartitioned(ID, PLACE));
    written.append(row(1, row("Oslo", 150)), row(2, null));
    written
        .table
        .updateSchema()
        .addColumn("since", Types.DateType.get(), Literal.of("2020-02-29").to(Types.DateType.get()))
        .addColumn("place", "floor", Types.IntegerType.get(), null, Literal.of(7))
        .commit();
    written.append(row(3, row("Lima", 1, null), null));

    assertThat(written.rows())
        .containsExactly(
            "1 [Oslo, 150, 7] 2020-02-29", "2 null 2020-02-29", "3 [Lima, 1, null] null");
    assertThat(written.rows("since")).containsExactly("2020-02-29", "2020-02-29", "null");
  }

  @Test
  void aDefaultThatAnOrcFileNeedsIsRefusedByName() throws IOException {
    IcebergTestTable written = new IcebergTestTable(folder, FileFormat.ORC, 3, unpartitioned(ID));
    written.append(row(1));
    written.table.updateSchema().addColumn("rank", ID.type(), Literal.of(7)).commit();

    assertThat(written.rows("id")).containsExactly("1");
    assertThatThrownBy(written::rows)
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll("ORC", "default", "rank");
  }

  /** The files hold nulls, so the values can come only from the manifest. */
  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO", "ORC"})
  void anIdentityPartitionOfAnyTypeGivesItsValue(FileFormat format) throws IOException {
    List<String> types =
        List.of(
            "boolean",
            "long",
            "double",
            "decimal(9,2)",
            "date",
            "timestamptz",
            "string",
            "uuid",
            "fixed[1]",
            "binary",
            "int");
    Schema schema =
        new Schema(
            IntStream.range(0, types.size())
                .mapToObj(i -> optional(i + 1, "c" + i, Types.fromPrimitiveString(types.get(i))))
                .toList());
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
    schema.columns().forEach(column -> spec.identity(column.name()));
    IcebergTestTable written = new IcebergTestTable(folder, format, 2, spec.build());
    ByteBuffer bytes = ByteBuffer.wrap(new byte[] {-2});
    written
        .in(true, -5L, -0.0, new BigDecimal("1.50"), -1, -1L, "null", KEY, bytes, bytes, null)
        .append(row());

    assertThat(written.rows())
        .containsExactly(
            "true -5 -0.0 1.50 1969-12-31 1969-12-31T23:59:59.999999Z null " + KEY + " fe fe null");
  }

  /** Iceberg cannot write a variant to an ORC file. */
  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO"})
  void timesVariantsAndUnknownAreRead(FileFormat format) throws IOException {
    PartitionSpec spec =
        unpartitioned(
            optional(1, "opens", Types.TimeType.get()),
            optional(2, "ticks", Types.ListType.ofOptional(9, Types.TimestampNanoType.withZone())),
            optional(3, "local", Types.TimestampNanoType.withoutZone()),
            optional(4, "extra", Types.VariantType.get()),
            optional(5, "nothing", Types.UnknownType.get()));
    IcebergTestTable written = new IcebergTestTable(folder, format, 3, spec);
    OffsetDateTime tick = OffsetDateTime.parse("2024-02-29T01:02:03.123456789Z");
    VariantMetadata keys = Variants.metadata("a", "b");
    ShreddedObject object = Variants.object(keys);
    object.put("b", Variants.ofIsoDate("2024-02-29"));
    object.put("a", Variants.ofNull());
    written.append(
        row(
            LocalTime.of(1, 2, 3, 4000),
            List.of(tick),
            tick.toLocalDateTime(),
            Variant.of(keys, object)),
        row());

    assertThat(written.rows())
        .containsExactly(
            "01:02:03.000004 [%1$s] %1$s VariantValue[content={a=null, b=2024-02-29}] null"
                .formatted("2024-02-29T01:02:03.123456789Z"),
            "null null null null null");
  }

  @Test
  void shapesAreWellKnownBinary() throws IOException {
    PartitionSpec spec =
        unpartitioned(
            optional(1, "flat", Types.GeometryType.crs84()),
            optional(2, "round", Types.GeographyType.crs84()));
    IcebergTestTable written = new IcebergTestTable(folder, FileFormat.PARQUET, 3, spec);
    String point = "0101000000000000000000f03f0000000000000040";
    byte[] bytes = HexFormat.of().parseHex(point);
    written.append(row(ByteBuffer.wrap(bytes), ByteBuffer.wrap(bytes)));

    assertThat(written.rows()).containsExactly(point + " " + point);
  }

  @Test
  void aPlainInt64InATimeColumnIsInTheColumnsUnit() throws IOException {
    Types.LongType plain = Types.LongType.get();
    DataFile file =
        new IcebergTestTable(
                folder.resolve("other"),
                FileFormat.PARQUET,
                3,
                unpartitioned(
                    optional(1, "a", plain), optional(2, "b", plain), optional(3, "c", plain)))
            .append(row(-1L, -1L, 1L));
    PartitionSpec spec =
        unpartitioned(
            optional(1, "a", Types.TimestampType.withZone()),
            optional(2, "b", Types.TimestampNanoType.withZone()),
            optional(3, "c", Types.TimeType.get()));
    IcebergTestTable imported =
        new IcebergTestTable(folder.resolve("imported"), FileFormat.PARQUET, 3, spec);
    imported.table.newAppend().appendFile(file).commit();

    assertThat(imported.rows())
        .containsExactly(
            "1969-12-31T23:59:59.999999Z 1969-12-31T23:59:59.999999999Z 00:00:00.000001");
  }

  /** Spark 2 marked its files so, and Iceberg reads their dates as they are stored. */
  @Test
  void anImportedFileIsReadByTheNameMappingWithItsPartitionsValue() throws IOException {
    Schema schema =
        new Schema(
            ID,
            PLACE,
            optional(3, "day", Types.DateType.get()),
            optional(4, "rate", Types.FloatType.get()));
    PartitionSpec spec = PartitionSpec.builderFor(schema).identity("rate").build();
    IcebergTestTable written = new IcebergTestTable(folder, FileFormat.PARQUET, 1, spec);
    Path file = importedFile();
    written
        .table
        .newAppend()
        .appendFile(
            DataFiles.builder(written.table.spec())
                .withPath(file.toString())
                .withPartitionPath("rate=0.1")
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(1)
                .build())
        .commit();
    String unmapped = physicalId(written);
    String mapping = NameMappingParser.toJson(MappingUtil.create(written.table.schema()));
    written.table.updateProperties().set("schema.name-mapping.default", mapping).commit();
    assertThat(physicalId(written)).isNotEqualTo(unmapped);
    written
        .table
        .updateSchema()
        .renameColumn("id", "number")
        .renameColumn("place.city", "town")
        .commit();

    assertThat(written.rows()).containsExactly("4 [Oslo, null] 1000-01-01 0.1");
  }

  private static String physicalId(IcebergTestTable written) {
    try (LakeTable lake = written.open()) {
      return lake.latest().columns().get(0).physicalId();
    }
  }

  private Path importedFile() throws IOException {
    MessageType stored =
        MessageTypeParser.parseMessageType(
            "message m { optional group place { optional binary city (STRING); }"
                + " optional int32 day (DATE); optional int32 id; }");
    Path file = folder.resolve("imported.parquet");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(stored)
            .withExtraMetaData(Map.of("org.apache.spark.version", "2.4.8"))
            .build()) {
      Group row = new SimpleGroup(stored);
      row.addGroup("place").append("city", "Oslo");
      writer.write(row.append("day", (int) LocalDate.of(1000, 1, 1).toEpochDay()).append("id", 4));
    }
    return file;
  }
}
