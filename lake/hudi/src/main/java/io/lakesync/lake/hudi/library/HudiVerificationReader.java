package io.lakesync.lake.hudi.library;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.RowBatcher;
import io.lakesync.lake.hudi.merging.MergeSettings;
import io.lakesync.lake.hudi.reading.HudiSnapshotReadSpec;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.AvroValueConverter;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import io.lakesync.lake.hudi.table.FileSlice;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.parquet.ParquetFileWithBoundedRowGroups;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.IndexedRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hudi.common.config.HoodieMemoryConfig;
import org.apache.hudi.common.config.TypedProperties;
import org.apache.hudi.common.model.HoodieBaseFile;
import org.apache.hudi.common.model.HoodieLogFile;
import org.apache.hudi.common.schema.HoodieSchema;
import org.apache.hudi.common.table.HoodieTableMetaClient;
import org.apache.hudi.common.table.read.HoodieFileGroupReader;
import org.apache.hudi.common.util.Option;
import org.apache.hudi.common.util.collection.ClosableIterator;
import org.apache.hudi.hadoop.fs.HadoopFSUtils;
import org.apache.hudi.storage.StoragePath;
import org.apache.parquet.avro.AvroReadSupport;
import org.apache.parquet.avro.GenericDataSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads one snapshot's slices with Hudi's own file group reader, for verification. Hudi is never
 * allowed to list the timeline, which may have later commits, and which Hudi fails to parse in some
 * locales.
 */
public final class HudiVerificationReader {
  private final HudiTableFolder folder;
  private final String readState;
  private final String instant;
  private final HudiSnapshotReadSpec state;
  private final HudiSchemaWithNameHistory schema;
  private final Path scratch;
  private final HoodieTableMetaClient table;

  public HudiVerificationReader(HudiTableFolder folder, Snapshot snapshot, Path scratch) {
    this.folder = folder;
    this.readState = snapshot.readState();
    this.instant = snapshot.id();
    this.state = HudiSnapshotReadSpec.of(snapshot);
    this.schema = new HudiSchemaWithNameHistory(state.schema());
    this.scratch = scratch;
    Configuration configuration = folder.storage().configuration();
    // The default data model would give dates and times in other classes than log records have.
    AvroReadSupport.setAvroDataSupplier(configuration, GenericDataSupplier.class);
    this.table =
        HoodieTableMetaClient.builder()
            .setConf(HadoopFSUtils.getStorageConf(configuration))
            .setBasePath(new StoragePath(folder.root().toUri()))
            .build();
  }

  public boolean isFor(Snapshot snapshot) {
    return readState.equals(snapshot.readState());
  }

  public void read(FileSlice slice, List<Field> fields, Consumer<Batch> sink) throws IOException {
    refuseWhatHudiCannotRead(slice);
    List<AvroColumn> requested = schema.columns(fields);
    List<String> names = requested.stream().map(AvroColumn::name).toList();
    List<AvroValueConverter> values = requested.stream().map(AvroValueConverter::new).toList();
    // Hudi leaves it to the query engine to fill in values from the partition path.
    Map<String, Optional<Object>> fromPath =
        state.partitioning().values(slice.partition(), requested);
    RowBatcher batches = new RowBatcher(names, sink);
    List<String> stored = names.stream().filter(name -> !fromPath.containsKey(name)).toList();
    FileSlice.Extent extent = slice.base();
    try (ParquetFileWithBoundedRowGroups base =
            extent == null
                ? null
                : ParquetFileWithBoundedRowGroups.of(
                    folder.storage(), folder.path(slice.path(extent)), extent.length());
        HoodieFileGroupReader<IndexedRecord> reader = open(slice, base, stored)) {
      ClosableIterator<IndexedRecord> records = reader.getClosableIterator();
      while (records.hasNext()) {
        GenericRecord record = (GenericRecord) records.next();
        @Nullable Object[] row = new Object[names.size()];
        for (int i = 0; i < row.length; i++) {
          String name = names.get(i);
          if (fromPath.containsKey(name)) {
            row[i] = fromPath.get(name).orElse(null);
          } else if (record.hasField(name)) {
            row[i] = values.get(i).fromAvro(record.get(name));
          }
        }
        batches.add(row);
      }
    }
    batches.flush();
  }

  private void refuseWhatHudiCannotRead(FileSlice slice) {
    if (slice.base() != null && !slice.hasParquetBase()) {
      throw new ReadRefusedException(
          "Hudi's own reader cannot read ORC files here. Compare the mirror with Spark instead.");
    }
    MergeSettings merge = state.merge();
    if (!slice.logs().isEmpty() && merge != null && !merge.payloadDigest().isEmpty()) {
      throw new ReadRefusedException(
          "Hudi's own reader cannot load the payload class %s from another jar. Compact the table first."
              .formatted(merge.payloadClass()));
    }
  }

  private HoodieFileGroupReader<IndexedRecord> open(
      FileSlice slice, @Nullable ParquetFileWithBoundedRowGroups base, List<String> columns) {
    HoodieSchema whole = HoodieSchema.fromAvroSchema(schema.avro());
    // Read one column even if the path gives every value, since the rows must still be counted.
    List<String> requested = columns.isEmpty() ? List.of(schema.fields().get(0).name()) : columns;
    TypedProperties properties = new TypedProperties();
    properties.put(HoodieMemoryConfig.SPILLABLE_MAP_BASE_PATH.key(), scratch.toString());
    return HoodieFileGroupReader.<IndexedRecord>builder()
        .withReaderContext(new FileGroupReaderContext(table, schema))
        .withRecordBufferLoader(new SnapshotLogBufferLoader(schema, state.committed()))
        .withHoodieTableMetaClient(table)
        .withLatestCommitTime(instant)
        .withDataSchema(whole)
        .withRequestedSchema(
            FileGroupReaderContext.narrowed(whole, field -> requested.contains(field.name())))
        .withInternalSchemaOpt(Option.fromJavaOptional(schema.withIds()))
        .withProps(properties)
        .withPartitionPath(slice.partition())
        .withBaseFileOption(
            Option.ofNullable(base)
                .map(file -> new HoodieBaseFile(new StoragePath(file.path().toUri()).toString())))
        .withLogFiles(
            slice.logs().stream().map(log -> new HoodieLogFile(path(slice, log), log.length())))
        .build();
  }

  private StoragePath path(FileSlice slice, FileSlice.Extent file) {
    return new StoragePath(folder.path(slice.path(file)).toUri());
  }
}
