package io.lakesync.it.sources;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeFormat;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.testing.Rows;
import io.lakesync.testing.SparkColumn;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads through {@code lake/api} into the spelling in which Spark's rows compare. */
public final class LakeRows {
  private LakeRows() {}

  public static LakeFormat format(String name) {
    return ServiceLoader.load(LakeFormat.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(format -> format.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  public static List<Slice> slices(LakeTable table, Snapshot snapshot) {
    List<Slice> slices = new ArrayList<>();
    table.slices(snapshot, slices::add);
    return slices;
  }

  /** Every column of the latest snapshot. */
  public static Rows latest(LakeTable table) {
    Snapshot snapshot = table.latest();
    return read(table, snapshot, slices(table, snapshot), snapshot.columns());
  }

  public static Rows read(
      LakeTable table, Snapshot snapshot, List<Slice> slices, List<Field> columns) {
    List<Batch> batches = new ArrayList<>();
    slices.forEach(slice -> table.read(snapshot, slice, Part.WHOLE, columns, batches::add));
    return of(columns, batches);
  }

  /** Every column, as the format's own library reads it. */
  public static Rows byLibrary(LakeTable table, Snapshot snapshot, List<Slice> slices) {
    List<Batch> batches = new ArrayList<>();
    slices.forEach(slice -> table.readByLibrary(snapshot, slice, snapshot.columns(), batches::add));
    return of(snapshot.columns(), batches);
  }

  /** Looks at the batches only after the last has come, so a reused array shows. */
  public static Rows of(List<Field> columns, List<Batch> batches) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Batch batch : batches) {
      assertThat(batch.columns()).hasSameSizeAs(columns);
      for (int row = 0; row < batch.rows(); row++) {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
          values.add(batch.columns().get(i).get(row, columns.get(i).type()));
        }
        rows.add(struct(columns, values));
      }
    }
    return new Rows(List.of(), rows);
  }

  /** A column of Spark's, spelled as {@link Type#toString} spells a type. */
  public static String typeOf(SparkColumn column) {
    List<String> children = column.children().stream().map(LakeRows::typeOf).toList();
    return switch (column.kind()) {
      case "integer" -> "int";
      case "array" -> "list<" + children.get(0) + ">";
      case "map" -> "map<" + String.join(",", children) + ">";
      case "struct" ->
          column.children().stream()
              .map(field -> field.name() + ":" + typeOf(field))
              .collect(Collectors.joining(",", "struct<", ">"));
      default -> column.type().asText();
    };
  }

  private static Map<String, Object> struct(List<Field> fields, List<?> values) {
    Map<String, Object> struct = new TreeMap<>();
    for (int i = 0; i < fields.size(); i++) {
      struct.put(fields.get(i).name(), value(values.get(i), fields.get(i).type()));
    }
    return struct;
  }

  /** The casts check the classes that {@link Type.Kind} promises. */
  private static Object value(Object value, Type type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case BYTE, SHORT, INT -> ((Integer) value).longValue();
      case DECIMAL -> {
        assertThat((BigDecimal) value).hasScaleOf(type.scale());
        yield ((BigDecimal) value).stripTrailingZeros();
      }
      case DATE -> ((LocalDate) value).atStartOfDay().toInstant(ZoneOffset.UTC);
      case BINARY, GEOSPATIAL -> HexFormat.of().formatHex((byte[]) value);
      case STRUCT -> struct(type.children(), (List<?>) value);
      case LIST -> ((List<?>) value).stream().map(item -> value(item, type.child(0))).toList();
      case MAP -> map((List<?>) value, type);
      default -> value;
    };
  }

  private static Map<String, Object> map(List<?> entries, Type type) {
    Map<String, Object> map = new TreeMap<>();
    for (Object item : entries) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
      map.put(String.valueOf(entry.getKey()), value(entry.getValue(), type.child(1)));
    }
    return map;
  }
}
