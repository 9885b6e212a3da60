package io.lakesync.lake.delta;

import io.delta.kernel.internal.deletionvectors.Base85Codec;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.CanonicalJsonCodec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.roaringbitmap.RoaringBitmap;

/**
 * A Delta table whose log is written by hand, so that it can hold what no ordinary writer produces.
 * Most data files have one column, {@code n}.
 */
record HandwrittenDeltaTable(Path root) {
  static final String PROTOCOL =
      action("protocol", Map.of("minReaderVersion", 1, "minWriterVersion", 2));
  static final String METADATA = metadata(Map.of(), List.of(), field("n", "integer"));
  private static final int PORTABLE_BITMAP_MAGIC = 1681511377;

  static String protocol(List<String> readerFeatures, List<String> writerFeatures) {
    return action(
        "protocol",
        Map.of(
            "minReaderVersion",
            3,
            "minWriterVersion",
            7,
            "readerFeatures",
            readerFeatures,
            "writerFeatures",
            writerFeatures));
  }

  static Map<String, Object> field(String name, Object type) {
    return field(name, type, Map.of());
  }

  static Map<String, Object> field(String name, Object type, Map<String, Object> metadata) {
    return Map.of("name", name, "type", type, "nullable", true, "metadata", metadata);
  }

  static Map<String, Object> list(Object element) {
    return Map.of("type", "array", "elementType", element, "containsNull", true);
  }

  static Map<String, Object> map(Object value) {
    return Map.of(
        "type", "map", "keyType", "string", "valueType", value, "valueContainsNull", true);
  }

  static Map<String, Object> struct(Object... fields) {
    return Map.of("type", "struct", "fields", fields);
  }

  static String metadata(
      Map<String, String> properties, List<String> partitions, Object... fields) {
    return action(
        "metaData",
        Map.of(
            "id",
            "the-id",
            "format",
            Map.of("provider", "parquet", "options", Map.of()),
            "schemaString",
            CanonicalJsonCodec.write(struct(fields)),
            "partitionColumns",
            partitions,
            "configuration",
            properties));
  }

  static String remove(String uri) {
    return action("remove", Map.of("path", uri, "dataChange", true));
  }

  static String action(String name, Map<String, Object> fields) {
    return CanonicalJsonCodec.write(Map.of(name, fields));
  }

  /** Writes a data file, and returns the fields of its add action. */
  Map<String, Object> file(String name, int... values) throws IOException {
    List<Consumer<Group>> rows =
        IntStream.of(values).<Consumer<Group>>mapToObj(n -> row -> row.add("n", n)).toList();
    return file(name, "required int32 n = 7;", rows);
  }

  /** Writes a data file with the given Parquet fields, and returns the fields of its add action. */
  Map<String, Object> file(String name, String fields, List<Consumer<Group>> rows)
      throws IOException {
    Path path = root.resolve(name);
    Files.createDirectories(path.getParent());
    MessageType schema = MessageTypeParser.parseMessageType("message m { " + fields + " }");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(path)).withType(schema).build()) {
      for (Consumer<Group> fill : rows) {
        Group row = new SimpleGroup(schema);
        fill.accept(row);
        writer.write(row);
      }
    }
    String uri = root.toUri().relativize(path.toUri()).toString();
    return new HashMap<>(
        Map.of(
            "path",
            uri,
            "size",
            Files.size(path),
            "modificationTime",
            1,
            "dataChange",
            true,
            "partitionValues",
            Map.of()));
  }

  String add(String name, int... values) throws IOException {
    return action("add", file(name, values));
  }

  static Map<String, Object> inlineVector(int row) {
    return inlineVector(RoaringBitmap.bitmapOf(row));
  }

  static Map<String, Object> inlineVector(RoaringBitmap rows) {
    byte[] bitmap = bitmap(rows);
    return Map.of(
        "storageType",
        "i",
        "pathOrInlineDv",
        Base85Codec.encodeBytes(bitmap),
        "sizeInBytes",
        bitmap.length,
        "cardinality",
        rows.getCardinality());
  }

  static Map<String, Object> storedVector(Path file, String type, String reference, int row)
      throws IOException {
    byte[] bitmap = bitmap(RoaringBitmap.bitmapOf(row));
    CRC32 checksum = new CRC32();
    checksum.update(bitmap);
    Files.createDirectories(file.getParent());
    Files.write(
        file,
        ByteBuffer.allocate(bitmap.length + 9)
            .put((byte) 1)
            .putInt(bitmap.length)
            .put(bitmap)
            .putInt((int) checksum.getValue())
            .array());
    return Map.of(
        "storageType",
        type,
        "pathOrInlineDv",
        reference,
        "offset",
        1,
        "sizeInBytes",
        bitmap.length,
        "cardinality",
        1);
  }

  private static byte[] bitmap(RoaringBitmap rows) {
    ByteBuffer bytes =
        ByteBuffer.allocate(16 + rows.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
    rows.serialize(bytes.putInt(PORTABLE_BITMAP_MAGIC).putLong(1).putInt(0));
    return bytes.array();
  }

  Path commit(int version, String... actions) throws IOException {
    return log(String.format(Locale.ROOT, "%020d.json", version), actions);
  }

  Path log(String name, String... lines) throws IOException {
    return Files.writeString(
        Files.createDirectories(root.resolve("_delta_log")).resolve(name),
        String.join("\n", lines));
  }

  Location location() {
    return new Location("file:" + root, Map.of());
  }

  LakeTable open() {
    return new DeltaFormat().open(location());
  }

  Snapshot latest() {
    try (LakeTable table = open()) {
      return table.latest();
    }
  }

  List<Slice> slices() {
    try (LakeTable table = open()) {
      List<Slice> slices = new ArrayList<>();
      table.slices(table.latest(), slices::add);
      return slices;
    }
  }

  List<Object> values(int column) {
    return values(latest(), slices(), column);
  }

  /** The values of a column as Kernel's reader gives them. */
  List<Object> valuesByLibrary(int column) {
    Snapshot snapshot = latest();
    Field field = snapshot.columns().get(column);
    List<Object> values = new ArrayList<>();
    try (LakeTable table = open()) {
      slices().forEach(s -> table.readByLibrary(snapshot, s, List.of(field), into(values, field)));
    }
    return values;
  }

  List<Object> values(Snapshot snapshot, List<Slice> slices, int column) {
    Field field = snapshot.columns().get(column);
    List<Object> values = new ArrayList<>();
    try (LakeTable table = open()) {
      for (Slice slice : slices) {
        table.read(snapshot, slice, Part.WHOLE, List.of(field), into(values, field));
      }
    }
    return values;
  }

  private static Consumer<Batch> into(List<Object> values, Field field) {
    return batch ->
        IntStream.range(0, batch.rows())
            .forEach(row -> values.add(batch.columns().get(0).get(row, field.type())));
  }
}
