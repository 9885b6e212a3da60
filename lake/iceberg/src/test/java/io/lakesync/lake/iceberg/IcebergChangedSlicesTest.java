package io.lakesync.lake.iceberg;

import static io.lakesync.lake.iceberg.IcebergTestTable.row;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestWriter;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergChangedSlicesTest {
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "id", Types.IntegerType.get()),
          optional(2, "region", Types.StringType.get()));
  private static final PartitionSpec BY_REGION =
      PartitionSpec.builderFor(SCHEMA).identity("region").build();
  private static final List<String> REGIONS = List.of("east", "north", "south");

  @TempDir Path folder;
  private IcebergTestTable written;
  private Snapshot last;
  private List<Slice> slices;

  @Test
  void theChangedManifestsTurnEachListingIntoTheNext() throws IOException {
    written = new IcebergTestTable(folder, FileFormat.PARQUET, 2, BY_REGION);
    List<DataFile> files = new ArrayList<>();
    for (String region : REGIONS) {
      files.add(written.in(region).append(row(1, region), row(2, region)));
      files.add(written.append(row(3, region), row(4, region)));
    }
    start();
    long beforeDeletes = written.table.currentSnapshot().snapshotId();

    written.in("north").append(row(5, "north"));
    assertFollows(0, 1);
    written.in("east").commit(written.positions(0, files.get(0)));
    assertFollows(1, 1);
    written.in("south").commit(written.positions(1, files.get(4), files.get(5)));
    assertFollows(2, 2);
    // It numbers the shared delete files anew, which changes the locators in the south too.
    written.in("north").deleteKeys(List.of("id"), row(3));
    assertFollows(3, 3);
    written.table.rewriteManifests().clusterBy(file -> "all").commit();
    assertFollows(0, 0);
    written.table.newDelete().deleteFile(files.get(1)).commit();
    assertFollows(1, 0);
    written.table.updateSpec().removeField("region").commit();
    written.in().deleteKeys(List.of("id"), row(1));
    assertFollows(5, 5);
    written.table.manageSnapshots().rollbackTo(beforeDeletes).commit();
    assertFollows(6, 6);
  }

  @Test
  void onlyTheManifestsOfWhatChangedAreRead() throws IOException {
    written = new IcebergTestTable(folder, FileFormat.PARQUET, 2, BY_REGION);
    written.in("east").append(row(1, "east"));
    String ofEast = written.table.currentSnapshot().dataManifests(written.table.io()).get(0).path();
    DataFile north = written.in("north").append(row(2, "north"));
    start();
    written.table.io().deleteFile(ofEast);
    written.append(row(3, "north"));
    written.commit(written.positions(0, north));

    List<Slice> added = new ArrayList<>();
    assertThat(changes(added)).contains(Set.of(north.location()));
    assertThat(added).hasSize(2);
  }

  @Test
  void nothingIsToldAfterExpiryOrAChangeOfSchema() throws IOException {
    written = new IcebergTestTable(folder, FileFormat.PARQUET, 2, BY_REGION);
    written.in("east").append(row(1, "east"));
    start();
    written.append(row(2, "east"));
    written.table.expireSnapshots().expireSnapshotId(Long.parseLong(last.id())).commit();
    List<Slice> added = new ArrayList<>();
    assertThat(changes(added)).isEmpty();

    start();
    written.table.updateSchema().updateColumn("id", Types.LongType.get()).commit();
    assertThat(changes(added)).isEmpty();
    assertThat(added).isEmpty();
  }

  @Test
  void nothingIsToldIfAManifestIsAppendedAgainAfterARollback() throws IOException {
    written = new IcebergTestTable(folder, FileFormat.PARQUET, 2, BY_REGION);
    DataFile file = written.in("east").append(row(1, "east"), row(2, "east"));
    written.table.newDelete().deleteFile(file).commit();
    long empty = written.table.currentSnapshot().snapshotId();
    ManifestWriter<DataFile> manifest =
        ManifestFiles.write(
            2, BY_REGION, written.table.io().newOutputFile("file:" + folder + "/own.avro"), null);
    try (manifest) {
      manifest.add(file);
    }
    written.table.newFastAppend().appendManifest(manifest.toManifestFile()).commit();
    start();
    written.table.manageSnapshots().rollbackTo(empty).commit();
    written.table.newFastAppend().appendManifest(manifest.toManifestFile()).commit();

    assertThat(written.slices()).hasSameSizeAs(slices).isNotEqualTo(slices);
    assertThat(changes(new ArrayList<>())).isEmpty();
  }

  @Test
  void deletesAreFollowedInAPartitionWhoseColumnWasDropped() throws IOException {
    written = new IcebergTestTable(folder, FileFormat.PARQUET, 2, BY_REGION);
    DataFile one = written.in("east").append(row(1, "east"), row(2, "east"));
    DataFile other = written.append(row(3, "east"), row(4, "east"));
    DeleteFile deletes = written.positions(0, one, other);
    written.table.updateSpec().removeField("region").commit();
    written.table.updateSchema().deleteColumn("region").commit();
    start();
    written.commit(deletes);

    assertFollows(2, 2);
  }

  /** PyIceberg does that to the files that a table had in format version 1. */
  @Test
  void deletesStillApplyIfARewrittenManifestOverstatesItsLeastSequenceNumber() throws IOException {
    written = new IcebergTestTable(folder, FileFormat.PARQUET, 2, BY_REGION);
    DataFile file = written.in("east").append(row(1, "east"), row(2, "east"));
    written.append(row(3, "east"));
    written.commit(written.positions(0, file));
    start();
    written.table.rewriteManifests().clusterBy(any -> "all").commit();
    overstateLeastSequenceNumbers(written.table.currentSnapshot().manifestListLocation());

    assertFollows(0, 0);
  }

  private void overstateLeastSequenceNumbers(String manifestList) throws IOException {
    FileIO io = written.table.io();
    ByteArrayOutputStream changed = new ByteArrayOutputStream();
    try (DataFileStream<GenericRecord> manifests =
            new DataFileStream<>(
                io.newInputFile(manifestList).newStream(), new GenericDatumReader<>());
        DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.create(manifests.getSchema(), changed);
      for (GenericRecord manifest : manifests) {
        manifest.put("min_sequence_number", manifest.get("sequence_number"));
        out.append(manifest);
      }
    }
    try (OutputStream out = io.newOutputFile(manifestList).createOrOverwrite()) {
      changed.writeTo(out);
    }
  }

  private void start() {
    try (LakeTable lake = written.open()) {
      last = lake.latest();
      slices = IcebergTestTable.slices(lake, last);
    }
  }

  private Optional<Set<String>> changes(List<Slice> added) {
    try (LakeTable lake = written.open()) {
      return lake.changedSlices(last, lake.latest(), last.columns(), (s, bounds) -> added.add(s));
    }
  }

  private void assertFollows(int removals, int additions) {
    List<Slice> expected = new ArrayList<>();
    Set<String> removed = changes(expected).orElseThrow();
    assertThat(List.of(removed.size(), expected.size())).containsExactly(removals, additions);
    try (LakeTable lake = written.open()) {
      slices.stream().filter(slice -> !removed.contains(lake.keyOf(slice))).forEach(expected::add);
    }
    start();
    assertThat(slices).containsExactlyInAnyOrderElementsOf(expected);
  }
}
