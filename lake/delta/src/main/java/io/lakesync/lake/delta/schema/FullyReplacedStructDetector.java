package io.lakesync.lake.delta.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Detects structs whose fields may all have been replaced, so that an older data file holds none of
 * the current ones. The first release read such a struct as null rather than as a struct of nulls,
 * so its segments must be rebuilt.
 *
 * <p>The evidence is in column mapping's field ids. They are assigned depth first and never reused,
 * so a dropped field leaves a gap.
 */
final class FullyReplacedStructDetector {
  private static final String ID = "delta.columnMapping.id";
  private static final Pattern GENERATED = Pattern.compile("col-[\\p{XDigit}-]{36}");

  private final Set<Long> present;
  private final long lastId;

  /**
   * The smallest id of a field that is known to have been added after column mapping was turned on.
   */
  private final long firstAddedId;

  FullyReplacedStructDetector(JsonNode schema, long lastId) {
    this.present = idsIn(schema);
    this.lastId = lastId;
    this.firstAddedId =
        schema.findParents(ID).stream()
            .filter(metadata -> !isOlderThanMapping(metadata))
            .mapToLong(metadata -> metadata.path(ID).asLong())
            .min()
            .orElse(Long.MAX_VALUE);
  }

  /**
   * Whether the field is a struct whose fields may all have been replaced, or a list or map of such
   * structs.
   */
  boolean mayHoldReplacedStruct(JsonNode field) {
    return structs(field.path("type")).stream()
        .anyMatch(struct -> mayBeReplaced(struct, id(field)));
  }

  private boolean mayBeReplaced(JsonNode struct, long id) {
    for (JsonNode field : struct.path("fields")) {
      if (id(field) == id + 1) {
        // The struct still has its first field, so every file has that field. The exception is a
        // struct from before column mapping: its ids follow the order that its fields had when
        // mapping was turned on, and not their age.
        return endsInGap(struct, id);
      }
    }
    return true;
  }

  private static boolean isOlderThanMapping(JsonNode metadata) {
    return !GENERATED.matcher(metadata.path("delta.columnMapping.physicalName").asText()).matches();
  }

  /**
   * Whether a field from before column mapping may have been dropped from the end of the struct.
   * Dropping the field that followed the struct leaves the same gap, so that counts too.
   */
  private boolean endsInGap(JsonNode struct, long id) {
    Set<Long> inside = idsIn(struct);
    long next = id + 1;
    while (inside.contains(next)) {
      next++;
    }
    return next <= lastId && next < firstAddedId && !present.contains(next);
  }

  /** The outermost structs in a type. */
  private static List<JsonNode> structs(JsonNode type) {
    if (type.has("fields")) {
      return List.of(type);
    }
    List<JsonNode> structs = new ArrayList<>();
    type.forEach(part -> structs.addAll(structs(part)));
    return structs;
  }

  private static long id(JsonNode field) {
    return field.path("metadata").path(ID).asLong();
  }

  private static Set<Long> idsIn(JsonNode type) {
    return type.findValues(ID).stream().map(JsonNode::asLong).collect(Collectors.toSet());
  }
}
