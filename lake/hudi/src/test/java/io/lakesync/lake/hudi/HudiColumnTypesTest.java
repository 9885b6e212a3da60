package io.lakesync.lake.hudi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.hudi.schema.AvroTypeConverter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hudi.common.schema.HoodieSchema;
import org.apache.hudi.common.schema.HoodieSchemaType;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroupFactory;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantJsonParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rarer types, each in a base file and in an Avro log. */
class HudiColumnTypesTest {
  private static final Schema VARIANT = HoodieSchema.createVariant().toAvroSchema();
  private static final String BASE = HandwrittenHudiTable.PARTITION + "/group-0_0-1-1_100.parquet";

  private static final Schema SHREDDED =
      HoodieSchema.createVariantShreddedObject(
              Map.of("n", HoodieSchema.create(HoodieSchemaType.LONG)))
          .toAvroSchema();
  private static final Schema SHREDDED_ROW =
      SchemaBuilder.record("row")
          .fields()
          .requiredString("id")
          .requiredLong("ts")
          .name("doc")
          .type(SHREDDED)
          .noDefault()
          .endRecord();

  // A variant's metadata and two values, in Parquet's variant encoding.
  private static final String KEYS_N_AND_X = "01020001026e78";
  private static final String X_IS_TRUE = "020101000104";
  private static final String TEXT_HI = "096869";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void variantsAreMergedWhetherOrNotTheBaseFileMarksThem(boolean marked) throws IOException {
    Schema unmarked =
        SchemaBuilder.record("plain")
            .fields()
            .requiredBytes("metadata")
            .requiredBytes("value")
            .endRecord();
    Schema stored = marked ? VARIANT : unmarked;
    HandwrittenHudiTable table = new HandwrittenHudiTable(folder, rowSchema(VARIANT));
    commitBase(table, row(stored, "a", "{\"kept\":[1,null]}"), row(stored, "b", "\"old\""));
    table
        .records("101", rowSchema(VARIANT), List.of(row(VARIANT, "b", "{\"new\":2}")))
        .commit("101");

    List<String> ours = new ArrayList<>();
    List<String> hudis = new ArrayList<>();
    try (LakeTable lake = table.open()) {
      Snapshot snapshot = lake.latest();
      List<Field> column = snapshot.columns().subList(2, 3);
      lake.slices(
          snapshot,
          slice -> {
            lake.read(snapshot, slice, Part.WHOLE, column, jsonInto(ours, column.get(0)));
            lake.readByLibrary(snapshot, slice, column, jsonInto(hudis, column.get(0)));
          });
    }
    assertThat(ours).containsExactlyInAnyOrder("{\"kept\":[1,null]}", "{\"new\":2}");
    assertThat(hudis).containsExactlyInAnyOrderElementsOf(ours);
  }

  /** Hudi 1.2's Spark writer uses this layout, and does not mark the group as a variant. */
  @Test
  void shreddedVariantsAreReadFromAParquetFile() throws IOException {
    MessageType layout =
        MessageTypeParser.parseMessageType(
            """
            message spark_schema {
              required binary id (STRING);
              required int64 ts;
              required group doc {
                required binary metadata;
                optional binary value;
                optional group typed_value {
                  required group n { optional binary value; optional int64 typed_value; }
                }
              }
            }
            """);
    SimpleGroupFactory rows = new SimpleGroupFactory(layout);
    Group whole = rows.newGroup().append("id", "a").append("ts", 1L);
    addDoc(whole).addGroup("typed_value").addGroup("n").append("typed_value", 1L);
    Group partly = rows.newGroup().append("id", "b").append("ts", 1L);
    addDoc(partly)
        .append("value", Binary.fromConstantByteBuffer(bytes(X_IS_TRUE)))
        .addGroup("typed_value")
        .addGroup("n")
        .append("typed_value", 2L);
    Group unshredded = rows.newGroup().append("id", "c").append("ts", 1L);
    addDoc(unshredded).append("value", Binary.fromConstantByteBuffer(bytes(TEXT_HI)));
    HandwrittenHudiTable table = new HandwrittenHudiTable(folder, SHREDDED_ROW);
    Path file = table.root.resolve(BASE);
    try (ParquetWriter<Group> base =
        ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(layout).build()) {
      for (Group row : List.of(whole, partly, unshredded)) {
        base.write(row);
      }
    }
    table.commit("100", BASE, Files.size(file));

    assertThat(table.read())
        .containsExactly("a 1 {\"n\":1}", "b 1 {\"n\":2,\"x\":true}", "c 1 \"hi\"");
  }

  /** A partly shredded variant has a {@code value} that would decode, but without the key "n". */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aShreddedVariantInAnAvroLogIsRefused(boolean partly) throws IOException {
    Schema object = SHREDDED.getField("typed_value").schema();
    Schema field = AvroTypeConverter.nonNull(object.getField("n").schema());
    GenericRecord n = new GenericRecordBuilder(field).set("typed_value", 1L).build();
    GenericRecord doc =
        new GenericRecordBuilder(SHREDDED)
            .set("metadata", bytes(KEYS_N_AND_X))
            .set("value", partly ? bytes(X_IS_TRUE) : null)
            .set("typed_value", new GenericRecordBuilder(object).set("n", n).build())
            .build();
    GenericRecord row =
        new GenericRecordBuilder(SHREDDED_ROW).set("id", "a").set("ts", 1L).set("doc", doc).build();
    HandwrittenHudiTable table = new HandwrittenHudiTable(folder, SHREDDED_ROW);
    table.records("101", SHREDDED_ROW, List.of(row)).commit("101");

    assertThatThrownBy(table::read)
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll(
            "column \"doc\" holds a shredded variant", "Rewrite the table without shredding");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ts", "s.n"})
  void aStructsOtherFieldsAreReadAndMergedByBesideAUnion(String orderingField) throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "row", "fields": [
                  {"name": "id", "type": "string"}, {"name": "ts", "type": "long"},
                  {"name": "s", "type": {"type": "record", "name": "s", "fields": [
                    {"name": "either", "type": ["int", "string"]}, {"name": "n", "type": "int"}]}}]}
                """);
    GenericRecord struct =
        new GenericRecordBuilder(schema.getField("s").schema())
            .set("either", 1)
            .set("n", 2)
            .build();
    GenericRecordBuilder row = new GenericRecordBuilder(schema).set("ts", 1L).set("s", struct);
    HandwrittenHudiTable table =
        new HandwrittenHudiTable(folder, schema, "hoodie.table.precombine.field=" + orderingField);
    commitBase(table, row.set("id", "a").build());
    table.records("101", schema, List.of(row.set("id", "b").build())).commit("101");

    assertThat(table.read()).containsExactlyInAnyOrder("a 1 [null, 2]", "b 1 [null, 2]");
  }

  private static Group addDoc(Group row) {
    return row.addGroup("doc")
        .append("metadata", Binary.fromConstantByteBuffer(bytes(KEYS_N_AND_X)));
  }

  private static ByteBuffer bytes(String hex) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex));
  }

  private static void commitBase(HandwrittenHudiTable table, GenericRecord... rows)
      throws IOException {
    Path file = table.root.resolve(BASE);
    try (ParquetWriter<GenericRecord> base =
        AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(file))
            .withSchema(rows[0].getSchema())
            .build()) {
      for (GenericRecord row : rows) {
        base.write(row);
      }
    }
    table.commit("100", BASE, Files.size(file));
  }

  private static Consumer<Batch> jsonInto(List<String> json, Field column) {
    return batch -> {
      for (int row = 0; row < batch.rows(); row++) {
        List<?> list = (List<?>) batch.columns().get(0).get(row, column.type());
        json.add(((VariantValue) list.get(0)).toJson());
      }
    };
  }

  private static Schema rowSchema(Schema variant) {
    return SchemaBuilder.record("row")
        .fields()
        .requiredString("id")
        .requiredLong("ts")
        .name("docs")
        .type(Schema.createArray(variant))
        .noDefault()
        .endRecord();
  }

  private static GenericRecord row(Schema schema, String id, String json) throws IOException {
    Variant variant = VariantJsonParser.parseJson(json);
    GenericRecord bytes =
        new GenericRecordBuilder(schema)
            .set("metadata", variant.getMetadataBuffer())
            .set("value", variant.getValueBuffer())
            .build();
    return new GenericRecordBuilder(rowSchema(schema))
        .set("id", id)
        .set("ts", 1L)
        .set("docs", List.of(bytes))
        .build();
  }
}
