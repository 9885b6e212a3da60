package io.lakesync.lake.hudi.library;

import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hudi.common.config.RecordMergeMode;
import org.apache.hudi.common.config.TypedProperties;
import org.apache.hudi.common.engine.RecordContext;
import org.apache.hudi.common.model.HoodieAvroRecordMerger;
import org.apache.hudi.common.schema.HoodieSchema;
import org.apache.hudi.common.schema.HoodieSchemaCache;
import org.apache.hudi.common.table.read.BufferedRecord;
import org.apache.hudi.common.table.read.BufferedRecords;

/** Merges partial updates for Hudi's file group reader, which Hudi's own Avro mergers cannot do. */
final class PartialUpdateMerger extends HoodieAvroRecordMerger {
  private static final long serialVersionUID = 1L;

  private final RecordMergeMode mode;

  PartialUpdateMerger(RecordMergeMode mode) {
    this.mode = mode;
  }

  @Override
  public <T> BufferedRecord<T> partialMerge(
      BufferedRecord<T> older,
      BufferedRecord<T> newer,
      HoodieSchema whole,
      RecordContext<T> context,
      TypedProperties properties) {
    BufferedRecord<T> winner = outranks(older, newer) ? older : newer;
    if (older.isDelete() || newer.isDelete()) {
      return winner;
    }
    GenericRecord won = (GenericRecord) winner.getRecord();
    GenericRecord lost = (GenericRecord) (outranks(older, newer) ? newer : older).getRecord();
    HoodieSchema both =
        HoodieSchemaCache.intern(
            FileGroupReaderContext.narrowed(
                whole, field -> won.hasField(field.name()) || lost.hasField(field.name())));
    GenericRecord merged = new GenericData.Record(both.toAvroSchema());
    both.getFields()
        .forEach(f -> merged.put(f.pos(), (won.hasField(f.name()) ? won : lost).get(f.name())));
    return BufferedRecords.fromEngineRecord(
        context.convertAvroRecord(merged),
        both,
        context,
        winner.getOrderingValue(),
        winner.getRecordKey(),
        false);
  }

  @SuppressWarnings("unchecked") // Hudi's ordering values have a raw type.
  private boolean outranks(BufferedRecord<?> older, BufferedRecord<?> newer) {
    return mode == RecordMergeMode.EVENT_TIME_ORDERING
        && !older.isCommitTimeOrderingDelete()
        && !newer.isCommitTimeOrderingDelete()
        && older.getOrderingValue().compareTo(newer.getOrderingValue()) > 0;
  }
}
