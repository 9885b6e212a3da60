package io.lakesync.lake.delta.reading;

import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.types.MetadataColumnSpec;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.common.BatchLimits;
import io.lakesync.lake.common.RowBatcher;
import io.lakesync.lake.common.TableReadCallable;
import io.lakesync.lake.delta.kernel.KernelInternals;
import io.lakesync.lake.delta.kernel.KernelSchemaAndValueConverter;
import io.lakesync.lake.delta.log.DeltaDataFile;
import io.lakesync.lake.parquet.ParquetFileWithBoundedRowGroups;
import io.lakesync.lake.parquet.RequestedColumn;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Reads one data file with Delta Kernel's own Parquet reader, for verification.
 *
 * @param readable the data file, or a copy of it
 * @param fileSchema the columns as the file stores them
 * @param size of the columns that are read
 */
public record KernelDataFileReader(
    TableStorage storage,
    DeltaSnapshotReadSpec readState,
    DeltaDataFile file,
    ParquetFileWithBoundedRowGroups readable,
    MessageType fileSchema,
    SliceSize size) {
  private static final String BATCH_ROWS_OPTION = "delta.kernel.default.parquet.reader.batch-size";
  private static final int DEFAULT_BATCH_ROWS = 1024;

  public void read(List<RequestedColumn> columns, LongPredicate isDeleted, Consumer<Batch> sink) {
    List<Field> stored =
        columns.stream()
            .filter(column -> !(column instanceof RequestedColumn.Constant))
            .map(RequestedColumn::field)
            .toList();
    List<KernelColumnReadSpec> readers =
        explained(() -> KernelColumnReadSpec.ofFields(stored, fileSchema, readState.mapping()));
    // Kernel batches rows by their number, and decoded variants take many times their stored size.
    RowBatcher rows =
        new RowBatcher(columns.stream().map(column -> column.field().name()).toList(), sink);
    try (CloseableIterator<FileReadResult> batches = explained(() -> open(stored, readers))) {
      while (explained(batches::hasNext)) {
        ColumnarBatch data = explained(() -> batches.next().getData());
        List<IntFunction<@Nullable Object>> values =
            explained(() -> valuesByRow(data, columns, readers));
        ColumnVector indexes = data.getColumnVector(data.getSchema().length() - 1);
        IntStream.range(0, data.getSize())
            .filter(row -> !isDeleted.test(indexes.getLong(row)))
            .forEach(
                row ->
                    rows.add(
                        explained(() -> values.stream().map(value -> value.apply(row)).toArray())));
      }
      rows.flush();
    } catch (IOException e) {
      throw explain(e);
    }
  }

  private CloseableIterator<FileReadResult> open(
      List<Field> stored, List<KernelColumnReadSpec> readers) throws IOException {
    StructType schema =
        KernelColumnReadSpec.schema(stored, readers, readState.mapping())
            .addMetadataColumn("_lakesync_row_index", MetadataColumnSpec.ROW_INDEX);
    FileStatus status =
        FileStatus.of(readable.path().toString(), readable.length(), file.modified());
    long rowsThatFit = BatchLimits.BATCH_BYTES * size.rows() / Math.max(1, size.decodedBytes());
    Configuration configuration = storage.configuration();
    configuration.setLong(BATCH_ROWS_OPTION, Math.min(DEFAULT_BATCH_ROWS, rowsThatFit + 1));
    return DefaultEngine.create(configuration)
        .getParquetHandler()
        .readParquetFiles(KernelInternals.iteratorOf(status), schema, Optional.empty());
  }

  /** For each column, a function from a row of the batch to its value. */
  private List<IntFunction<@Nullable Object>> valuesByRow(
      ColumnarBatch data, List<RequestedColumn> columns, List<KernelColumnReadSpec> readers) {
    List<IntFunction<@Nullable Object>> values = new ArrayList<>();
    int position = 0;
    for (RequestedColumn requested : columns) {
      Field column = requested.field();
      if (readState.isPartition(column)) {
        String text = file.partitionValue(readState.mapping().physicalName(column));
        Object value = KernelSchemaAndValueConverter.partitionValue(column, text);
        values.add(row -> value);
      } else if (requested instanceof RequestedColumn.Constant constant) {
        values.add(row -> constant.value());
      } else {
        KernelColumnReadSpec reader = readers.get(position);
        ColumnVector vector = data.getColumnVector(position++);
        values.add(row -> reader.getter().get(vector, row));
      }
    }
    return values;
  }

  private <T> T explained(TableReadCallable<T> step) {
    try {
      return step.run();
    } catch (IOException | RuntimeException | LinkageError e) {
      throw explain(e);
    }
  }

  private LakeException explain(Throwable failure) {
    return storage.explainLibraryFailure(failure, "Delta Kernel", file.path());
  }
}
