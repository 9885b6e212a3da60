package io.lakesync.lake.hudi;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.VariantValue;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hudi.avro.HoodieAvroUtils;
import org.apache.hudi.common.model.DeleteRecord;
import org.apache.hudi.common.table.log.HoodieLogFormat;
import org.apache.hudi.common.table.log.block.HoodieLogBlock;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HeaderMetadataType;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HoodieLogBlockType;
import org.apache.hudi.common.util.SerializationUtils;

/**
 * A Hudi table with one log file, written byte by byte in the layout of Hudi 0.12, which does not
 * run on Spark 3.5.
 */
final class HandwrittenHudiTable {
  static final String PARTITION = "at=12:30 %41";
  static final String LOG = PARTITION + "/.group-0_100.log.1_0-1-1";
  private static final Schema SCHEMA =
      new Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "row", "fields": [
                {"name": "id", "type": "string"}, {"name": "ts", "type": "long"},
                {"name": "note", "type": "string"}]}
              """);

  final Path root;

  HandwrittenHudiTable(Path folder, String... properties) throws IOException {
    this(folder, SCHEMA, properties);
  }

  HandwrittenHudiTable(Path folder, Schema schema, String... properties) throws IOException {
    root = folder.resolve("my table %20");
    write(
        ".hoodie/hoodie.properties",
        """
        hoodie.table.name=orders
        hoodie.table.type=MERGE_ON_READ
        hoodie.table.version=5
        hoodie.timeline.layout.version=1
        hoodie.populate.meta.fields=false
        hoodie.table.recordkey.fields=id
        hoodie.table.precombine.field=ts
        hoodie.table.create.schema=%s
        %s
        """
            .formatted(schema, String.join("\n", properties)));
    write(PARTITION + "/.hoodie_partition_metadata", "");
  }

  void write(String file, String content) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), content);
  }

  /** Appends rows, each given as {@code id ts note}. */
  HandwrittenHudiTable rows(String instant, String... rows) throws IOException {
    List<GenericRecord> records = new ArrayList<>();
    for (String row : rows) {
      String[] values = row.split(" ", -1);
      GenericRecord record = new GenericData.Record(SCHEMA);
      record.put("id", values[0]);
      record.put("ts", Long.valueOf(values[1]));
      record.put("note", values[2]);
      records.add(record);
    }
    return records(instant, SCHEMA, records);
  }

  HandwrittenHudiTable records(String instant, Schema schema, List<GenericRecord> records)
      throws IOException {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(content);
    out.writeInt(2);
    out.writeInt(records.size());
    for (GenericRecord record : records) {
      byte[] bytes = HoodieAvroUtils.avroToBytes(record);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
    return append(
        HoodieLogBlockType.AVRO_DATA_BLOCK,
        Map.of(
            HeaderMetadataType.INSTANT_TIME, instant, HeaderMetadataType.SCHEMA, schema.toString()),
        content.toByteArray());
  }

  /** Appends a delete in the Kryo encoding that Hudi used before 0.14. */
  HandwrittenHudiTable delete(String instant, String id, long ts) throws IOException {
    byte[] keys =
        SerializationUtils.serialize(new DeleteRecord[] {DeleteRecord.create(id, PARTITION, ts)});
    return append(
        HoodieLogBlockType.DELETE_BLOCK,
        Map.of(HeaderMetadataType.INSTANT_TIME, instant),
        ByteBuffer.allocate(8 + keys.length).putInt(2).putInt(keys.length).put(keys).array());
  }

  HandwrittenHudiTable rollBack(String instant, String target) throws IOException {
    return append(
        HoodieLogBlockType.COMMAND_BLOCK,
        Map.of(
            HeaderMetadataType.INSTANT_TIME, instant,
            HeaderMetadataType.TARGET_INSTANT_TIME, target,
            HeaderMetadataType.COMMAND_BLOCK_TYPE, "0"),
        new byte[0]);
  }

  HandwrittenHudiTable commit(String instant) throws IOException {
    return commit(instant, LOG, Files.size(root.resolve(LOG)));
  }

  HandwrittenHudiTable commit(String instant, String file, long length) throws IOException {
    write(
        ".hoodie/" + instant + ".deltacommit",
        """
        {"operationType": "UPSERT", "extraMetadata": {}, "partitionToWriteStats": {"%1$s": [
          {"fileId": "group-0", "partitionPath": "%1$s", "path": "%2$s", "fileSizeInBytes": %3$s}]}}
        """
            .formatted(PARTITION, file, length));
    return this;
  }

  LakeTable open() {
    return new HudiFormat().open(new Location("file:" + root, Map.of()));
  }

  /** The latest snapshot's rows, each as {@code id ts note}. */
  List<String> read() {
    List<String> rows = new ArrayList<>();
    try (LakeTable table = open()) {
      Snapshot snapshot = table.latest();
      List<Field> columns = snapshot.columns();
      Consumer<Batch> sink =
          batch ->
              IntStream.range(0, batch.rows()).forEach(row -> rows.add(text(batch, row, columns)));
      table.slices(snapshot, slice -> table.read(snapshot, slice, Part.WHOLE, columns, sink));
    }
    return rows;
  }

  private static String text(Batch batch, int row, List<Field> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> batch.columns().get(i).get(row, columns.get(i).type()))
        .map(
            value ->
                value instanceof VariantValue variant ? variant.toJson() : String.valueOf(value))
        .collect(Collectors.joining(" "));
  }

  private HandwrittenHudiTable append(
      HoodieLogBlockType type, Map<HeaderMetadataType, String> header, byte[] content)
      throws IOException {
    byte[] headerBytes = HoodieLogBlock.getHeaderMetadataBytes(header);
    int length = 4 + 4 + headerBytes.length + 8 + content.length + 4 + 8;
    ByteBuffer block = ByteBuffer.allocate(HoodieLogFormat.MAGIC.length + 8 + length);
    block.put(HoodieLogFormat.MAGIC).putLong(length).putInt(1).putInt(typeCode(type));
    block.put(headerBytes).putLong(content.length).put(content).putInt(0);
    block.putLong(block.position());
    Files.write(
        root.resolve(LOG), block.array(), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    return this;
  }

  private static int typeCode(HoodieLogBlockType type) {
    return List.of(HoodieLogBlockType.values()).indexOf(type);
  }
}
