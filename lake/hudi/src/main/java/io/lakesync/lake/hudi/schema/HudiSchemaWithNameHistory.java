package io.lakesync.lake.hudi.schema;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import io.lakesync.lake.api.ColumnNameHistory;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.hudi.internal.schema.InternalSchema;
import org.apache.hudi.internal.schema.Types;
import org.apache.hudi.internal.schema.utils.SerDeHelper;

/** A snapshot's columns, and the names that they had at earlier instants. */
public final class HudiSchemaWithNameHistory {
  /**
   * The schema as text, in which form it is sent to a minion.
   *
   * @param withIds the schema with field ids; empty unless the table uses schema-on-read
   * @param history all versions of the schema with field ids; empty if {@code withIds} is
   */
  @JsonIgnoreProperties("trustsTimeUnits") // Plans stored by an earlier release have it.
  public record Serialized(String avro, String withIds, String history) {}

  private final Schema avro;
  private final List<AvroColumn> columns;
  private final Optional<InternalSchema> withIds;
  private final NavigableMap<Long, InternalSchema> history;

  public HudiSchemaWithNameHistory(Serialized text) {
    avro = AvroTypeConverter.parse(text.avro());
    if (text.withIds().isEmpty()) {
      withIds = Optional.empty();
      history = new TreeMap<>();
      columns = AvroTypeConverter.columns(avro, path -> -1);
    } else {
      withIds = Optional.of(SerDeHelper.fromJson(text.withIds()).get());
      history = SerDeHelper.parseSchemas(text.history());
      columns = AvroTypeConverter.columns(avro, withIds.get()::findIdByName);
    }
  }

  public Schema avro() {
    return avro;
  }

  public List<AvroColumn> columns() {
    return columns;
  }

  /** The columns for some of the {@link #fields}. */
  public List<AvroColumn> columns(List<Field> fields) {
    return fields.stream().map(field -> column(field.name()).orElseThrow()).toList();
  }

  public List<Field> fields() {
    return columns.stream().map(AvroColumn::field).toList();
  }

  public Optional<AvroColumn> column(String name) {
    return AvroColumn.named(columns, name);
  }

  /** The name that a field had at this instant. Empty if the field did not exist then. */
  Optional<String> nameAt(String instant, Field field) {
    if (field.physicalId().equals(field.name())) {
      return Optional.of(field.name());
    }
    return Optional.ofNullable(versionAt(instant).findField(Integer.parseInt(field.physicalId())))
        .map(Types.Field::name);
  }

  /** The names in every version of the schema. Only schema-on-read can rename a column. */
  public ColumnNameHistory nameHistory() {
    ColumnNameHistory names = ColumnNameHistory.EMPTY;
    for (InternalSchema version : history.values()) {
      names = names.after(namesAndIds(version.getRecord()).children());
    }
    return names;
  }

  /** A type with its nested fields' names and ids, in which anything unnested is void. */
  private static Type namesAndIds(org.apache.hudi.internal.schema.Type type) {
    if (type instanceof Types.RecordType struct) {
      return Type.struct(
          struct.fields().stream()
              .map(
                  f ->
                      new Field(
                          f.name(), Integer.toString(f.fieldId()), namesAndIds(f.type()), false))
              .toList());
    }
    if (type instanceof Types.ArrayType list) {
      return Type.list(namesAndIds(list.elementType()));
    }
    return type instanceof Types.MapType map
        ? Type.map(namesAndIds(map.keyType()), namesAndIds(map.valueType()))
        : Type.of(Type.Kind.VOID);
  }

  /** The schema with field ids. Empty unless the table uses schema-on-read. */
  public Optional<InternalSchema> withIds() {
    return withIds;
  }

  /**
   * The schema with field ids as of this instant. The first version also applies to files from
   * before the table had ids.
   */
  public InternalSchema versionAt(String instant) {
    return Objects.requireNonNullElse(
            history.floorEntry(Long.parseLong(instant)), history.firstEntry())
        .getValue();
  }
}
