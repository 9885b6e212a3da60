package io.lakesync.lake.iceberg;

import static io.lakesync.lake.api.DataFileWithDeletesOrLogs.Kind.KEY_DELETES;
import static io.lakesync.lake.api.DataFileWithDeletesOrLogs.Kind.POSITION_DELETES;
import static io.lakesync.lake.iceberg.IcebergTestTable.row;
import static io.lakesync.lake.iceberg.IcebergTestTable.unpartitioned;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.iceberg.reading.DeleteKeyMemoryBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestWriter;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergDeletesTest {
  private static final Types.NestedField ID = optional(1, "id", Types.IntegerType.get());
  private static final Types.NestedField REGION = optional(2, "region", Types.StringType.get());
  private static final PartitionSpec BY_REGION =
      PartitionSpec.builderFor(new Schema(ID, REGION)).identity("region").build();
  private static final List<String> BY_ID = List.of("id");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO", "ORC"})
  void aKeyDeletesOnlyOlderRowsOfItsPartition(FileFormat format) throws IOException {
    IcebergTestTable written = new IcebergTestTable(folder, format, 2, BY_REGION);
    written.in("south").append(row(1, "south"), row(2, "south"));
    written.in("north").append(row(1, "north"), row(2, "north"), row(null, "north"));
    written.deleteKeys(BY_ID, row(1), row((Object) null));
    written.append(row(1, "north"), row(3, "north"));
    written.deleteKeys(List.of("id", "region"), row(3, "north"));
    written.in("south").deleteKeys(BY_ID, row(2));
    written.table.updateSchema().updateColumn("id", Types.LongType.get()).commit();

    assertThat(written.rows()).containsExactly("1 south", "2 north", "1 north");

    written.table.updateSpec().removeField("region").commit();
    written.in().deleteKeys(BY_ID, row(1L));
    assertThat(written.rows("region")).containsExactly("north");
  }

  @Test
  void keysMayBeNestedBinaryUnmirrorableOrDropped() throws IOException {
    PartitionSpec spec =
        unpartitioned(
            ID,
            optional(2, "place", Types.StructType.of(optional(9, "city", REGION.type()))),
            optional(3, "raw", Types.BinaryType.get()),
            optional(4, "opens", Types.TimeType.get()));
    IcebergTestTable written = new IcebergTestTable(folder, FileFormat.PARQUET, 2, spec);
    written.append(
        IntStream.range(0, 4)
            .mapToObj(i -> row(i, row("c" + i), UTF_8.encode("r" + i), LocalTime.of(i, 0)))
            .toArray(List[]::new));
    written.deleteKeys(List.of("place.city"), row(row("c0")));
    written.deleteKeys(List.of("raw"), row(UTF_8.encode("r1")));
    written.deleteKeys(List.of("opens"), row(LocalTime.of(2, 0)));
    written.table.updateSchema().deleteColumn("raw").commit();

    assertThat(written.rows("id")).containsExactly("3");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void deletesCountPositionsAcrossThePartsOfAFile(boolean byLibrary) throws IOException {
    PartitionSpec spec =
        unpartitioned(
            ID, optional(2, "place", Types.StructType.of(optional(9, "city", REGION.type()))));
    IcebergTestTable written = new IcebergTestTable(folder, FileFormat.PARQUET, 2, spec);
    DataFile file = written.append(numbers(0, 500));
    written.commit(written.positions(250, file));
    written.deleteKeys(BY_ID, row(3), row(333), row(499));
    if (byLibrary) {
      // Only Iceberg's own reader handles a struct whose stored fields have all been dropped.
      written
          .table
          .updateSchema()
          .addColumn("place", "zip", ID.type())
          .deleteColumn("place.city")
          .commit();
    }

    List<String> rows = new ArrayList<>();
    try (LakeTable lake = written.open()) {
      Snapshot snapshot = lake.latest();
      Slice slice = written.slices().get(0);
      assertThat(lake.rowGroups(slice)).isGreaterThan(3);
      for (int i = 0; i < 3; i++) {
        rows.addAll(read(lake, snapshot, slice, Part.ofRows(i, 3)));
      }
    }
    assertThat(rows)
        .isEqualTo(
            IntStream.range(0, 500)
                .filter(id -> !Set.of(3, 250, 333, 499).contains(id))
                .mapToObj(id -> id + " null")
                .toList());
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO", "ORC"})
  void aFileOfPositionsMayNameSeveralDataFiles(FileFormat format) throws IOException {
    IcebergTestTable written = new IcebergTestTable(folder, format, 2, unpartitioned(ID));
    DataFile first = written.append(numbers(0, 3));
    DataFile second = written.append(numbers(3, 6));
    written.append(numbers(6, 8));
    written.commit(written.positions(1, first, second));
    written.commit(written.positions(0, second));

    assertThat(written.rows()).containsExactly("0", "2", "5", "6", "7");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO", "ORC"})
  void eachPartIsItsStoredRowsLessItsDeletedRows(FileFormat format) throws IOException {
    IcebergTestTable written = new IcebergTestTable(folder, format, 2, unpartitioned(ID));
    DataFile file = written.append(numbers(0, 500));
    Slice stored = written.slices().get(0);
    written.commit(written.positions(250, file));
    written.commit(written.positions(498, file));
    Slice byPosition = written.slices().get(0);
    written.deleteKeys(BY_ID, row(3), row(250), row(333));
    Slice byKey = written.slices().get(0);

    assertThat(stored.changes()).isNull();
    assertThat(List.of(byPosition.changes(), byKey.changes()))
        .containsExactly(
            new DataFileWithDeletesOrLogs(
                POSITION_DELETES, stored.id(), stored.bytes(), stored.splittable()),
            new DataFileWithDeletesOrLogs(
                KEY_DELETES, stored.id(), stored.bytes(), stored.splittable()));
    try (LakeTable lake = written.open()) {
      Snapshot snapshot = lake.latest();
      for (Part first : List.of(Part.WHOLE, new Part(0, 3), new Part(0, 9), Part.ofRows(0, 4))) {
        List<String> deleted = new ArrayList<>();
        for (int index = 0; index < first.count(); index++) {
          Part part = first.withIndex(index);
          List<String> rows = read(lake, snapshot, stored, part);
          if (part.cut() == Part.Cut.ROWS) {
            assertThat(rows).hasSize(125).startsWith(Integer.toString(125 * index));
          }
          lake.deletedRows(snapshot, byKey, part).stream()
              .mapToObj(rows::get)
              .forEach(deleted::add);
          rows.removeAll(deleted);
          assertThat(read(lake, snapshot, byKey, part)).isEqualTo(rows);
        }
        assertThat(deleted).containsExactly("3", "250", "333", "498");
      }
    }
  }

  @Test
  void deletedPositionsOfAWholeFileAreFoundWithoutTheFile() throws IOException {
    IcebergTestTable written =
        new IcebergTestTable(folder, FileFormat.PARQUET, 2, unpartitioned(ID));
    List<DataFile> files = List.of(written.append(numbers(0, 3)), written.append(numbers(3, 6)));
    DeleteFile shared = written.commit(written.positions(1, files.get(0), files.get(1)));
    written.append(numbers(6, 9));
    files.forEach(file -> written.table.io().deleteFile(file.location()));

    try (LakeTable lake = written.open()) {
      Snapshot snapshot = lake.latest();
      List<Slice> slices = written.slices();
      assertThat(slices).map(Slice::hasDeletes).containsExactly(true, true, false);
      for (Slice slice : slices.subList(0, 2)) {
        assertThat(lake.deletedRows(snapshot, slice, Part.WHOLE).stream()).containsExactly(1);
        written.table.io().deleteFile(shared.location());
      }
    }
  }

  @Test
  void eachCopyOfAFileKeepsAFileIdOfItsOwn() throws IOException {
    PartitionSpec spec = PartitionSpec.builderFor(new Schema(ID)).truncate("id", 10).build();
    IcebergTestTable written = new IcebergTestTable(folder, FileFormat.PARQUET, 2, spec);
    DataFile file = written.in(0).append(numbers(0, 3));
    AppendFiles copies = written.table.newFastAppend();
    for (int partition : List.of(0, 10, 20)) {
      DataFile copy =
          DataFiles.builder(spec).copy(file).withPartitionPath("id_trunc=" + partition).build();
      copies.appendManifest(manifestOf(written, copy));
    }
    copies.commit();
    List<String> ids = written.slices().stream().map(Slice::id).toList();

    for (int partition : List.of(0, 20, 10)) {
      written.in(partition).deleteKeys(BY_ID, row(1));
      assertThat(written.slices()).map(Slice::fileId).containsExactlyInAnyOrderElementsOf(ids);
    }
    assertThat(ids).hasSize(4).doesNotHaveDuplicates();
    assertThat(written.slices()).allMatch(Slice::hasDeletes);
  }

  /** Appending manifests is the only way to add one path several times in a commit. */
  private ManifestFile manifestOf(IcebergTestTable written, DataFile file) throws IOException {
    String path = "file:" + folder.resolve(UUID.randomUUID() + ".avro");
    ManifestWriter<DataFile> writer =
        ManifestFiles.write(2, written.table.spec(), written.table.io().newOutputFile(path), null);
    try (writer) {
      writer.add(file);
    }
    return writer.toManifestFile();
  }

  @Test
  void aDeleteFileChangesOnlyTheSlicesThatItCanAffect() throws Exception {
    IcebergTestTable written = new IcebergTestTable(folder, FileFormat.PARQUET, 2, BY_REGION);
    written.in("south").append(numbers(0, 10));
    written.in("north");
    List<DataFile> north = new ArrayList<>();
    for (int start = 0; start < 30; start += 10) {
      north.add(written.append(numbers(start, start + 10)));
    }

    assertThat(changed(written, () -> written.deleteKeys(BY_ID, row(5)))).containsExactly(1);
    assertThat(changed(written, () -> written.commit(written.positions(0, north.get(1)))))
        .containsExactly(2);
    assertThat(changed(written, () -> written.deleteKeys(BY_ID, row(99)))).isEmpty();
    north.sort(Comparator.comparing(DataFile::location));
    DeleteFile two = written.positions(1, north.get(0), north.get(1));
    DeleteFile bounded =
        FileMetadata.deleteFileBuilder(written.table.spec())
            .copy(two)
            .withMetrics(
                new Metrics(2L, null, null, null, null, path(north.get(0)), path(north.get(1))))
            .build();
    assertThat(changed(written, () -> written.commit(bounded))).hasSize(2);
    assertThat(
            changed(
                written,
                () -> {
                  written.table.rewriteManifests().clusterBy(file -> 0).commit();
                  return null;
                }))
        .isEmpty();
    assertThat(written.rows()).hasSize(36);
  }

  @Test
  void aDeleteFileIsReadOnceForAllItsDataFiles() throws IOException {
    IcebergTestTable written =
        new IcebergTestTable(folder, FileFormat.PARQUET, 2, unpartitioned(ID));
    DataFile first = written.append(numbers(0, 3));
    DataFile second = written.append(numbers(3, 6));
    List<DeleteFile> deletes =
        List.of(
            written.deleteKeys(BY_ID, row(0), row(5)),
            written.commit(written.positions(1, first, second)));

    List<String> rows = new ArrayList<>();
    try (LakeTable lake = written.open()) {
      Snapshot snapshot = lake.latest();
      for (Slice slice : written.slices()) {
        rows.addAll(read(lake, snapshot, slice, Part.WHOLE));
        deletes.forEach(file -> written.table.io().deleteFile(file.location()));
      }
    }
    assertThat(rows).containsExactly("2", "3");
    assertThatThrownBy(written::rows)
        .isInstanceOf(LakeException.class)
        .hasMessageContaining("missing");
  }

  @Test
  void keysMakeRoomForTheNextPartitionsAndTooManyForOneFileAreRefused() throws IOException {
    IcebergTestTable written = new IcebergTestTable(folder, FileFormat.PARQUET, 2, BY_REGION);
    for (String region : List.of("north", "south")) {
      written.in(region).append(numbers(0, 1001));
      written.deleteKeys(BY_ID, numbers(0, 1000));
    }
    DeleteKeyMemoryBudget forOne = new DeleteKeyMemoryBudget(150_000);

    assertThat(ownRows(written, forOne)).containsExactly("1000 north", "1000 south");
    assertThatCode(() -> forOne.reserve(150_000))
        .as("closing gives it back")
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> ownRows(written, new DeleteKeyMemoryBudget(50_000)))
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll("equality deletes", "rewrite_data_files");
  }

  @Test
  void tasksThatEachNeedMostOfTheMemoryBudgetTakeTurns() throws Exception {
    IcebergTestTable written = new IcebergTestTable(folder, FileFormat.AVRO, 2, BY_REGION);
    for (String region : List.of("north", "south")) {
      written.in(region).append(numbers(0, 1001));
      written.deleteKeys(BY_ID, numbers(0, 1000));
    }
    DeleteKeyMemoryBudget forOne = new DeleteKeyMemoryBudget(150_000);
    ExecutorService threads = Executors.newFixedThreadPool(6);
    try (LakeTable one = new IcebergTable(written.location(), forOne);
        LakeTable other = new IcebergTable(written.location(), forOne)) {
      Snapshot snapshot = one.latest();
      List<Slice> slices = written.slices();
      List<Callable<List<String>>> reads = new ArrayList<>();
      for (int i = 0; i < 12; i++) {
        LakeTable lake = i % 3 == 0 ? one : other;
        Slice slice = slices.get(i % 2);
        reads.add(() -> read(lake, snapshot, slice, Part.WHOLE));
      }
      List<Future<List<String>>> results = threads.invokeAll(reads);
      for (int i = 0; i < results.size(); i++) {
        assertThat(results.get(i).get()).containsExactly(i % 2 == 0 ? "1000 north" : "1000 south");
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static List<String> read(LakeTable lake, Snapshot snapshot, Slice slice, Part part) {
    List<String> rows = new ArrayList<>();
    lake.read(
        snapshot, slice, part, snapshot.columns(), IcebergTestTable.into(rows, snapshot.columns()));
    return rows;
  }

  private static List<String> ownRows(IcebergTestTable written, DeleteKeyMemoryBudget budget) {
    List<String> rows = new ArrayList<>();
    try (LakeTable lake = new IcebergTable(written.location(), budget)) {
      Snapshot snapshot = lake.latest();
      for (Slice slice : written.slices()) {
        rows.addAll(read(lake, snapshot, slice, Part.WHOLE));
      }
    }
    return rows;
  }

  /** The indexes, in the order of writing, of the slices whose ids the change alters. */
  private static List<Integer> changed(IcebergTestTable written, Callable<?> change)
      throws Exception {
    List<Slice> before = written.slices();
    change.call();
    List<Slice> after = written.slices();
    return IntStream.range(0, after.size())
        .filter(i -> !after.get(i).id().equals(before.get(i).id()))
        .boxed()
        .toList();
  }

  private static Map<Integer, ByteBuffer> path(DataFile file) {
    return Map.of(MetadataColumns.DELETE_FILE_PATH.fieldId(), UTF_8.encode(file.location()));
  }

  private static List<?>[] numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(List::of).toArray(List[]::new);
  }
}
