package io.lakesync.lake.hudi;

import io.lakesync.lake.common.Refusal;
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

/** Merging by a payload class, which is called as the table's version of Hudi calls it. */
@SuppressWarnings({"rawtypes", "unchecked"}) // The class is only known by its name.
final class PayloadRule implements MergeRule {
  private final MergeSettings settings;
  private final Ordering ordering;
  private final DeleteMarks marks;
  private final Constructor<? extends HoodieRecordPayload> constructor;
  private final Properties properties = new Properties();
  private final Schema schema;
  private final int[] places;
  private final List<Column> columns;
  private final List<AvroValues> conversions;

  PayloadRule(
      MergeSettings settings,
      RowLayout layout,
      Ordering ordering,
      DeleteMarks marks,
      PayloadJar jar)
      throws IOException {
    this.settings = settings;
    this.ordering = ordering;
    this.marks = marks;
    constructor = jar.constructor(settings.payloadClass(), settings.payloadDigest());
    properties.putAll(settings.properties());
    if (!settings.orderingFields().isEmpty()) {
      String fields = String.join(",", settings.orderingFields());
      properties.put("hoodie.payload.ordering.field", fields);
      properties.put("hoodie.table.ordering.fields", fields);
    }
    schema = layout.schema().avro();
    places = layout.schema().columns().stream().mapToInt(c -> layout.place(c).index()).toArray();
    columns = layout.columns();
    conversions = columns.stream().map(AvroValues::new).toList();
  }

  @Override
  public Change logged(@Nullable Object[] row) {
    if (Arrays.asList(row).contains(Change.Gap.UNCHANGED)) {
      throw new Refusal(
          "its logs hold partial updates, which a payload class cannot merge. Compact the table.");
    }
    return new Change.Row(row);
  }

  @Override
  public Change inLogs(Change earlier, Change later) {
    if (earlier instanceof Change.Deletion) {
      return later;
    }
    if (!settings.asHudi0()) {
      return combined((Change.Row) earlier, later);
    }
    if (later instanceof Change.Deletion) {
      return ordering.outranks(earlier, later) ? earlier : later;
    }
    return call(() -> preCombined(earlier, later));
  }

  @Override
  public Change onBase(Change.Row base, Change logged) {
    return settings.asHudi0() && logged instanceof Change.Deletion
        ? logged
        : unlessMarked(combined(base, logged));
  }

  @Override
  public Change alone(Change logged) {
    return unlessMarked(logged) instanceof Change.Row
        ? call(() -> inserted(payload(logged)))
        : Change.Deletion.OUTRIGHT;
  }

  private Change preCombined(Change earlier, Change later) throws Exception {
    HoodieRecordPayload first = payload(earlier);
    HoodieRecordPayload second = payload(later);
    HoodieRecordPayload chosen = second.preCombine(first, schema, properties);
    if (chosen == first) {
      return earlier;
    }
    return chosen == second ? later : inserted(chosen);
  }

  private Change combined(Change.Row earlier, Change later) {
    if (later.deletesOutright()) {
      return later;
    }
    Option<IndexedRecord> result =
        call(() -> payload(later).combineAndGetUpdateValue(record(earlier), schema, properties));
    if (result.isPresent()) {
      return result.get() == HoodieRecord.SENTINEL ? earlier : row(result.get());
    }
    // A marked row is kept whole, so that the payload can weigh later changes against it.
    return unlessMarked(later) instanceof Change.Deletion ? later : Change.Deletion.OUTRIGHT;
  }

  private Change inserted(HoodieRecordPayload payload) throws IOException {
    Option<IndexedRecord> result = payload.getInsertValue(schema, properties);
    return result.isEmpty() || result.get() == HoodieRecord.SENTINEL
        ? Change.Deletion.OUTRIGHT
        : row(result.get());
  }

  private Change unlessMarked(Change change) {
    return change instanceof Change.Row row && marks.on(row.values())
        ? Change.Deletion.OUTRIGHT
        : change;
  }

  private HoodieRecordPayload payload(Change change) throws ReflectiveOperationException {
    GenericRecord record = change instanceof Change.Row row ? record(row) : null;
    return constructor.newInstance(record, ordering.forPayload(change));
  }

  private GenericRecord record(Change.Row row) {
    GenericRecord record = new GenericData.Record(schema);
    for (int i = 0; i < places.length; i++) {
      record.put(i, conversions.get(places[i]).toAvro(row.values()[places[i]]));
    }
    return record;
  }

  private Change.Row row(IndexedRecord record) {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      Schema.Field field = record.getSchema().getField(columns.get(i).name());
      values[i] = field == null ? null : conversions.get(i).fromAvro(record.get(field.pos()));
    }
    return new Change.Row(values);
  }

  private <T> T call(Callable<T> payloadCode) {
    try {
      return payloadCode.call();
    } catch (Exception | LinkageError e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new Refusal(
          "its payload class %s failed with %s. Check that it works with Hudi 1.2, and that its jar holds the classes that it needs."
              .formatted(settings.payloadClass(), cause),
          e);
    }
  }
}
