package io.lakesync.executor.rows;

import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.SourceFieldMapping;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.executor.values.ColumnValueConverter;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.List;

/** Makes the converter of a Pinot column "c" that comes straight from a source column. */
final class PlainColumn {
  private PlainColumn() {}

  static StoredValueConverter of(PinotType type, Type source, Object nullValue) {
    boolean multiValue = source.kind() == Type.Kind.LIST && type != PinotType.JSON;
    PinotColumn column =
        new PinotColumn("c", type, multiValue, 0, "", "", PinotColumn.Overflow.TRIM_LENGTH, false);
    return new ColumnValueConverter(
        new SourceFieldMapping(column, List.of(Field.of("c", source))), nullValue);
  }
}
