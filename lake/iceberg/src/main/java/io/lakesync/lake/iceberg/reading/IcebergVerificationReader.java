package io.lakesync.lake.iceberg.reading;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.common.RowBatcher;
import io.lakesync.lake.iceberg.schema.IcebergValueConverter;
import io.lakesync.lake.iceberg.slices.DataFileAndDeletesDescriptor;
import io.lakesync.lake.iceberg.source.TableMetadataAndStorage;
import io.lakesync.lake.parquet.ParquetFileWithBoundedRowGroups;
import io.lakesync.lake.parquet.RowRange;
import io.lakesync.lake.parquet.SkippedRows;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Files;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.DeleteFilter;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.data.GenericDataUtil;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Reads some columns of one file with Iceberg's own generic readers. */
public record IcebergVerificationReader(
    TableMetadataAndStorage source,
    @Nullable NameMapping mapping,
    DataFileAndDeletesDescriptor file,
    List<NestedField> columns) {
  /** The approximate heap for each key in the library's set of deleted keys. */
  private static final int KEY_BYTES = 256;

  void read(RowRange range, SkippedRows skipped, Consumer<Batch> sink) throws IOException {
    Schema schema = new Schema(columns.stream().distinct().toList());
    BitSet deleted = skipped.within(range);
    AtomicLong next = new AtomicLong();
    try (CloseableIterable<Record> records = open(schema)) {
      emit(
          CloseableIterable.filter(records, row -> range.keeps(next.getAndIncrement(), deleted)),
          schema,
          sink);
    }
  }

  long countRows() throws IOException {
    try (CloseableIterable<Record> records = open(new Schema(MetadataColumns.ROW_POSITION))) {
      return StreamSupport.stream(records.spliterator(), false).count();
    }
  }

  /** Reads the file, and lets the library apply the delete files too. */
  public void readApplyingDeletes(
      DeleteFilesOfDataFile deletes,
      DeleteLoader loader,
      DeleteKeyMemoryBudget keyMemory,
      Consumer<Batch> sink)
      throws IOException {
    long bytes =
        KEY_BYTES * deletes.equalityDeletes().stream().mapToLong(DeleteFile::recordCount).sum();
    DeleteKeyMemoryBudget.Work reading =
        () -> {
          Filter filter = new Filter(file, deletes.files(), withKeys(deletes), loader);
          keyMemory.reserve(bytes);
          try (CloseableIterable<Record> records = open(filter.requiredSchema())) {
            emit(filter.filter(records), filter.requiredSchema(), sink);
          } finally {
            keyMemory.release(bytes);
          }
        };
    if (bytes == 0) {
      reading.run();
    } else {
      keyMemory.run(file.file().path(), reading);
    }
  }

  /**
   * The requested columns plus the equality delete keys. The library adds a key column by itself
   * only if it is a top-level column of the current schema.
   */
  private Schema withKeys(DeleteFilesOfDataFile deletes) {
    Map<Integer, NestedField> fields = new LinkedHashMap<>();
    columns.forEach(column -> fields.put(column.fieldId(), column));
    deletes.equalityDeletes().stream()
        .map(delete -> Set.copyOf(delete.equalityFieldIds()))
        .distinct()
        .forEach(
            ids -> {
              Schema schema = deletes.schemaWith(ids);
              for (NestedField key : TypeUtil.select(schema, ids).columns()) {
                fields.putIfAbsent(key.fieldId(), schema.findField(key.fieldId()));
              }
            });
    return new Schema(List.copyOf(fields.values()));
  }

  private CloseableIterable<Record> open(Schema schema) throws IOException {
    DataFileAndDeletesDescriptor.FileReference stored = file.file();
    InputFile original = source.io().newInputFile(stored.path(), stored.size());
    if (stored.format() != FileFormat.PARQUET) {
      return open(original, schema);
    }
    ParquetFileWithBoundedRowGroups readable =
        ParquetFileWithBoundedRowGroups.of(
            source.storageOf(stored.path()), new Path(stored.path()), stored.size());
    InputFile input =
        readable.isCopy() ? Files.localInput(new File(readable.path().toUri())) : original;
    CloseableIterable<Record> records = open(input, schema);
    return CloseableIterable.combine(
        records,
        () -> {
          try (readable) {
            records.close();
          }
        });
  }

  private CloseableIterable<Record> open(InputFile input, Schema schema) {
    Map<Integer, @Nullable Object> constants = new HashMap<>();
    for (int id : file.constants().keySet()) {
      NestedField field = schema.findField(id);
      if (field != null) {
        constants.put(id, GenericDataUtil.internalToGeneric(field.type(), file.constant(field)));
      }
    }
    ReadBuilder<Record, ?> reader =
        FormatModelRegistry.readBuilder(file.file().format(), Record.class, input);
    return reader.project(schema).idToConstant(constants).withNameMapping(mapping).build();
  }

  private void emit(Iterable<Record> records, Schema schema, Consumer<Batch> sink) {
    int[] places = columns.stream().mapToInt(schema.columns()::indexOf).toArray();
    RowBatcher batches = new RowBatcher(columns.stream().map(NestedField::name).toList(), sink);
    for (Record record : records) {
      @Nullable Object[] row = new Object[places.length];
      Arrays.setAll(
          row,
          i ->
              IcebergValueConverter.ofGeneric(
                  columns.get(i).name(), columns.get(i).type(), record.get(places[i])));
      batches.add(row);
    }
    batches.flush();
  }

  private final class Filter extends DeleteFilter<Record> {
    private final DeleteLoader loader;
    private final InternalRecordWrapper internal;

    Filter(
        DataFileAndDeletesDescriptor data,
        List<DeleteFile> deletes,
        Schema schema,
        DeleteLoader loader) {
      super(data.file().path(), deletes, schema, schema);
      this.loader = loader;
      this.internal = new InternalRecordWrapper(requiredSchema().asStruct());
    }

    @Override
    protected StructLike asStructLike(Record record) {
      return internal.wrap(record);
    }

    @Override
    protected InputFile getInputFile(String location) {
      return source.io().newInputFile(location);
    }

    @Override
    protected DeleteLoader newDeleteLoader() {
      return loader;
    }
  }
}
