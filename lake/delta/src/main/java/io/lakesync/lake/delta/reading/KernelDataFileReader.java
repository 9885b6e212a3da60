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
import io.lakesync.lake.api.Vector;
import io.lakesync.lake.common.TableReadCallable;
import io.lakesync.lake.delta.kernel.KernelInternals;
import io.lakesync.lake.delta.kernel.KernelSchemaAndValueConverter;
import io.lakesync.lake.delta.log.DeltaDataFile;
import io.lakesync.lake.parquet.RequestedColumn;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Reads one data file with Delta Kernel's own Parquet reader, for verification.
 *
 * @param fileSchema the columns as the file stores them
 */
public record KernelDataFileReader(
    TableStorage storage,
    DeltaColumnValueOrigins readState,
    DeltaDataFile file,
    MessageType fileSchema) {

  public void read(List<RequestedColumn> columns, LongPredicate isDeleted, Consumer<Batch> sink) {
    List<Field> stored =
        columns.stream()
            .filter(column -> !(column instanceof RequestedColumn.Constant))
            .map(RequestedColumn::field)
            .toList();
    List<KernelColumnReader> readers =
        explained(() -> KernelColumnReader.ofFields(stored, fileSchema, readState.mapping()));
    try (CloseableIterator<FileReadResult> batches = explained(() -> open(stored, readers))) {
      while (explained(batches::hasNext)) {
        sink.accept(
            explained(() -> undeletedRows(batches.next().getData(), columns, readers, isDeleted)));
      }
    } catch (IOException e) {
      throw explain(e);
    }
  }

  private CloseableIterator<FileReadResult> open(
      List<Field> stored, List<KernelColumnReader> readers) throws IOException {
    StructType schema =
        KernelColumnReader.schema(stored, readers, readState.mapping())
            .addMetadataColumn("_lakesync_row_index", MetadataColumnSpec.ROW_INDEX);
    FileStatus status =
        FileStatus.of(file.absolutePath(storage.root()).toString(), file.size(), file.modified());
    return DefaultEngine.create(storage.configuration())
        .getParquetHandler()
        .readParquetFiles(KernelInternals.iteratorOf(status), schema, Optional.empty());
  }

  private Batch undeletedRows(
      ColumnarBatch data,
      List<RequestedColumn> columns,
      List<KernelColumnReader> readers,
      LongPredicate isDeleted) {
    ColumnVector indexes = data.getColumnVector(data.getSchema().length() - 1);
    int[] rows =
        IntStream.range(0, data.getSize())
            .filter(row -> !isDeleted.test(indexes.getLong(row)))
            .toArray();
    List<Vector> vectors = new ArrayList<>();
    int position = 0;
    for (RequestedColumn requested : columns) {
      Field column = requested.field();
      @Nullable Object[] values = new Object[rows.length];
      if (readState.isPartition(column)) {
        String text = file.partitionValue(readState.mapping().physicalName(column));
        Arrays.fill(values, KernelSchemaAndValueConverter.partitionValue(column, text));
      } else if (requested instanceof RequestedColumn.Constant constant) {
        Arrays.fill(values, constant.value());
      } else {
        KernelColumnReader reader = readers.get(position);
        ColumnVector vector = data.getColumnVector(position++);
        Arrays.setAll(values, i -> reader.getter().get(vector, rows[i]));
      }
      vectors.add(new Vector.Boxed(values));
    }
    return new Batch(rows.length, vectors);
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
