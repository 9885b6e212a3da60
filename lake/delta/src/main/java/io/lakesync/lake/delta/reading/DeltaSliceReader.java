package io.lakesync.lake.delta.reading;

import io.delta.kernel.engine.Engine;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.delta.log.DeltaDataFile;
import io.lakesync.lake.delta.log.DeltaErrorExplainer;
import io.lakesync.lake.parquet.ParquetFile;
import io.lakesync.lake.parquet.ParquetFileWithBoundedRowGroups;
import io.lakesync.lake.parquet.RequestedColumn;
import io.lakesync.lake.parquet.RowRange;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * Reads the slices of a Delta table, without using its log. The methods are those of {@link
 * io.lakesync.lake.api.LakeTable}.
 */
public final class DeltaSliceReader {
  private final TableStorage storage;
  private final DeltaErrorExplainer errors;
  private final DeletionVectorLoader deletionVectors;

  public DeltaSliceReader(TableStorage storage, Engine engine, DeltaErrorExplainer errors) {
    this.storage = storage;
    this.errors = errors;
    this.deletionVectors = new DeletionVectorLoader(storage, engine, errors);
  }

  public SliceSize size(Snapshot snapshot, Slice slice, List<Field> columns) {
    DeltaDataFile file = DeltaDataFile.of(slice);
    DeltaSnapshotReadSpec readState =
        CanonicalJsonCodec.read(snapshot.readState(), DeltaSnapshotReadSpec.class);
    try (ParquetFile parquet = open(file)) {
      return parquet.size(requestedColumns(readState, columns, file, parquet));
    } catch (IOException e) {
      throw storage.explain(e);
    }
  }

  public int rowGroups(Slice slice) {
    try (ParquetFile parquet = open(DeltaDataFile.of(slice))) {
      return parquet.rowGroups();
    } catch (IOException e) {
      throw storage.explain(e);
    }
  }

  public void read(
      Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
    DeltaDataFile file = DeltaDataFile.of(slice);
    DeltaSnapshotReadSpec readState =
        CanonicalJsonCodec.read(snapshot.readState(), DeltaSnapshotReadSpec.class);
    try (ParquetFile parquet = open(file)) {
      List<RequestedColumn> requested = requestedColumns(readState, columns, file, parquet);
      parquet.read(
          part,
          requested,
          range -> deletedRows(file, range),
          new CharPaddingSink(readState, columns, errors, sink));
    } catch (IOException e) {
      throw storage.explain(e);
    }
  }

  public BitSet deletedRows(Slice slice, Part part) {
    DeltaDataFile file = DeltaDataFile.of(slice);
    return file.deletionVector() == null ? new BitSet() : deletedRows(file, rowsOf(file, part));
  }

  private BitSet deletedRows(DeltaDataFile file, RowRange range) {
    DeltaDataFile.DeletionVector vector = file.deletionVector();
    return vector == null ? new BitSet() : deletionVectors.deletedRows(vector, file.path(), range);
  }

  public void readByLibrary(
      Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
    DeltaDataFile file = DeltaDataFile.of(slice);
    DeltaSnapshotReadSpec readState =
        CanonicalJsonCodec.read(snapshot.readState(), DeltaSnapshotReadSpec.class);
    try (ParquetFile footer = open(file);
        ParquetFileWithBoundedRowGroups readable =
            ParquetFileWithBoundedRowGroups.of(
                storage, file.absolutePath(storage.root()), file.size())) {
      List<RequestedColumn> requested = requestedColumns(readState, columns, file, footer);
      new KernelDataFileReader(
              storage, readState, file, readable, footer.schema(), footer.size(requested))
          .read(requested, isDeleted(file), new CharPaddingSink(readState, columns, errors, sink));
    } catch (IOException e) {
      throw storage.explain(e);
    }
  }

  private List<RequestedColumn> requestedColumns(
      DeltaSnapshotReadSpec readState,
      List<Field> columns,
      DeltaDataFile file,
      ParquetFile parquet) {
    return errors.explained(
        () ->
            columns.stream()
                .map(column -> readState.requestedColumn(column, file, parquet))
                .toList());
  }

  private LongPredicate isDeleted(DeltaDataFile file) {
    DeltaDataFile.DeletionVector vector = file.deletionVector();
    return vector == null ? row -> false : deletionVectors.isDeleted(vector, file.path());
  }

  private RowRange rowsOf(DeltaDataFile file, Part part) {
    if (part.equals(Part.WHOLE)) {
      return RowRange.ALL;
    }
    try (ParquetFile parquet = open(file)) {
      return parquet.rowsOf(part);
    } catch (IOException e) {
      throw storage.explain(e);
    }
  }

  private ParquetFile open(DeltaDataFile file) {
    return errors.explained(
        () -> ParquetFile.open(storage, file.absolutePath(storage.root()), file.size()));
  }
}
