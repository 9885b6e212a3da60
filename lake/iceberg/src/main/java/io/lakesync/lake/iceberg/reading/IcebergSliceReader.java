package io.lakesync.lake.iceberg.reading;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.UnsupportedTypeRules;
import io.lakesync.lake.iceberg.slices.DataFileAndDeletesDescriptor;
import io.lakesync.lake.iceberg.slices.SharedDeleteFileNumbering;
import io.lakesync.lake.iceberg.snapshots.IcebergSnapshotReadSpec;
import io.lakesync.lake.iceberg.source.TableMetadataAndStorage;
import io.lakesync.lake.parquet.SkippedRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Reads the slices of an Iceberg table, and applies their deletes. The methods are those of {@link
 * io.lakesync.lake.api.LakeTable}, but leave it to the caller to explain a failure.
 */
public final class IcebergSliceReader {
  private final TableMetadataAndStorage source;
  private final DeleteKeyMemoryBudget keyMemory;
  private final SharedDeletes sharedDeletes;
  private final CachingDeleteLoader deleteCache;
  private final EqualityDeleteIndex equalityDeletes;

  /** Finds the delete files of a snapshot that apply to more than one data file. */
  public interface SharedDeletes {
    SharedDeleteFileNumbering of(Snapshot snapshot) throws IOException;
  }

  public IcebergSliceReader(
      TableMetadataAndStorage source,
      DeleteKeyMemoryBudget keyMemory,
      SharedDeletes sharedDeletes) {
    this.source = source;
    this.keyMemory = keyMemory;
    this.sharedDeletes = sharedDeletes;
    this.deleteCache = new CachingDeleteLoader(source.io());
    this.equalityDeletes = new EqualityDeleteIndex(keyMemory);
  }

  public int rowGroups(Slice slice) throws IOException {
    return DataOrDeleteFileReader.rowGroups(source, DataFileAndDeletesDescriptor.of(slice).file());
  }

  public SliceSize size(Snapshot snapshot, Slice slice, List<Field> columns) throws IOException {
    IcebergSnapshotReadSpec state = IcebergSnapshotReadSpec.of(snapshot);
    return new DataOrDeleteFileReader(source, state.mapping())
        .size(DataFileAndDeletesDescriptor.of(slice), state.fields(requireSupported(columns)));
  }

  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink)
      throws IOException {
    IcebergSnapshotReadSpec state = IcebergSnapshotReadSpec.of(snapshot);
    DataFileAndDeletesDescriptor locator = DataFileAndDeletesDescriptor.of(slice);
    DataOrDeleteFileReader rows = new DataOrDeleteFileReader(source, state.mapping());
    List<NestedField> fields = state.fields(requireSupported(columns));
    rows.read(locator, fields, part, deletedRows(snapshot, locator, part, rows), sink);
  }

  public BitSet deletedRows(Snapshot snapshot, Slice slice, Part part) throws IOException {
    DataFileAndDeletesDescriptor locator = DataFileAndDeletesDescriptor.of(slice);
    DataOrDeleteFileReader rows =
        new DataOrDeleteFileReader(source, IcebergSnapshotReadSpec.of(snapshot).mapping());
    return deletedRows(snapshot, locator, part, rows).within(rows.rowsOf(locator, part));
  }

  /** Loads the deletes of a part. The result must be asked for that part's range. */
  private SkippedRows deletedRows(
      Snapshot snapshot,
      DataFileAndDeletesDescriptor locator,
      Part part,
      DataOrDeleteFileReader rows)
      throws IOException {
    DeleteFilesOfDataFile deletes = deletes(snapshot, locator);
    PositionDeleteIndex positions = deleteCache.deletedPositions(locator, deletes);
    BitSet deleted = equalityDeletes.deletedRows(rows, locator, part, deletes);
    return range -> {
      positions.forEach(row -> range.addTo(deleted, row));
      return deleted;
    };
  }

  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink)
      throws IOException {
    IcebergSnapshotReadSpec state = IcebergSnapshotReadSpec.of(snapshot);
    DataFileAndDeletesDescriptor locator = DataFileAndDeletesDescriptor.of(slice);
    new IcebergVerificationReader(
            source, state.mapping(), locator, state.fields(requireSupported(columns)))
        .readApplyingDeletes(deletes(snapshot, locator), deleteCache, keyMemory, sink);
  }

  /** Gives the memory of the cached equality deletes back to the budget. */
  public void releaseDeleteKeys() {
    equalityDeletes.clear();
  }

  private static List<Field> requireSupported(List<Field> columns) {
    columns.forEach(UnsupportedTypeRules::requireSupported);
    return columns;
  }

  private DeleteFilesOfDataFile deletes(Snapshot snapshot, DataFileAndDeletesDescriptor locator)
      throws IOException {
    List<DeleteFile> files = new ArrayList<>(locator.ownDeleteFiles());
    if (locator.sharedDeletes().isEmpty()) {
      return new DeleteFilesOfDataFile(files, List.of());
    }
    SharedDeleteFileNumbering shared = sharedDeletes.of(snapshot);
    files.addAll(shared.decode(locator.sharedDeletes()));
    return new DeleteFilesOfDataFile(files, shared.schemas());
  }
}
