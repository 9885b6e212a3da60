package io.lakesync.lake.hudi.merging;

import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.AvroValueConverter;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.IndexedRecord;
import org.apache.hudi.common.model.HoodieRecord;
import org.apache.hudi.common.model.HoodieRecordPayload;
import org.apache.hudi.common.util.Option;
import org.jspecify.annotations.Nullable;

/**
 * Merges with the table's payload class, calling it in the same way as the table's version of Hudi
 * does.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // A class that is loaded by name has a raw type.
final class PayloadInvokingMergeRule implements MergeRule {
  private final MergeSettings settings;
  private final EventTimeOrdering ordering;
  private final DeleteMarkerDetector deleteMarkers;
  private final Constructor<? extends HoodieRecordPayload> constructor;
  private final Properties properties = new Properties();
  private final Schema schema;
  private final int[] positions;
  private final List<AvroColumn> columns;
  private final List<AvroValueConverter> conversions;

  PayloadInvokingMergeRule(
      MergeSettings settings,
      MergeRowLayout layout,
      EventTimeOrdering ordering,
      DeleteMarkerDetector deleteMarkers,
      PayloadJarLoader jar)
      throws IOException {
    this.settings = settings;
    this.ordering = ordering;
    this.deleteMarkers = deleteMarkers;
    constructor = jar.constructor(settings.payloadClass(), settings.payloadDigest());
    properties.putAll(settings.properties());
    if (!settings.orderingFields().isEmpty()) {
      String fields = String.join(",", settings.orderingFields());
      properties.put("hoodie.payload.ordering.field", fields);
      properties.put("hoodie.table.ordering.fields", fields);
    }
    schema = layout.schema().avro();
    positions =
        layout.schema().columns().stream().mapToInt(c -> layout.positionOf(c).index()).toArray();
    columns = layout.columns();
    conversions = columns.stream().map(AvroValueConverter::new).toList();
  }

  @Override
  public RecordChange toChange(@Nullable Object[] row) {
    if (Arrays.asList(row).contains(RecordChange.Placeholder.UNCHANGED)) {
      throw new ReadRefusedException(
          "its logs hold partial updates, which a payload class cannot merge. Compact the table.");
    }
    return new RecordChange.Row(row);
  }

  @Override
  public RecordChange mergeLogged(RecordChange earlier, RecordChange later) {
    if (earlier instanceof RecordChange.Deletion) {
      return later;
    }
    if (!settings.asHudi0()) {
      return combined((RecordChange.Row) earlier, later);
    }
    if (later instanceof RecordChange.Deletion) {
      return ordering.outranks(earlier, later) ? earlier : later;
    }
    return call(() -> preCombined(earlier, later));
  }

  @Override
  public RecordChange mergeWithBase(RecordChange.Row base, RecordChange logged) {
    return settings.asHudi0() && logged instanceof RecordChange.Deletion
        ? logged
        : unlessMarked(combined(base, logged));
  }

  @Override
  public RecordChange withoutBase(RecordChange logged) {
    return unlessMarked(logged) instanceof RecordChange.Row
        ? call(() -> inserted(payload(logged)))
        : RecordChange.Deletion.UNCONDITIONAL;
  }

  private RecordChange preCombined(RecordChange earlier, RecordChange later) throws Exception {
    HoodieRecordPayload first = payload(earlier);
    HoodieRecordPayload second = payload(later);
    HoodieRecordPayload chosen = second.preCombine(first, schema, properties);
    if (chosen == first) {
      return earlier;
    }
    return chosen == second ? later : inserted(chosen);
  }

  private RecordChange combined(RecordChange.Row earlier, RecordChange later) {
    if (later.deletesUnconditionally()) {
      return later;
    }
    Option<IndexedRecord> result =
        call(() -> payload(later).combineAndGetUpdateValue(record(earlier), schema, properties));
    if (result.isPresent()) {
      return result.get() == HoodieRecord.SENTINEL ? earlier : row(result.get());
    }
    // Keep a row with a delete marker, so that the payload can compare later changes with it.
    return unlessMarked(later) instanceof RecordChange.Deletion
        ? later
        : RecordChange.Deletion.UNCONDITIONAL;
  }

  private RecordChange inserted(HoodieRecordPayload payload) throws IOException {
    Option<IndexedRecord> result = payload.getInsertValue(schema, properties);
    return result.isEmpty() || result.get() == HoodieRecord.SENTINEL
        ? RecordChange.Deletion.UNCONDITIONAL
        : row(result.get());
  }

  private RecordChange unlessMarked(RecordChange change) {
    return change instanceof RecordChange.Row row && deleteMarkers.marksAsDeleted(row.values())
        ? RecordChange.Deletion.UNCONDITIONAL
        : change;
  }

  private HoodieRecordPayload payload(RecordChange change) throws ReflectiveOperationException {
    GenericRecord record = change instanceof RecordChange.Row row ? record(row) : null;
    return constructor.newInstance(record, ordering.forPayload(change));
  }

  private GenericRecord record(RecordChange.Row row) {
    GenericRecord record = new GenericData.Record(schema);
    for (int i = 0; i < positions.length; i++) {
      record.put(i, conversions.get(positions[i]).toAvro(row.values()[positions[i]]));
    }
    return record;
  }

  private RecordChange.Row row(IndexedRecord record) {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      Schema.Field field = record.getSchema().getField(columns.get(i).name());
      values[i] = field == null ? null : conversions.get(i).fromAvro(record.get(field.pos()));
    }
    return new RecordChange.Row(values);
  }

  private <T> T call(Callable<T> payloadCode) {
    try {
      return payloadCode.call();
    } catch (Exception | LinkageError e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new ReadRefusedException(
          "its payload class %s failed with %s. Check that it works with Hudi 1.2, and that its jar holds the classes that it needs."
              .formatted(settings.payloadClass(), cause),
          e);
    }
  }
}
