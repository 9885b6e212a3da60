package io.lakesync.lake.iceberg.slices;

import static io.lakesync.lake.iceberg.slices.IcebergSliceChangeFinder.without;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.ManifestFileUtil;
import org.apache.iceberg.util.Pair;
import org.apache.iceberg.util.PartitionSet;

/**
 * Compares the delete files of two snapshots, and says which data manifests the difference can
 * affect. A data file's own deletes apply to it alone, and shared ones to several files.
 */
final class ChangedDeleteFiles {
  /** For other values, Iceberg's test of a manifest's partitions can fail on their class alone. */
  private static final Set<Class<?>> PLAIN_VALUES = Set.of(String.class, Integer.class, Long.class);

  private final TableMetadata metadata;
  private final FileIO io;
  private final Set<String> dataFiles = new HashSet<>();
  private final PartitionSet ofOwn;
  private final PartitionSet ofShared;

  ChangedDeleteFiles(TableMetadata metadata, Snapshot from, Snapshot to, FileIO io)
      throws IOException {
    this.metadata = metadata;
    this.io = io;
    this.ofOwn = PartitionSet.create(metadata.specsById());
    this.ofShared = PartitionSet.create(metadata.specsById());
    List<ManifestFile> before = from.deleteManifests(io);
    List<ManifestFile> after = to.deleteManifests(io);
    List<ManifestFile> gone = without(before, after);
    List<ManifestFile> fresh = without(after, before);
    List<DeleteFile> inGone = read(gone);
    List<DeleteFile> inFresh = read(fresh);
    noteOwnThatOthersLack(inGone, inFresh);
    noteOwnThatOthersLack(inFresh, inGone);
    boolean renumbered =
        !Stream.concat(inGone.stream(), inFresh.stream()).allMatch(ContentFileUtil::isFileScoped)
            || !without(before, gone).equals(without(after, fresh));
    if (renumbered) {
      // A locator names shared deletes by their numbers, so even an unchanged one changes it.
      Stream.concat(inGone.stream(), read(after).stream())
          .filter(file -> !ContentFileUtil.isFileScoped(file))
          .forEach(file -> ofShared.add(file.specId(), file.partition()));
    }
  }

  /** The paths of the data files whose own deletes differ. */
  Set<String> dataFilesWithOwnChanges() {
    return dataFiles;
  }

  /** Whether the manifest may have one of those data files. */
  boolean ownMayChange(ManifestFile data) {
    return mayHave(data, ofOwn);
  }

  /** Whether the manifest may have a data file whose shared deletes, or their numbers, differ. */
  boolean sharedMayChange(ManifestFile data) {
    return mayHave(data, ofShared);
  }

  private boolean mayHave(ManifestFile data, PartitionSet partitions) {
    return !partitions.isEmpty()
        && (partitions.stream().anyMatch(this::rulesOutNothing)
            || ManifestFileUtil.canContainAny(data, partitions, metadata.specsById()));
  }

  /**
   * An equality delete with no partition applies to every partition. Once a partition's source
   * column is dropped, its values read as null, which the manifests' summaries do not expect.
   */
  private boolean rulesOutNothing(Pair<Integer, StructLike> partition) {
    StructLike values = partition.second();
    PartitionSpec spec = metadata.spec(partition.first());
    return spec.isUnpartitioned()
        || spec.fields().stream().anyMatch(by -> spec.schema().findField(by.sourceId()) == null)
        || IntStream.range(0, values.size())
            .mapToObj(position -> values.get(position, Object.class))
            .anyMatch(value -> value != null && !PLAIN_VALUES.contains(value.getClass()));
  }

  private void noteOwnThatOthersLack(List<DeleteFile> files, List<DeleteFile> others) {
    Set<String> same = others.stream().map(ChangedDeleteFiles::identity).collect(toSet());
    for (DeleteFile file : files) {
      if (ContentFileUtil.isFileScoped(file) && !same.contains(identity(file))) {
        dataFiles.add(ContentFileUtil.referencedDataFileLocation(file));
        ofOwn.add(file.specId(), file.partition());
      }
    }
  }

  private static String identity(DeleteFile file) {
    return file.location() + " " + file.contentOffset() + " " + file.dataSequenceNumber();
  }

  private List<DeleteFile> read(List<ManifestFile> manifests) throws IOException {
    List<DeleteFile> files = new ArrayList<>();
    for (ManifestFile manifest : manifests) {
      try (ManifestReader<DeleteFile> entries =
          ManifestFiles.readDeleteManifest(manifest, io, metadata.specsById())) {
        // The bounds of this column can say which data file a position delete is for.
        Set<Integer> path = Set.of(MetadataColumns.DELETE_FILE_PATH.fieldId());
        entries.forEach(file -> files.add(file.copyWithStats(path)));
      }
    }
    return files;
  }
}
