package io.lakesync.lake.hudi.library;

import io.lakesync.lake.hudi.files.LogBlockScanner;
import io.lakesync.lake.hudi.merging.SpillingLogMerger;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import io.lakesync.lake.hudi.timeline.CommittedInstants;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.generic.IndexedRecord;
import org.apache.hudi.common.config.HoodieMemoryConfig;
import org.apache.hudi.common.config.TypedProperties;
import org.apache.hudi.common.engine.HoodieReaderContext;
import org.apache.hudi.common.schema.HoodieSchema;
import org.apache.hudi.common.serialization.CustomSerializer;
import org.apache.hudi.common.table.HoodieTableMetaClient;
import org.apache.hudi.common.table.log.HoodieMergedLogRecordReader;
import org.apache.hudi.common.table.log.InstantRange;
import org.apache.hudi.common.table.log.block.HoodieDataBlock;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HeaderMetadataType;
import org.apache.hudi.common.table.read.BaseFileUpdateCallback;
import org.apache.hudi.common.table.read.BufferedRecord;
import org.apache.hudi.common.table.read.HoodieReadStats;
import org.apache.hudi.common.table.read.InputSplit;
import org.apache.hudi.common.table.read.ReaderParameters;
import org.apache.hudi.common.table.read.UpdateProcessor;
import org.apache.hudi.common.table.read.buffer.FileGroupRecordBufferLoader;
import org.apache.hudi.common.table.read.buffer.HoodieFileGroupRecordBuffer;
import org.apache.hudi.common.table.read.buffer.KeyBasedFileGroupRecordBuffer;
import org.apache.hudi.common.util.Option;
import org.apache.hudi.common.util.collection.ExternalSpillableMap;
import org.apache.hudi.common.util.collection.Pair;
import org.apache.hudi.storage.HoodieStorage;

/**
 * Loads a file slice's log records for Hudi's file group reader. It takes only the writes of the
 * snapshot, whereas Hudi's own loader would follow the current timeline.
 */
record SnapshotLogBufferLoader(HudiSchemaWithNameHistory schema, CommittedInstants committed)
    implements FileGroupRecordBufferLoader<IndexedRecord> {
  /** Generous estimates of the heap for one key, and for each serialized byte of a record. */
  private static final int KEY_HEAP_BYTES = 256;

  private static final int HEAP_BYTES_PER_BYTE = 16;

  @Override
  public Pair<HoodieFileGroupRecordBuffer<IndexedRecord>, List<String>> getRecordBuffer(
      HoodieReaderContext<IndexedRecord> context,
      HoodieStorage storage,
      InputSplit split,
      List<String> orderingFields,
      HoodieTableMetaClient table,
      TypedProperties properties,
      ReaderParameters parameters,
      HoodieReadStats stats,
      Option<BaseFileUpdateCallback<IndexedRecord>> callback) {
    Buffer buffer =
        new Buffer(
            context,
            table,
            properties,
            orderingFields,
            UpdateProcessor.create(stats, context, false, callback, properties));
    try (HoodieMergedLogRecordReader<IndexedRecord> logs =
        HoodieMergedLogRecordReader.<IndexedRecord>newBuilder()
            .withHoodieReaderContext(context)
            .withMetaClient(table)
            .withStorage(storage)
            .withPartition(split.getPartitionPath())
            .withLogFiles(split.getLogFiles())
            .withBufferSize(HoodieMemoryConfig.MAX_DFS_STREAM_BUFFER_SIZE.defaultValue())
            .withAllowInflightInstants(true)
            .withInstantRange(Option.of(new SnapshotInstantRange(committed)))
            .withRecordBuffer(buffer)
            .build()) {
      return Pair.of(buffer, logs.getValidBlockInstants());
    } catch (RuntimeException | Error e) {
      buffer.close();
      throw e;
    }
  }

  private final class Buffer extends KeyBasedFileGroupRecordBuffer<IndexedRecord> {
    Buffer(
        HoodieReaderContext<IndexedRecord> context,
        HoodieTableMetaClient table,
        TypedProperties properties,
        List<String> orderingFields,
        UpdateProcessor<IndexedRecord> updates) {
      super(
          context,
          table,
          context.getMergeMode(),
          table.getTableConfig().getPartialUpdateMode(),
          properties,
          orderingFields,
          updates);
    }

    /**
     * Supplies size estimates, because Hudi's own need a library that attaches an agent to the JVM.
     */
    @Override
    protected ExternalSpillableMap<Serializable, BufferedRecord<IndexedRecord>>
        initializeRecordsMap(String folder) throws IOException {
      CustomSerializer<BufferedRecord<IndexedRecord>> serializer =
          readerContext.getRecordSerializer();
      return new ExternalSpillableMap<>(
          SpillingLogMerger.MEMORY_BYTES,
          folder,
          key -> KEY_HEAP_BYTES,
          record -> heapBytes(serializer, record),
          ExternalSpillableMap.DiskMapType.BITCASK,
          serializer,
          false,
          "LakeSync");
    }

    @Override
    protected Option<Pair<Function<IndexedRecord, IndexedRecord>, HoodieSchema>>
        composeEvolvedSchemaTransformer(HoodieDataBlock block) {
      if (schema.withIds().isEmpty()) {
        return Option.empty();
      }
      String instant = LogBlockScanner.header(block, HeaderMetadataType.INSTANT_TIME);
      Pair<HoodieSchema, Map<String, String>> evolved =
          FileGroupReaderContext.evolution(readerContext, schema.versionAt(instant));
      return Option.of(
          Pair.of(
              readerContext
                  .getRecordContext()
                  .projectRecord(block.getSchema(), evolved.getLeft(), evolved.getRight()),
              evolved.getLeft()));
    }
  }

  private static <T> long heapBytes(CustomSerializer<T> serializer, T record) {
    try {
      return (long) HEAP_BYTES_PER_BYTE * serializer.serialize(record).length;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @SuppressWarnings("serial") // The superclass is serializable, but this is never serialized.
  private static final class SnapshotInstantRange extends InstantRange {
    private final CommittedInstants committed;

    SnapshotInstantRange(CommittedInstants committed) {
      super(null, null);
      this.committed = committed;
    }

    @Override
    public boolean isInRange(String instant) {
      return committed.covers(instant);
    }

    @Override
    public RangeType getRangeType() {
      return RangeType.EXACT_MATCH;
    }
  }
}
