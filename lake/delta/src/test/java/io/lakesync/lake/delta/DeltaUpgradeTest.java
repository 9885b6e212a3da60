package io.lakesync.lake.delta;

import static io.lakesync.lake.delta.HandwrittenDeltaTable.PROTOCOL;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.action;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.field;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.list;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.map;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.metadata;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.struct;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.CanonicalJsonCodec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A segment that the first release built is kept if its slices' ids and its fields' read rules are
 * unchanged. So those must change wherever that release's rows could be wrong, and nowhere else.
 */
class DeltaUpgradeTest {
  private static final String DECLARED = "__CHAR_VARCHAR_TYPE_STRING";

  /** The physical name of a field that was added under column mapping. */
  private static final String ADDED = "col-5f422f40-de70-45b2-88ab-1d5c90e94db1";

  @TempDir Path folder;
  private HandwrittenDeltaTable table;

  @BeforeEach
  void placeTheTable() {
    table = new HandwrittenDeltaTable(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "f, string, a, 0000000000000001exDn27vEa2ynFlCh-bDddPEv, true",
    "./f, string, a, 0000000000000001j8b9R2SMMdPl1Zdy6cgYtWL6, true",
    "f, integer, '', 00000000000000016yvN5vHxmBWzlDv1TptHYdIq, true",
    "f, string, '', 00000000000000016yvN5vHxmBWzlDv1TptHYdIq, false",
    "f, binary, '', 00000000000000016yvN5vHxmBWzlDv1TptHYdIq, false"
  })
  void aSliceKeepsItsReleasedIdUnlessItsPartitionIsEmptyText(
      String path, String type, String value, String releasedId, boolean kept) throws IOException {
    Map<String, Object> add =
        Map.of(
            "path", path, "size", 9, "modificationTime", 1, "partitionValues", Map.of("p", value));
    table.commit(
        0, PROTOCOL, metadata(Map.of(), List.of("p"), field("p", type)), action("add", add));

    assertThat(table.slices()).map(Slice::id).map(releasedId::equals).containsExactly(kept);
  }

  @Test
  void everyMirrorListsItsSlicesOnceMore() throws IOException {
    Path commit = table.commit(0, PROTOCOL, HandwrittenDeltaTable.METADATA);
    String released = Files.getLastModifiedTime(commit).toMillis() + "-" + Files.size(commit) + "-";

    assertThat(table.latest().fingerprint()).isEqualTo(released + "-r2");
  }

  @Test
  void onlyADefaultOrACharGivesAFieldARule() throws IOException {
    Object pair = struct(field("a", "string"), field("b", "string"));
    String metadata =
        metadata(
            Map.of(),
            List.of(),
            field("plain", list(map(pair))),
            field("varchar", "string", Map.of(DECLARED, "varchar(3)")),
            field("null", "long", Map.of("EXISTS_DEFAULT", "NULL", "CURRENT_DEFAULT", "1")),
            field("default", "long", Map.of("EXISTS_DEFAULT", "42")),
            field("char", "string", Map.of(DECLARED, "char(3)")),
            field("s", pair, Map.of(DECLARED, "struct<a:string,b:char(2)>")));
    table.commit(0, PROTOCOL, metadata);
    List<Field> columns = table.latest().columns();

    assertThat(columns)
        .map(Field::readRule)
        .containsExactly("", "", "", "default 42", "padded to [3]", "padded to [0, 2]");
    assertThat(columns.get(5).type().children())
        .map(Field::readRule)
        .containsExactly("", "padded to [2]");
  }

  /** The struct has the id 1, and one field. Another column follows it. */
  @ParameterizedTest
  @CsvSource({
    ADDED + ", 2, 3, false", // Nothing was dropped.
    ADDED + ", 2, 4, false", // Its first field is still there.
    ADDED + ", 4, 3, true", // Its first field was dropped.
    "a, 2, 3, false", // It is older than the mapping, and nothing was dropped.
    "col-1, 2, 4, true", // A user chose that name.
    "a, 2, 4, true" // The dropped field may be older than the first one.
  })
  void aStructHasARuleOnlyIfAllItsStoredFieldsMayBeGone(
      String physicalName, int fieldId, int nextColumnId, boolean ruled) throws IOException {
    Object struct = struct(mapped(physicalName, "integer", fieldId));
    Map<String, String> properties =
        Map.of("delta.columnMapping.mode", "name", "delta.columnMapping.maxColumnId", "4");
    for (Object type : List.of(struct, list(struct), map(struct))) {
      Object next = mapped("next", "long", nextColumnId);
      table.commit(0, PROTOCOL, metadata(properties, List.of(), mapped("s", type, 1), next));

      assertThat(table.latest().columns())
          .map(Field::readRule)
          .containsExactly(ruled ? "struct outlives its fields" : "", "");
    }
  }

  @Test
  void droppingAColumnThatIsYoungerThanTheMappingGivesAnOlderStructNoRule() throws IOException {
    Object struct = struct(mapped("a", "integer", 2), mapped(ADDED, "integer", 3));
    Map<String, String> properties =
        Map.of("delta.columnMapping.mode", "name", "delta.columnMapping.maxColumnId", "4");
    table.commit(0, PROTOCOL, metadata(properties, List.of(), mapped("s", struct, 1)));

    assertThat(table.latest().columns()).map(Field::readRule).containsExactly("");
  }

  @Test
  void aSnapshotInAReleasedPlanIsStillRead() throws IOException {
    table.commit(0, PROTOCOL, HandwrittenDeltaTable.METADATA, table.add("f", 1));
    String released =
        """
        {"tableId":"the-id","id":"0","fingerprint":"1-2-",
         "columns":[{"name":"n","physicalId":"n","bookkeeping":false,
           "type":{"kind":"INT","precision":0,"scale":0,"children":[],"label":""}}],
         "readState":"{\\"mapping\\":\\"NONE\\",\\"partitionColumns\\":[]}"}\
        """;
    Snapshot snapshot = CanonicalJsonCodec.read(released, Snapshot.class);

    assertThat(snapshot.columns()).isEqualTo(table.latest().columns());
    assertThat(table.values(snapshot, table.slices(), 0)).containsExactly(1);
  }

  private static Object mapped(String name, Object type, int id) {
    return field(
        name, type, Map.of("delta.columnMapping.id", id, "delta.columnMapping.physicalName", name));
  }
}
