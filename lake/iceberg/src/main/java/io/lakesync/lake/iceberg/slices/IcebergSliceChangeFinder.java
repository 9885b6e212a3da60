package io.lakesync.lake.iceberg.slices;

import io.lakesync.lake.api.Slice;
import io.lakesync.lake.iceberg.slices.IcebergSliceFinder.SliceWithBounds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Finds the slices in which two snapshots differ. It reads the manifests that only one of them has,
 * and those of the partitions whose delete files differ. Neither need descend from the other.
 */
public final class IcebergSliceChangeFinder {
  /** Comparing more data files than this takes as much time and heap as a whole listing. */
  private static final int MOST_FILES_COMPARED = 200_000;

  private final TableMetadata metadata;
  private final Snapshot from;
  private final Snapshot to;
  private final FileIO io;

  /**
   * What makes the one snapshot's slices the other's.
   *
   * @param removed the paths of data files
   */
  public record Changes(Set<String> removed, List<SliceWithBounds> added) {}

  public IcebergSliceChangeFinder(TableMetadata metadata, long from, long to, FileIO io) {
    this.metadata = metadata;
    this.from = metadata.snapshot(from);
    this.to = metadata.snapshot(to);
    this.io = io;
  }

  /** The path of the slice's data file. */
  public static String keyOf(Slice slice) {
    return DataFileAndDeletesDescriptor.of(slice).file().path();
  }

  /** Empty if too much has changed, or the manifests are not as a usual writer leaves them. */
  public Optional<Changes> find(List<NestedField> bounded) throws IOException {
    if (hasManifestAppendedAgain()) {
      return Optional.empty();
    }
    ChangedDeleteFiles deletes = new ChangedDeleteFiles(metadata, from, to, io);
    List<ManifestFile> common = new ArrayList<>(to.dataManifests(io));
    common.retainAll(Set.copyOf(from.dataManifests(io)));
    common.removeIf(deletes::sharedMayChange);
    List<ManifestFile> older = without(from.dataManifests(io), common);
    List<ManifestFile> newer = without(to.dataManifests(io), common);
    if (liveFiles(older) + liveFiles(newer) > MOST_FILES_COMPARED) {
      return Optional.empty();
    }
    List<SliceWithBounds> before = slices(from, older, path -> true, List.of());
    List<SliceWithBounds> after = slices(to, newer, path -> true, bounded);
    Set<String> touched = deletes.dataFilesWithOwnChanges();
    common.removeIf(manifest -> !deletes.ownMayChange(manifest));
    after.addAll(slices(to, common, touched::contains, bounded));
    return compare(byPath(before), byPath(after), touched);
  }

  /**
   * A manifest's files take their sequence number from the commit that appended it. If it is
   * appended again, as after a rollback, other deletes apply to them though the path is the same.
   */
  private boolean hasManifestAppendedAgain() {
    Map<String, List<Long>> before = sequenceNumbersByManifest(from);
    Map<String, List<Long>> after = sequenceNumbersByManifest(to);
    return after.entrySet().stream()
        .anyMatch(now -> !before.getOrDefault(now.getKey(), now.getValue()).equals(now.getValue()));
  }

  private Map<String, List<Long>> sequenceNumbersByManifest(Snapshot snapshot) {
    return snapshot.allManifests(io).stream()
        .collect(
            Collectors.groupingBy(
                ManifestFile::path,
                Collectors.mapping(ManifestFile::sequenceNumber, Collectors.toList())));
  }

  private static Optional<Changes> compare(
      Map<String, List<SliceWithBounds>> before,
      Map<String, List<SliceWithBounds>> after,
      Set<String> touched) {
    boolean hasCopies =
        Stream.concat(before.values().stream(), after.values().stream())
            .anyMatch(copies -> copies.size() > 1);
    if (hasCopies
        || !touched.stream().allMatch(p -> before.containsKey(p) || after.containsKey(p))) {
      return Optional.empty();
    }
    Set<String> removed = new HashSet<>(before.keySet());
    removed.addAll(touched);
    List<SliceWithBounds> added = new ArrayList<>();
    after.forEach(
        (path, now) -> {
          List<SliceWithBounds> then = before.get(path);
          if (then != null && then.get(0).slice().equals(now.get(0).slice())) {
            removed.remove(path);
          } else {
            added.addAll(now);
          }
        });
    return Optional.of(new Changes(removed, added));
  }

  private List<SliceWithBounds> slices(
      Snapshot snapshot,
      List<ManifestFile> manifests,
      Predicate<String> wanted,
      List<NestedField> bounded)
      throws IOException {
    List<SliceWithBounds> slices = new ArrayList<>();
    if (!manifests.isEmpty()) {
      new IcebergSliceFinder(metadata, snapshot.snapshotId(), io)
          .find(manifests, wanted, bounded, slices::add);
    }
    return slices;
  }

  private static Map<String, List<SliceWithBounds>> byPath(List<SliceWithBounds> slices) {
    return slices.stream().collect(Collectors.groupingBy(found -> keyOf(found.slice())));
  }

  /** Two manifests are equal if their paths are. */
  static List<ManifestFile> without(List<ManifestFile> manifests, List<ManifestFile> others) {
    Set<ManifestFile> unwanted = Set.copyOf(others);
    return manifests.stream().filter(manifest -> !unwanted.contains(manifest)).toList();
  }

  /** Format version 1 need not count them. */
  private static long liveFiles(List<ManifestFile> manifests) {
    return manifests.stream()
        .flatMap(manifest -> Stream.of(manifest.addedFilesCount(), manifest.existingFilesCount()))
        .mapToLong(count -> Objects.requireNonNullElse(count, MOST_FILES_COMPARED))
        .sum();
  }
}
