package io.lakesync.pinot.table;

import io.lakesync.core.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One entry of a table's {@code fieldConfigList}, in the spelling of any Pinot. */
public record FieldConfigEntry(JsonObject field) {
  public static List<FieldConfigEntry> of(JsonObject table) {
    return table.children("fieldConfigList").stream().map(FieldConfigEntry::new).toList();
  }

  public String column() {
    return field.text("name");
  }

  /** The kinds of index that it names, in lower case. */
  public Set<String> kinds() {
    JsonObject indexes = field.child("indexes");
    return Stream.of(
            indexes.fields().keySet().stream().filter(k -> !indexes.child(k).isTrue("disabled")),
            field.list("indexTypes").stream().map(Object::toString),
            Stream.of(field.text("indexType")).filter(kind -> !kind.isEmpty()))
        .flatMap(kinds -> kinds)
        .map(kind -> kind.toLowerCase(Locale.ROOT))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  boolean usesClp() {
    return field.text("compressionCodec").startsWith("CLP")
        || field.child("indexes").child("forward").text("compressionCodec").startsWith("CLP");
  }

  boolean keepsNoText() {
    return field.child("properties").isTrue("noRawDataForTextIndex")
        || !field.child("indexes").child("text").text("rawValue").isEmpty();
  }

  boolean asksForNativeText() {
    return field.child("properties").text("fstType").equalsIgnoreCase("native");
  }
}
