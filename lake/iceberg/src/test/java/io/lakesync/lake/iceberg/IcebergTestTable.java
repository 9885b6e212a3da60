package io.lakesync.lake.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** A local table that Iceberg's own writers fill. A row or a struct is a list of its values. */
final class IcebergTestTable {
  private static final Configuration HADOOP = withoutPermissions();

  final Path folder;
  final Table table;
  private final FileFormat format;
  private StructLike partition;

  IcebergTestTable(Path folder, FileFormat format, int version, PartitionSpec spec) {
    this(
        folder,
        format,
        new HadoopTables(HADOOP)
            .create(spec.schema(), spec, Map.of("format-version", "" + version), "file:" + folder));
  }

  IcebergTestTable(Path folder, FileFormat format, Table table) {
    this.folder = folder;
    this.format = format;
    this.table = table;
  }

  static PartitionSpec unpartitioned(Types.NestedField... columns) {
    return PartitionSpec.builderFor(new Schema(columns)).build();
  }

  static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  /** Chooses the partition of the files that follow. */
  IcebergTestTable in(Object... values) {
    partition = new PartitionData(table.spec().partitionType());
    for (int i = 0; i < values.length; i++) {
      partition.set(i, values[i]);
    }
    return this;
  }

  DataFile append(List<?>... rows) throws IOException {
    DataWriter<Record> writer =
        FormatModelRegistry.<Record, Object>dataWriteBuilder(format, Record.class, newFile())
            .schema(table.schema())
            .spec(table.spec())
            .partition(partition)
            .set("write.parquet.row-group-size-bytes", "1")
            .build();
    try (writer) {
      Stream.of(rows).forEach(row -> writer.write(record(table.schema().asStruct(), row)));
    }
    table.newFastAppend().appendFile(writer.toDataFile()).commit();
    return writer.toDataFile();
  }

  /** Commits an equality delete file. Each key has the named columns, in the table's order. */
  DeleteFile deleteKeys(List<String> columns, List<?>... keys) throws IOException {
    List<Integer> ids =
        columns.stream().map(name -> table.schema().findField(name).fieldId()).toList();
    Schema schema = TypeUtil.select(table.schema(), Set.copyOf(ids));
    EqualityDeleteWriter<Record> writer =
        FormatModelRegistry.equalityDeleteWriteBuilder(format, Record.class, newFile())
            .schema(schema)
            .spec(table.spec())
            .partition(partition)
            .equalityFieldIds(ids.stream().mapToInt(id -> id).toArray())
            .build();
    try (writer) {
      Stream.of(keys).forEach(key -> writer.write(record(schema.asStruct(), key)));
    }
    return commit(writer.toDeleteFile());
  }

  /** Writes a file that deletes the row at this position of each data file. */
  DeleteFile positions(long position, DataFile... files) throws IOException {
    PositionDeleteWriter<Record> writer =
        FormatModelRegistry.<Record>positionDeleteWriteBuilder(format, newFile())
            .metricsConfig(MetricsConfig.forPositionDelete())
            .spec(table.spec())
            .partition(partition)
            .build();
    try (writer) {
      Stream.of(files)
          .map(DataFile::location)
          .sorted()
          .forEach(path -> writer.write(PositionDelete.<Record>create().set(path, position)));
    }
    return writer.toDeleteFile();
  }

  DeleteFile commit(DeleteFile file) {
    table.newRowDelta().addDeletes(file).commit();
    return file;
  }

  Location location() {
    return new Location("file:" + folder, Map.of());
  }

  LakeTable open() {
    return new IcebergFormat().open(location());
  }

  List<Slice> slices() {
    try (LakeTable lake = open()) {
      return slices(lake, lake.latest());
    }
  }

  /** The latest rows. It asserts that LakeSync's reader and the library's agree on them. */
  List<String> rows(String... columns) {
    try (LakeTable lake = open()) {
      return rows(lake, lake.latest(), columns);
    }
  }

  static List<Slice> slices(LakeTable lake, Snapshot snapshot) {
    List<Slice> slices = new ArrayList<>();
    lake.slices(snapshot, slices::add);
    slices.sort(Comparator.comparing(Slice::id));
    return slices;
  }

  static List<String> rows(LakeTable lake, Snapshot snapshot, String... names) {
    List<Field> columns = columns(snapshot, names);
    List<String> ours = new ArrayList<>();
    List<String> theirs = new ArrayList<>();
    for (Slice slice : slices(lake, snapshot)) {
      lake.read(snapshot, slice, Part.WHOLE, columns, into(ours, columns));
      lake.readByLibrary(snapshot, slice, columns, into(theirs, columns));
    }
    assertThat(ours).isEqualTo(theirs);
    return ours;
  }

  /** The named columns, or all columns if none is named. */
  static List<Field> columns(Snapshot snapshot, String... names) {
    return names.length == 0
        ? snapshot.columns()
        : Stream.of(names)
            .flatMap(name -> snapshot.columns().stream().filter(c -> c.name().equals(name)))
            .toList();
  }

  static Consumer<Batch> into(List<String> rows, List<Field> columns) {
    return batch -> {
      for (int row = 0; row < batch.rows(); row++) {
        StringJoiner text = new StringJoiner(" ");
        for (int i = 0; i < columns.size(); i++) {
          Object value = batch.columns().get(i).get(row, columns.get(i).type());
          text.add(value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : "" + value);
        }
        rows.add(text.toString());
      }
    };
  }

  private static Record record(Types.StructType type, List<?> values) {
    Record record = GenericRecord.create(type);
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      record.set(
          i,
          value != null && type.fields().get(i).type() instanceof Types.StructType struct
              ? record(struct, (List<?>) value)
              : value);
    }
    return record;
  }

  /** Without its native library, Hadoop starts a chmod process for each file that it creates. */
  static final class FileSystemWithoutPermissions extends RawLocalFileSystem {
    @Override
    public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}
  }

  private static Configuration withoutPermissions() {
    Configuration configuration = new Configuration();
    configuration.set("fs.file.impl", FileSystemWithoutPermissions.class.getName());
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    return configuration;
  }

  private EncryptedOutputFile newFile() {
    String name = format.addExtension(UUID.randomUUID().toString());
    return EncryptedFiles.plainAsEncryptedOutput(
        table.io().newOutputFile(table.location() + "/data/" + name));
  }
}
