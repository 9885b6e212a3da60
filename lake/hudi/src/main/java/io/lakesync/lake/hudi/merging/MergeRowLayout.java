package io.lakesync.lake.hudi.merging;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.UnsupportedTypeRules;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The columns of the rows in a merge: first the requested ones, then any that the merge itself
 * needs, such as keys and ordering fields.
 */
public final class MergeRowLayout {
  private final HudiSchemaWithNameHistory schema;
  private final List<AvroColumn> columns;

  /**
   * The position of a column or a struct field in a row.
   *
   * @param index the position of the top-level column
   * @param members the position within each struct on the way down to the field
   */
  public record FieldPosition(int index, List<Integer> members, AvroColumn column) {
    @Nullable Object valueIn(@Nullable Object[] row) {
      Object value = row[index];
      for (int member : members) {
        if (value instanceof List<?> struct) {
          value = struct.get(member);
        }
      }
      return value;
    }
  }

  public MergeRowLayout(HudiSchemaWithNameHistory schema, List<AvroColumn> requested) {
    this.schema = schema;
    this.columns = new ArrayList<>(requested);
  }

  HudiSchemaWithNameHistory schema() {
    return schema;
  }

  public List<AvroColumn> columns() {
    return List.copyOf(columns);
  }

  /**
   * Finds a field that the table's properties name, such as {@code meta.ts}, or refuses the table.
   */
  FieldPosition require(String path) {
    FieldPosition position =
        find(path)
            .orElseThrow(
                () ->
                    new ReadRefusedException(
                        "its merge goes by the field \"%s\", which its schema lacks. Add the field again, or correct hoodie.properties."
                            .formatted(path)));
    requireReadable(position.column());
    return position;
  }

  public Optional<FieldPosition> find(String path) {
    List<String> names = List.of(path.split("\\.", -1));
    Optional<FieldPosition> position = schema.column(names.get(0)).map(this::findOrAdd);
    for (String name : names.subList(1, names.size())) {
      position = position.flatMap(struct -> member(struct, name));
    }
    return position;
  }

  /**
   * The position of a string column that data files may have even if the table's schema lacks it.
   */
  FieldPosition findOrAddString(String name) {
    Field field = Field.of(name, Type.of(Type.Kind.STRING));
    return find(name)
        .orElseGet(() -> positionOf(new AvroColumn(field, Schema.create(Schema.Type.STRING))));
  }

  /** The position of a column whose every part the merge needs. */
  FieldPosition positionOf(AvroColumn column) {
    requireReadable(column);
    return findOrAdd(column);
  }

  private static void requireReadable(AvroColumn column) {
    if (UnsupportedTypeRules.isOrContainsUnsupported(column.type())) {
      throw ReadRefusedException.ofColumn(
          column.name(),
          "has the type %s, which LakeSync cannot read, and the table's merge needs it. Compact the table."
              .formatted(column.type()));
    }
  }

  private FieldPosition findOrAdd(AvroColumn column) {
    if (!columns.contains(column)) {
      columns.add(column);
    }
    return new FieldPosition(columns.indexOf(column), List.of(), column);
  }

  private static Optional<FieldPosition> member(FieldPosition struct, String name) {
    List<AvroColumn> fields = struct.column().children();
    return AvroColumn.named(fields, name)
        .map(
            field -> {
              List<Integer> members = new ArrayList<>(struct.members());
              members.add(fields.indexOf(field));
              return new FieldPosition(struct.index(), members, field);
            });
  }
}
