package io.lakesync.core.mirror.columns;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A table's {@code complexTypeConfig}: how the fields of structs are named, and which lists become
 * rows.
 *
 * @param delimiter joins the name of a struct, map or unnested list to that of a field or key
 * @param fieldsToUnnest the lists' flattened names, before any prefix is renamed
 * @param prefixesToRename in the config's order, since only the first that matches applies
 */
public record ComplexTypeOptions(
    String delimiter,
    List<String> fieldsToUnnest,
    ListsAsJson listsAsJson,
    List<PrefixRename> prefixesToRename) {
  private static final String TO_JSON = "collectionNotUnnestedToJson";
  private static final Set<String> KEYS =
      Set.of("delimiter", "fieldsToUnnest", TO_JSON, "prefixesToRename");

  /** Pinot's values of {@code collectionNotUnnestedToJson}: which lists turn into JSON text. */
  public enum ListsAsJson {
    NONE,
    NON_PRIMITIVE,
    ALL
  }

  /** One entry of {@code prefixesToRename}. */
  public record PrefixRename(String prefix, String replacement) {}

  /** With Pinot's defaults for the other options. */
  public static ComplexTypeOptions of(String delimiter, List<String> fieldsToUnnest) {
    return new ComplexTypeOptions(delimiter, fieldsToUnnest, ListsAsJson.NON_PRIMITIVE, List.of());
  }

  /**
   * Reads an {@code ingestionConfig} as Pinot has written it. Even an empty {@code
   * complexTypeConfig} switches flattening on.
   */
  public static Optional<ComplexTypeOptions> of(JsonObject ingestionConfig) {
    return Optional.ofNullable(ingestionConfig.fields().get("complexTypeConfig"))
        .map(JsonObject::of)
        .map(ComplexTypeOptions::parse);
  }

  /** The name that a flattened name has once its prefix is renamed. */
  public String renamed(String name) {
    return prefixesToRename.stream()
        .filter(rename -> startsWithIgnoringCase(name, rename.prefix()))
        .findFirst()
        .map(rename -> rename.replacement() + name.substring(rename.prefix().length()))
        .orElse(name);
  }

  static boolean startsWithIgnoringCase(String name, String prefix) {
    return name.regionMatches(true, 0, prefix, 0, prefix.length());
  }

  private static ComplexTypeOptions parse(JsonObject config) {
    config
        .fields()
        .forEach(
            (key, value) -> {
              if (value != null && !KEYS.contains(key)) {
                throw new Refusal(
                    "This version of LakeSync does not apply complexTypeConfig's %s. Remove that."
                        .formatted(key));
              }
            });
    String delimiter = Objects.toString(config.fields().get("delimiter"), ".");
    if (delimiter.isEmpty()) {
      throw new Refusal("complexTypeConfig's delimiter is empty. Set it to \".\" or \"_\", say.");
    }
    JsonObject renames = config.child("prefixesToRename");
    return new ComplexTypeOptions(
        delimiter,
        config.fields().get("fieldsToUnnest") instanceof List<?> names
            ? names.stream().map(name -> String.valueOf(name).strip()).toList()
            : List.of(),
        config.text(TO_JSON).isEmpty()
            ? ListsAsJson.NON_PRIMITIVE
            : ListsAsJson.valueOf(config.text(TO_JSON)),
        renames.fields().keySet().stream()
            .map(prefix -> new PrefixRename(prefix, renames.text(prefix)))
            .toList());
  }
}
