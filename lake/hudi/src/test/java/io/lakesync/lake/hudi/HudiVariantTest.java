package io.lakesync.lake.hudi;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.VariantValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hudi.common.schema.HoodieSchema;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantJsonParser;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A list of variants, in Hudi's own schema for them, in a base file and in an Avro log. */
class HudiVariantTest {
  private static final Schema VARIANT = HoodieSchema.createVariant().toAvroSchema();
  private static final String BASE = HandwrittenHudiTable.PARTITION + "/group-0_0-1-1_100.parquet";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void variantsAreMergedWhetherOrNotTheBaseFileMarksThem(boolean marked) throws IOException {
    Schema unmarked =
        SchemaBuilder.record("bytes").fields().requiredBytes("metadata").requiredBytes("value").endRecord();
    Schema stored = marked ? VARIANT : unmarked;
    HandwrittenHudiTable table = new HandwrittenHudiTable(folder, rowSchema(VARIANT));
    try (ParquetWriter<GenericRecord> base =
        AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(table.root.resolve(BASE)))
            .withSchema(rowSchema(stored))
            .build()) {
      base.write(row(stored, "a", "{\"kept\":[1,null]}"));
      base.write(row(stored, "b", "\"old\""));
    }
    table.commit("100", BASE, Files.size(table.root.resolve(BASE)));
    table.records("101", rowSchema(VARIANT), List.of(row(VARIANT, "b", "{\"new\":2}"))).commit("101");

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
