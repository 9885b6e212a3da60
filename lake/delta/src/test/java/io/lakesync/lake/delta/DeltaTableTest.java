package io.lakesync.lake.delta;

import static io.lakesync.lake.delta.HandwrittenDeltaTable.METADATA;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.PROTOCOL;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.action;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.field;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.inlineVector;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.metadata;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.protocol;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.remove;
import static io.lakesync.lake.delta.HandwrittenDeltaTable.storedVector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.delta.kernel.internal.deletionvectors.Base85Codec;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeFormat;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class DeltaTableTest {
  @TempDir Path folder;
  private HandwrittenDeltaTable table;

  @BeforeEach
  void placeTheTableUnderAnOddName() {
    table = new HandwrittenDeltaTable(folder.resolve("a b%20#?+[c]*:d"));
  }

  @Test
  void theFormatIsAServiceThatKnowsItsTables() throws IOException {
    LakeFormat format = ServiceLoader.load(LakeFormat.class).findFirst().orElseThrow();
    assertThat(format.name()).isEqualTo("delta");
    assertThat(format.holdsTable(table.location())).isFalse();

    table.commit(0, PROTOCOL, METADATA);

    assertThat(format.holdsTable(table.location())).isTrue();
  }

  @Test
  void pathsMayBeOddOrAbsolute() throws IOException {
    Map<String, Object> cloned = new HandwrittenDeltaTable(folder).file("other table/f", 2);
    cloned.put("path", folder.resolve("other table/f").toUri().toString());
    table.commit(0, PROTOCOL, METADATA, table.add("p=a b%3A+#/f:1", 1), action("add", cloned));

    assertThat(table.values(0)).containsExactlyInAnyOrder(1, 2);
  }

  @Test
  void anAbsolutePathIsTheSameFileWithOrWithoutItsScheme() throws IOException {
    Map<String, Object> file = new HandwrittenDeltaTable(folder).file("f", 1);
    file.put("path", folder.resolve("f").toUri().getRawPath());
    table.commit(0, PROTOCOL, METADATA, action("add", file));
    assertThat(table.values(0)).containsExactly(1);

    table.commit(1, remove(folder.resolve("f").toUri().toString()));

    assertThat(table.slices()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"d/f, ./d/f", "./d/f, d/f", "d/f, d//f", "d/./f, e/../d/f", "ROOTd/f, ROOTd/./f"})
  void redundantPartsOfAPathNameTheSameFile(String added, String removed) throws IOException {
    String root = table.root().toUri().getRawPath() + "/";
    Map<String, Object> file = table.file("d/f", 1);
    file.put("path", added.replace("ROOT", root));
    String remove = remove(removed.replace("ROOT", root));
    table.commit(0, PROTOCOL, METADATA, action("add", file));
    assertThat(table.values(0)).containsExactly(1);

    table.commit(1, remove);
    assertThat(table.slices()).isEmpty();

    table.log("00000000000000000000.checkpoint.a.json", PROTOCOL, METADATA, action("add", file));
    assertThat(table.slices()).isEmpty();
  }

  @Test
  void aFileAddedInTwoSpellingsCountsOnce() throws IOException {
    Map<String, Object> file = table.file("f", 1);
    table.commit(0, PROTOCOL, METADATA, action("add", file));
    file.put("path", "./f");
    table.commit(1, action("add", file));

    assertThat(table.values(0)).containsExactly(1);
  }

  @Test
  void blankLinesAndAByteOrderMarkCountForNothing() throws IOException {
    String mark = Character.toString(0xfeff);
    table.commit(0, mark + PROTOCOL, "", METADATA, " \t\r", table.add("f", 1), "", "");
    table.commit(1, "\n".repeat(3000), table.add("g", 2));

    assertThat(table.values(0)).containsExactlyInAnyOrder(1, 2);
  }

  @Test
  void onlyTheNewestMetadataNeedsASchema() throws IOException {
    String bare = action("metaData", Map.of("id", "the-id"));
    table.commit(0, PROTOCOL, bare);
    refused(table::latest, "no schema at version 0");
    table.commit(1, bare, METADATA, table.add("f", 1));
    assertThat(table.values(0)).containsExactly(1);
    table.commit(2, bare);
    refused(table::latest, "no schema at version 2");
    table.commit(3, METADATA);
    assertThat(table.values(0)).containsExactly(1);
  }

  @Test
  void aNullPropertyIsUnset() throws IOException {
    Map<String, String> properties = new HashMap<>();
    properties.put("delta.columnMapping.mode", null);
    table.commit(
        0, PROTOCOL, metadata(properties, List.of(), field("n", "integer")), table.add("f", 1));

    assertThat(table.values(0)).containsExactly(1);
  }

  @Test
  void anUnpartitionedFileNeedsNoPartitionValues() throws IOException {
    Map<String, Object> file = table.file("f", 1);
    file.remove("partitionValues");
    table.commit(0, PROTOCOL, METADATA, action("add", file));

    assertThat(table.values(0)).containsExactly(1);
  }

  @Test
  void aChecksumStandsInForOlderCommitsUnlessItIsDamaged() throws IOException {
    table.commit(0, PROTOCOL, METADATA);
    table.commit(1, table.add("f", 1));
    table.commit(2, table.add("g", 2));
    table.log("00000000000000000001.crc", "{\"proto");
    assertThat(table.latest().tableId()).isEqualTo("the-id");

    String both = PROTOCOL.substring(0, PROTOCOL.length() - 1) + "," + METADATA.substring(1);
    table.log("00000000000000000001.crc", both.replace("metaData", "metadata"));
    table.commit(0, "unreadable");
    assertThat(table.latest().tableId()).isEqualTo("the-id");

    table.commit(2, METADATA.replace("the-id", "newer"));
    assertThat(table.latest().tableId()).isEqualTo("newer");
  }

  @Test
  void theLastActionOnAFileWins() throws IOException {
    String first = table.add("first", 1);
    String second = table.add("second", 2);
    table.commit(0, PROTOCOL, METADATA, first, second);
    table.commit(1, remove("first"), first, second, remove("second"));

    assertThat(table.values(0)).containsExactly(1);
  }

  @Test
  void theDigitsOfTheLocaleChangeNothing() throws IOException {
    String add = table.add("f", 1);
    table.commit(10, add);
    table.log("00000000000000000010.checkpoint.a-b.json", PROTOCOL, METADATA, add);
    table.log("_last_checkpoint", "{\"version\":10}");
    table.commit(11, table.add("g", 2));
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("ar-EG"));
    try {
      assertThat(table.values(0)).containsExactlyInAnyOrder(1, 2);
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void deletionVectorsAreInlineRelativeOrAbsolute() throws IOException {
    UUID id = new UUID(1, 2);
    Path relative = table.root().resolve("ab/deletion_vector_" + id + ".bin");
    Path absolute = folder.resolve("else where%.bin");
    table.commit(
        0,
        PROTOCOL,
        METADATA,
        withVector(table.file("i", 1, 2), inlineVector(0)),
        withVector(
            table.file("u", 3, 4),
            storedVector(relative, "u", "ab" + Base85Codec.encodeUUID(id), 1)),
        withVector(
            table.file("p", 5, 6), storedVector(absolute, "p", absolute.toUri().toString(), 0)));
    assertThat(table.values(0)).containsExactlyInAnyOrder(2, 3, 6);

    Files.write(absolute, new byte[60]);
    refused(() -> table.values(0), "deletion vector of p is damaged");
    Files.write(absolute, new byte[3]);
    refused(() -> table.values(0), "deletion vector of p is damaged");
    Files.delete(absolute);
    refused(() -> table.values(0), "missing", "else where%.bin");
  }

  @Test
  void aVectorKeepsTheFileIdAndGivesItsRowsWithoutTheFile() throws IOException {
    Map<String, Object> file = table.file("f", 1, 2, 3);
    table.commit(0, PROTOCOL, METADATA, action("add", file));
    Slice stored = table.slices().get(0);
    table.commit(1, remove("f"), withVector(file, inlineVector(2)));
    Slice slice = table.slices().get(0);

    assertThat(stored.changes()).isNull();
    assertThat(slice.changes())
        .isEqualTo(
            new DataFileWithDeletesOrLogs(
                DataFileWithDeletesOrLogs.Kind.POSITION_DELETES,
                stored.id(),
                stored.bytes(),
                true));
    try (LakeTable lake = table.open()) {
      Snapshot snapshot = lake.latest();
      assertThat(lake.deletedRows(snapshot, slice, new Part(0, 2)).stream()).containsExactly(2);
      assertThat(lake.deletedRows(snapshot, slice, new Part(1, 2)).stream()).isEmpty();
      Files.delete(table.root().resolve("f"));
      assertThat(lake.deletedRows(snapshot, slice, Part.WHOLE).stream()).containsExactly(2);
    }
  }

  @Test
  void aVectorOfMillionsOfRowsAppliesToTheWholeFileAndToEachPart() throws IOException {
    int half = 1_100_000;
    AtomicInteger next = new AtomicInteger();
    Map<String, Object> file =
        table.file(
            "f",
            "required int32 n;",
            Collections.nCopies(2 * half, row -> row.add("n", next.getAndIncrement() / 1000)));
    RoaringBitmap deleted = RoaringBitmap.bitmapOfRange(0, 2L * half);
    deleted.andNot(RoaringBitmap.bitmapOf(7000, half - 1, half, 2 * half - 2));
    table.commit(0, PROTOCOL, METADATA, withVector(file, inlineVector(deleted)));
    Slice slice = table.slices().get(0);

    assertThat(table.values(0)).containsExactly(7, 1099, 1100, 2199);
    try (LakeTable lake = table.open()) {
      Snapshot snapshot = lake.latest();
      assertThat(lake.deletedRows(snapshot, slice, Part.WHOLE).cardinality())
          .isEqualTo(2 * half - 4);
      BitSet second = lake.deletedRows(snapshot, slice, Part.ofRows(1, 2));
      second.flip(0, half);
      assertThat(second.stream()).containsExactly(0, half - 2);
    }
  }

  @Test
  void aSlicesIdChangesWithWhatDecidesItsRowsAndOnlyThen() throws IOException {
    Map<String, Object> file = table.file("f", 1);
    table.commit(0, PROTOCOL, METADATA, action("add", file));
    String id = table.slices().get(0).id();
    Map<String, Object> changes =
        Map.of(
            "path",
            "g",
            "size",
            9,
            "modificationTime",
            9,
            "partitionValues",
            Map.of("p", "1"),
            "deletionVector",
            inlineVector(0),
            "stats",
            "{}");

    for (Map.Entry<String, Object> change : changes.entrySet()) {
      Map<String, Object> changed = new HashMap<>(file);
      changed.put(change.getKey(), change.getValue());
      table.commit(1, remove("f"), action("add", changed));

      assertThat(table.slices())
          .singleElement()
          .matches(
              slice -> slice.id().equals(id) == change.getKey().equals("stats"), change.getKey());
    }
  }

  @Test
  void aSliceIsReadWithoutTheLog() throws IOException {
    Map<String, Object> file = table.file("f", 1);
    file.put("partitionValues", Map.of("day", "2024-02-29"));
    Path commit =
        table.commit(
            0,
            PROTOCOL,
            metadata(Map.of(), List.of("day"), field("day", "date"), field("n", "long")),
            action("add", file));
    Snapshot snapshot = table.latest();
    List<Slice> slices = table.slices();
    Files.delete(commit);

    assertThat(table.values(snapshot, slices, 0)).containsExactly(LocalDate.of(2024, 2, 29));
    assertThat(table.values(snapshot, slices, 1)).containsExactly(1L);
  }

  @ParameterizedTest
  @CsvSource({"name, n, 1", "id, other, 7"})
  void aMappedColumnIsFoundByItsPhysicalNameOrId(String mode, String name, int id)
      throws IOException {
    Map<String, Object> field = new HashMap<>(field("renamed", "integer"));
    field.put(
        "metadata", Map.of("delta.columnMapping.physicalName", name, "delta.columnMapping.id", id));
    table.commit(
        0,
        protocol(List.of("columnMapping"), List.of("columnMapping")),
        metadata(Map.of("delta.columnMapping.mode", mode), List.of(), field),
        table.add("f", 5));

    assertThat(table.values(0)).containsExactly(5);
  }

  @Test
  void anUnreadableTypeSpoilsOnlyItsColumn() throws IOException {
    String metadata =
        metadata(
            Map.of(),
            List.of(),
            field("n", "integer"),
            field("s", "hologram"),
            field("nothing", "quaternion"),
            field("span", "interval day"));
    table.commit(
        0,
        protocol(List.of("variantType"), List.of("variantType", "writersOnly")),
        metadata,
        table.add("f", 1));

    assertThat(table.values(0)).containsExactly(1);
    refused(() -> table.values(1), "\"s\"", "hologram");
    refused(() -> table.values(2), "\"nothing\"", "quaternion");
  }

  @Test
  void anotherHistoryHasAnotherFingerprint() throws IOException {
    table.commit(0, PROTOCOL, METADATA);
    table.commit(1, table.add("one", 1));
    try (LakeTable open = table.open()) {
      Snapshot before = open.latest();
      assertThat(table.latest()).isEqualTo(before);

      table.commit(1, table.add("another", 2));

      assertThat(open.latest().fingerprint()).isNotEqualTo(before.fingerprint());
      refused(() -> open.slices(before, slice -> {}), "version 1 changed");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"version\":0,\"size\":1}",
        "{\"version\":1,\"size\":1}",
        "{\"version\":50,\"size\":1}",
        "{\"ver",
        ""
      })
  void aWrongCheckpointHintChangesNothing(String hint) throws IOException {
    table.commit(0, PROTOCOL, METADATA, table.add("f", 1));
    table.commit(1, table.add("g", 2));
    table.log("_last_checkpoint", hint);

    assertThat(table.values(0)).containsExactlyInAnyOrder(1, 2);
  }

  @Test
  void aHalfWrittenCommitIsRefused() throws IOException {
    table.commit(0, PROTOCOL, METADATA, table.add("f", 1));

    table.commit(1);
    refused(table::latest, "00000000000000000001.json is empty");
    table.commit(1, remove("f"), "{\"add\":{\"pa");
    refused(table::slices, "incomplete JSON");
  }

  @Test
  void aBrokenLogIsRefused() throws IOException {
    refused(table::latest, "no table was found");
    Path stray = table.commit(1, PROTOCOL, METADATA);
    refused(table::latest, "commit 0, which is missing");
    Files.delete(stray);
    table.commit(0, PROTOCOL);
    refused(table::latest, "no metadata action");
    table.commit(0, METADATA);
    refused(table::latest, "no protocol action");
    table.commit(2, PROTOCOL);
    refused(table::latest, "commit 1, which is missing");
  }

  @Test
  void anUnknownProtocolIsRefused() throws IOException {
    table.commit(
        0, METADATA, action("protocol", Map.of("minReaderVersion", 9, "minWriterVersion", 9)));
    refused(table::latest, "reader version 9");
    table.commit(0, METADATA, protocol(List.of("telepathy"), List.of("telepathy")));
    refused(table::latest, "reader feature telepathy");
    table.commit(0, METADATA, protocol(List.of("catalogManaged"), List.of("catalogManaged")));
    refused(table::latest, "catalog-managed");
    table.commit(0, METADATA, protocol(List.of("catalogOwned-preview"), List.of()));
    refused(table::latest, "catalog-managed");
  }

  @Test
  void aReaderFeatureIsNotAdmittedJustBecauseKernelKnowsIt() throws IOException {
    List<String> features = List.of("rowTracking", "deletionVectors", "collations");
    table.commit(0, METADATA, protocol(features, features));

    refused(table::latest, "reader feature collations, rowTracking, which");
  }

  @Test
  void aMissingDataFileIsRefused() throws IOException {
    table.commit(0, PROTOCOL, METADATA, table.add("vacuumed", 1));
    Files.delete(table.root().resolve("vacuumed"));

    refused(() -> table.values(0), "missing", "vacuumed");
  }

  @Test
  void onlyAVersionInTheLogCanBePinned() throws IOException {
    table.commit(0, PROTOCOL, METADATA);
    Snapshot first = table.latest();
    table.commit(1, table.add("f", 1));

    try (LakeTable open = table.open()) {
      assertThat(open.at("0")).isEqualTo(first);
      refused(() -> open.at("2"), "no version 2", "up to 1");
      refused(() -> open.at("-1"), "not a Delta version");
    }
  }

  @Test
  void theSinksExceptionPassesThrough() throws IOException {
    table.commit(0, PROTOCOL, METADATA, table.add("f", 1));
    table.commit(1, table.add("g", 1));
    RuntimeException thrown = new IllegalStateException("Enough");

    try (LakeTable open = table.open()) {
      assertThatThrownBy(
              () ->
                  open.slices(
                      open.latest(),
                      slice -> {
                        throw thrown;
                      }))
          .isSameAs(thrown);
    }
  }

  private static String withVector(Map<String, Object> file, Map<String, Object> vector) {
    file.put("deletionVector", vector);
    return action("add", file);
  }

  private static void refused(ThrowingCallable call, String... words) {
    assertThatThrownBy(call).isInstanceOf(LakeException.class).hasMessageContainingAll(words);
  }
}
