package io.lakesync.lake.delta;

import static io.lakesync.lake.delta.HandwrittenDeltaTable.PROTOCOL;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.action;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.field;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.list;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.metadata;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.struct;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.VariantValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantJsonParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rarer types, as both LakeSync's reader and Kernel's give them. */
class DeltaColumnTypesTest {
  @TempDir Path folder;

  @Test
  void timesIntervalsShapesAndVoidAreRead() throws IOException {
    assertValue(
        "time(6)",
        "optional int64 c (TIME(MICROS,false));",
        row -> row.add("c", 1000L),
        LocalTime.ofNanoOfDay(1_000_000));
    assertValue("interval year", "optional int32 c;", row -> row.add("c", -12), -12);
    assertValue("interval hour to second", "optional int64 c;", row -> row.add("c", 5L), 5L);
    assertValue(
        "geometry(OGC:CRS84)", "optional binary c;", row -> row.add("c", "A"), new byte[] {65});
    assertValue("void", "optional int32 other;", row -> {}, null);
  }

  @Test
  void aStructsOtherFieldsAreReadBesideAnUnreadableOne() throws IOException {
    assertValue(
        struct(
            field("odd", "hologram"),
            field("odds", list("hologram")),
            field("nothing", "void"),
            field("n", "integer")),
        "optional group c { optional group odd { optional int32 x; } "
            + "optional group odds (LIST) { repeated group list { optional int32 element; } }"
            + "optional int32 n; }",
        row -> {
          Group struct = row.addGroup("c").append("n", 1);
          struct.addGroup("odd").add("x", 2);
          struct.addGroup("odds").addGroup("list").add("element", 3);
        },
        Arrays.asList(null, Collections.singletonList(null), null, 1));
  }

  @Test
  void aShreddedVariantWithinAStructIsPutTogether() throws IOException {
    assertValue(
        struct(field("v", "variant")),
        """
        optional group c { optional group v {
          required binary metadata; optional binary value;
          optional group typed_value {
            required group a { optional binary value; optional int32 typed_value; }
            required group A { optional binary value; optional int32 typed_value; }
          }
        } }
        """,
        row -> {
          Group variant = row.addGroup("c").addGroup("v");
          variant.add("metadata", Binary.fromConstantByteArray(new byte[] {1, 1, 0, 1, 'A'}));
          Group members = variant.addGroup("typed_value");
          members.addGroup("a");
          members.addGroup("A").add("typed_value", 7);
        },
        List.of(new VariantValue(Map.of("A", 7L))));
  }

  @Test
  void kernelsRowsAreBatchedByTheHeapThatTheirVariantsTake() throws IOException {
    Variant zeros = VariantJsonParser.parseJson("[" + "0,".repeat(99_999) + "0]");
    Consumer<Group> row =
        group ->
            group
                .addGroup("v")
                .append("metadata", Binary.fromConstantByteBuffer(zeros.getMetadataBuffer()))
                .append("value", Binary.fromConstantByteBuffer(zeros.getValueBuffer()));
    String stored = "optional group v { required binary metadata; required binary value; }";
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    table.commit(
        0,
        PROTOCOL,
        metadata(Map.of(), List.of(), field("v", "variant")),
        action("add", table.file("f", stored, Collections.nCopies(7, row))));
    List<Integer> sizes = new ArrayList<>();

    try (LakeTable lake = table.open()) {
      Snapshot snapshot = lake.latest();
      lake.readByLibrary(
          snapshot, table.slices().get(0), snapshot.columns(), batch -> sizes.add(batch.rows()));
    }

    assertThat(sizes).hasSizeGreaterThan(1);
    assertThat(sizes.stream().mapToInt(Integer::intValue).sum()).isEqualTo(7);
  }

  @Test
  void aTimeOrAnIntervalMayBeAPartitionValue() throws IOException {
    HandwrittenDeltaTable table = new HandwrittenDeltaTable(folder);
    Map<String, Object> add = table.file("f", 1);
    add.put("partitionValues", Map.of("t", "12:00:00", "i", "INTERVAL '-1-6' YEAR TO MONTH"));
    table.commit(
        0,
        PROTOCOL,
        metadata(
            Map.of(),
            List.of("t", "i"),
            field("t", "time(6)"),
            field("i", "interval year to month"),
            field("n", "integer")),
        action("add", add));

    assertThat(table.values(0)).isEqualTo(table.valuesByLibrary(0)).containsExactly(LocalTime.NOON);
    assertThat(table.values(1)).isEqualTo(table.valuesByLibrary(1)).containsExactly(-18);
  }

  private void assertValue(Object type, String stored, Consumer<Group> row, Object expected)
      throws IOException {
    HandwrittenDeltaTable table =
        new HandwrittenDeltaTable(Files.createTempDirectory(folder, "table"));
    table.commit(
        0,
        PROTOCOL,
        metadata(Map.of(), List.of(), field("c", type)),
        action("add", table.file("f", stored, List.of(row))));

    assertThat(table.values(0)).singleElement().isEqualTo(expected);
    assertThat(table.valuesByLibrary(0)).singleElement().isEqualTo(expected);
  }
}
