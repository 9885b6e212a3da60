package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import java.util.AbstractMap.SimpleEntry;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;

/** Random nested types, in each layout that the format allows or once allowed. */
final class NestedColumnSamples {
  private NestedColumnSamples() {}

  static ColumnSample any(Random random, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(8)) {
      case 0, 1 -> primitive(random);
      case 2 -> struct(any(random, depth - 1), any(random, depth - 1), random.nextBoolean());
      case 3 -> threeLevels(any(random, depth - 1), "list", "element", random.nextBoolean());
      case 4 -> threeLevels(any(random, depth - 1), "bag", "array", true);
      case 5 -> twoLevels(any(random, depth - 1), "array");
      case 6 ->
          twoLevels(
              random.nextBoolean()
                  ? primitive(random)
                  : struct(primitive(random), any(random, depth - 1), true),
              "item");
      default -> map(primitive(random), any(random, depth - 1), random.nextBoolean());
    };
  }

  private static ColumnSample primitive(Random random) {
    return ColumnSample.PRIMITIVES.get(random.nextInt(ColumnSample.PRIMITIVES.size()));
  }

  static String declare(ColumnSample sample, String repetition, String name) {
    String declaration = sample.declaration().replace("%s", name);
    return repetition + " " + declaration + (declaration.endsWith("}") ? " " : "; ");
  }

  /**
   * A struct whose first field is optional. The second is required, or else a list with no
   * annotation.
   */
  private static ColumnSample struct(ColumnSample first, ColumnSample second, boolean repeats) {
    return new ColumnSample(
        "group %s { "
            + declare(first, "optional", "a")
            + declare(second, repeats ? "repeated" : "required", "b")
            + "}",
        Type.struct(
            List.of(
                Field.of("a", first.type()),
                Field.of("b", repeats ? Type.list(second.type()) : second.type()))),
        (random, parent, field) -> {
          Group group = parent.addGroup(field);
          Supplier<Object> next = () -> second.source().write(random, group, "b");
          return Arrays.asList(
              maybe(first, random, group, "a"), repeats ? some(random, next) : next.get());
        });
  }

  private static ColumnSample threeLevels(
      ColumnSample element, String middle, String name, boolean optional) {
    return new ColumnSample(
        "group %s (LIST) { repeated group "
            + middle
            + " { "
            + declare(element, optional ? "optional" : "required", name)
            + "} }",
        Type.list(element.type()),
        (random, parent, field) -> {
          Group list = parent.addGroup(field);
          return some(
              random,
              () ->
                  optional
                      ? maybe(element, random, list.addGroup(middle), name)
                      : element.source().write(random, list.addGroup(middle), name));
        });
  }

  private static ColumnSample twoLevels(ColumnSample element, String name) {
    return new ColumnSample(
        "group %s (LIST) { " + declare(element, "repeated", name) + "}",
        Type.list(element.type()),
        (random, parent, field) -> {
          Group list = parent.addGroup(field);
          return some(random, () -> element.source().write(random, list, name));
        });
  }

  private static ColumnSample map(ColumnSample key, ColumnSample value, boolean legacy) {
    return new ColumnSample(
        (legacy
                ? "group %s (MAP_KEY_VALUE) { repeated group map { "
                : "group %s (MAP) { repeated group key_value { ")
            + declare(key, "required", "key")
            + declare(value, "optional", "value")
            + "} }",
        Type.map(key.type(), value.type()),
        (random, parent, field) -> {
          Group map = parent.addGroup(field);
          return some(
              random,
              () -> {
                Group entry = map.addGroup(0);
                return new SimpleEntry<>(
                    key.source().write(random, entry, "key"), maybe(value, random, entry, "value"));
              });
        });
  }

  private static Object maybe(ColumnSample sample, Random random, Group group, String field) {
    return random.nextInt(4) == 0 ? null : sample.source().write(random, group, field);
  }

  private static List<Object> some(Random random, Supplier<Object> next) {
    return Stream.generate(next).limit(random.nextInt(4)).toList();
  }
}
