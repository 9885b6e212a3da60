package io.lakesync.lake.hudi.library;

import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import java.io.IOException;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.avro.generic.IndexedRecord;
import org.apache.hudi.avro.HoodieAvroReaderContext;
import org.apache.hudi.avro.HoodieAvroUtils;
import org.apache.hudi.common.config.RecordMergeMode;
import org.apache.hudi.common.engine.HoodieReaderContext;
import org.apache.hudi.common.fs.FSUtils;
import org.apache.hudi.common.model.HoodieRecordMerger;
import org.apache.hudi.common.schema.HoodieSchema;
import org.apache.hudi.common.schema.HoodieSchemaField;
import org.apache.hudi.common.schema.HoodieSchemaUtils;
import org.apache.hudi.common.table.HoodieTableMetaClient;
import org.apache.hudi.common.util.Option;
import org.apache.hudi.common.util.ParquetUtils;
import org.apache.hudi.common.util.collection.ClosableIterator;
import org.apache.hudi.common.util.collection.CloseableMappingIterator;
import org.apache.hudi.common.util.collection.Pair;
import org.apache.hudi.internal.schema.InternalSchema;
import org.apache.hudi.internal.schema.action.InternalSchemaMerger;
import org.apache.hudi.internal.schema.convert.InternalSchemaConverter;
import org.apache.hudi.io.storage.hadoop.HoodieAvroParquetReader;
import org.apache.hudi.storage.HoodieStorage;
import org.apache.hudi.storage.StoragePath;
import org.apache.hudi.storage.StoragePathInfo;
import org.apache.parquet.schema.HoodieSchemaRepair;

/**
 * Hudi's Avro reader context, extended with what only its Spark context has: schema evolution,
 * partial updates and decimals that are stored as integers.
 */
final class FileGroupReaderContext extends HoodieAvroReaderContext {
  private final HudiSchemaWithNameHistory schema;

  FileGroupReaderContext(HoodieTableMetaClient table, HudiSchemaWithNameHistory schema) {
    super(table.getStorageConf(), table.getTableConfig(), Option.empty(), Option.empty());
    this.schema = schema;
  }

  /**
   * The schema in which to read data that was written under an older schema, and the former names
   * of the fields that have been renamed since.
   */
  static Pair<HoodieSchema, Map<String, String>> evolution(
      HoodieReaderContext<?> context, InternalSchema then) {
    Pair<InternalSchema, Map<String, String>> merged =
        new InternalSchemaMerger(
                then, context.getSchemaHandler().getInternalSchema(), true, false, false)
            .mergeSchemaGetRenamed();
    String name = context.getSchemaHandler().getRequiredSchema().getFullName();
    return Pair.of(InternalSchemaConverter.convert(merged.getLeft(), name), merged.getRight());
  }

  static HoodieSchema narrowed(HoodieSchema whole, Predicate<HoodieSchemaField> kept) {
    return HoodieSchemaUtils.createNewSchemaFromFieldsWithReference(
        whole,
        whole.getFields().stream()
            .filter(kept)
            .map(HoodieSchemaUtils::createNewSchemaField)
            .toList());
  }

  @Override
  public Option<HoodieRecordMerger> getRecordMerger(
      RecordMergeMode mode, String strategy, String classes) {
    return mode == RecordMergeMode.CUSTOM
        ? super.getRecordMerger(mode, strategy, classes)
        : Option.of(new PartialUpdateMerger(mode));
  }

  @Override
  public ClosableIterator<IndexedRecord> getFileRecordIterator(
      StoragePathInfo file,
      long start,
      long length,
      HoodieSchema data,
      HoodieSchema required,
      HoodieStorage storage)
      throws IOException {
    return getFileRecordIterator(file.getPath(), start, length, data, required, storage);
  }

  @Override
  public ClosableIterator<IndexedRecord> getFileRecordIterator(
      StoragePath file,
      long start,
      long length,
      HoodieSchema data,
      HoodieSchema required,
      HoodieStorage storage)
      throws IOException {
    if (FSUtils.isLogFile(file) || schema.withIds().isEmpty()) {
      return records(storage, file, required, Map.of());
    }
    Pair<HoodieSchema, Map<String, String>> evolved =
        evolution(this, schema.versionAt(FSUtils.getCommitTime(file.getName())));
    return records(storage, file, evolved.getLeft(), evolved.getRight());
  }

  /**
   * Reads the file in its own types first, so that its decimals can be repaired before Hudi casts
   * them.
   */
  private ClosableIterator<IndexedRecord> records(
      HoodieStorage storage, StoragePath file, HoodieSchema requested, Map<String, String> oldNames)
      throws IOException {
    // The reader needs no closing: closing the iterator closes all that it holds.
    HoodieAvroParquetReader reader = new HoodieAvroParquetReader(storage, file);
    HoodieSchema whole = reader.getSchema();
    HoodieSchema stored =
        narrowed(
            whole,
            field ->
                field.pos() == 0
                    || requested.getField(field.name()).isPresent()
                    || oldNames.containsValue(field.name()));
    HoodieSchema read = HoodieSchemaRepair.repairLogicalTypes(stored, requested);
    IntegerDecimalScaleRepair decimals =
        new IntegerDecimalScaleRepair(
            read.toAvroSchema(),
            ParquetUtils.readMetadata(storage, file).getFileMetaData().getSchema());
    return new CloseableMappingIterator<>(
        reader.getIndexedRecordIterator(read, read),
        record ->
            HoodieAvroUtils.rewriteRecordWithNewSchema(
                decimals.repair(record), requested.toAvroSchema(), oldNames));
  }
}
