package io.lakesync.lake.hudi.schema;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * A field together with its Avro schema, which has details that the field's type lacks, such as a
 * timestamp's unit.
 *
 * @param avro the schema of its values, without the union that makes it nullable
 */
public record AvroColumn(Field field, Schema avro) {
  /** Finds a column by name. As in Spark, an exact match wins over one in another letter case. */
  public static Optional<AvroColumn> named(List<AvroColumn> columns, String name) {
    return columns.stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .or(() -> columns.stream().filter(c -> c.name().equalsIgnoreCase(name)).findFirst());
  }

  public String name() {
    return field.name();
  }

  public Type type() {
    return field.type();
  }

  /** A struct's fields, a list's element, or a map's key and value. */
  public List<AvroColumn> children() {
    List<Schema> schemas =
        switch (type().kind()) {
          case STRUCT -> avro.getFields().stream().map(Schema.Field::schema).toList();
          case LIST -> List.of(avro.getElementType());
          case MAP -> List.of(Schema.create(Schema.Type.STRING), avro.getValueType());
          default -> List.of();
        };
    return IntStream.range(0, schemas.size())
        .mapToObj(
            i ->
                new AvroColumn(type().children().get(i), AvroTypeConverter.nonNull(schemas.get(i))))
        .toList();
  }

  /** Whether this is a timestamp in milliseconds rather than microseconds. */
  public boolean inMillis() {
    return AvroTypeConverter.logicalName(avro).endsWith("-millis");
  }
}
