package io.lakesync.lake.hudi;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The columns of a row under merge: first the wanted ones, then those that the merge asks for. */
final class RowLayout {
  private final TableSchema schema;
  private final List<Column> columns;

  /** A column or a struct's field, as a place in a row. */
  record Place(int index, List<Integer> members, Column column) {
    @Nullable Object in(@Nullable Object[] row) {
      Object value = row[index];
      for (int member : members) {
        if (value instanceof List<?> struct) {
          value = struct.get(member);
        }
      }
      return value;
    }
  }

  RowLayout(TableSchema schema, List<Column> wanted) {
    this.schema = schema;
    this.columns = new ArrayList<>(wanted);
  }

  TableSchema schema() {
    return schema;
  }

  List<Column> columns() {
    return List.copyOf(columns);
  }

  /** The place of a field that the table's properties name, such as {@code meta.ts}. */
  Place require(String path) {
    return find(path)
        .orElseThrow(
            () ->
                new Refusal(
                    "its merge goes by the field \"%s\", which its schema lacks. Add the field again, or correct hoodie.properties."
                        .formatted(path)));
  }

  Optional<Place> find(String path) {
    List<String> names = List.of(path.split("\\.", -1));
    Optional<Place> place = schema.column(names.get(0)).map(this::place);
    for (String name : names.subList(1, names.size())) {
      place = place.flatMap(struct -> member(struct, name));
    }
    return place;
  }

  /** The place of a text column that files may have even if the table's schema does not. */
  Place unlisted(String name) {
    Field field = Field.of(name, Type.of(Type.Kind.STRING));
    return find(name).orElseGet(() -> place(new Column(field, Schema.create(Schema.Type.STRING))));
  }

  Place place(Column column) {
    if (!columns.contains(column)) {
      columns.add(column);
    }
    return new Place(columns.indexOf(column), List.of(), column);
  }

  private static Optional<Place> member(Place struct, String name) {
    List<Column> fields = struct.column().children();
    return Column.named(fields, name)
        .map(
            field -> {
              List<Integer> members = new ArrayList<>(struct.members());
              members.add(fields.indexOf(field));
              return new Place(struct.index(), members, field);
            });
  }
}
