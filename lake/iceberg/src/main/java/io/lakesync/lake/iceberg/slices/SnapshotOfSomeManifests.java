package io.lakesync.lake.iceberg.slices;

import static java.lang.Long.MAX_VALUE;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/**
 * A snapshot that shows only some of its data manifests. Iceberg's scan then reads no others, and
 * still matches their files with the snapshot's deletes, for which it has no public call.
 */
@SuppressWarnings("deprecation") // The interface still demands its deprecated methods.
record SnapshotOfSomeManifests(Snapshot whole, List<ManifestFile> data) implements Snapshot {
  /** The table, with this in place of the whole snapshot. */
  @SuppressWarnings("serial") // It is never serialized.
  Table asTable(TableMetadata metadata, FileIO io) {
    return new BaseTable(new StaticTableOperations(metadata, io), metadata.location(), r -> {}) {
      @Override
      public Snapshot snapshot(long id) {
        return id == snapshotId() ? SnapshotOfSomeManifests.this : super.snapshot(id);
      }
    };
  }

  @Override
  public List<ManifestFile> dataManifests(FileIO io) {
    return data;
  }

  /**
   * No delete applies to a data file that is newer than it. A manifest that carries files over may
   * not tell their age: PyIceberg records its own sequence number as the least if theirs is 0.
   */
  @Override
  public List<ManifestFile> deleteManifests(FileIO io) {
    long oldest =
        data.stream()
            .mapToLong(manifest -> manifest.hasExistingFiles() ? 0 : manifest.minSequenceNumber())
            .min()
            .orElse(MAX_VALUE);
    return whole.deleteManifests(io).stream()
        .filter(manifest -> manifest.sequenceNumber() >= oldest)
        .toList();
  }

  @Override
  public List<ManifestFile> allManifests(FileIO io) {
    return Stream.concat(data.stream(), deleteManifests(io).stream()).toList();
  }

  @Override
  public long sequenceNumber() {
    return whole.sequenceNumber();
  }

  @Override
  public long snapshotId() {
    return whole.snapshotId();
  }

  @Override
  public Long parentId() {
    return whole.parentId();
  }

  @Override
  public long timestampMillis() {
    return whole.timestampMillis();
  }

  @Override
  public String operation() {
    return whole.operation();
  }

  @Override
  public Map<String, String> summary() {
    return whole.summary();
  }

  @Override
  public Iterable<DataFile> addedDataFiles(FileIO io) {
    return whole.addedDataFiles(io);
  }

  @Override
  public Iterable<DataFile> removedDataFiles(FileIO io) {
    return whole.removedDataFiles(io);
  }

  @Override
  public String manifestListLocation() {
    return whole.manifestListLocation();
  }

  @Override
  public Integer schemaId() {
    return whole.schemaId();
  }
}
