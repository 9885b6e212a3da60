package io.lakesync.lake.hudi.merging;

import io.lakesync.lake.hudi.schema.AvroValueConverter;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import org.apache.hudi.keygen.KeyGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Gives a row's record key: the value of {@code _hoodie_record_key}, or else the key fields
 * formatted as Hudi's key generator does.
 */
public final class RecordKeyExtractor {

  private final String[] names;
  private final List<MergeRowLayout.FieldPosition> positions;

  public RecordKeyExtractor(List<String> fields, MergeRowLayout layout) {
    names = fields.toArray(String[]::new);
    positions = fields.stream().map(layout::require).toList();
  }

  public String of(@Nullable Object[] row) {
    return names.length == 1
        ? String.valueOf(text(row, 0))
        : KeyGenerator.constructRecordKey(names, (name, index) -> text(row, index));
  }

  private @Nullable String text(@Nullable Object[] row, int index) {
    MergeRowLayout.FieldPosition position = positions.get(index);
    Object value = position.valueIn(row);
    if (value instanceof Instant) {
      value = new AvroValueConverter(position.column()).toAvro(value);
    } else if (value instanceof byte[] bytes) {
      value = HexFormat.of().formatHex(bytes);
    }
    return value == null ? null : value.toString();
  }
}
