package io.lakesync.pinot.table;

import io.lakesync.core.JsonObject;
import io.lakesync.pinot.PinotJson;
import java.util.Optional;
import java.util.Set;
import org.apache.pinot.spi.config.table.TableConfig;

/**
 * Which builder makes a table's segments.
 *
 * @param reason a clause that follows "because"
 */
public record SegmentBuilderChoice(boolean columnar, String reason) {
  /** Pinot can add these to a finished segment. A vector index, for one, would come out empty. */
  private static final Set<String> ADDED_AFTERWARDS =
      Set.of(
          "bloom",
          "dictionary",
          "forward",
          "fst",
          "h3",
          "inverted",
          "json",
          "range",
          "sorted",
          "text",
          "timestamp");

  /** The columnar builder, unless the table asks for a layout that only the row builder has. */
  public static SegmentBuilderChoice of(TableConfig table) {
    JsonObject config = PinotJson.parseObject(table.toJsonString());
    boolean nativeFst = config.child("tableIndexConfig").text("fstindexType").equals("NATIVE");
    return FieldConfigEntry.of(config).stream()
        .flatMap(
            field ->
                whyRowsAreNeeded(field, nativeFst)
                    .map(("\"" + field.column() + "\" ")::concat)
                    .stream())
        .findFirst()
        .map(reason -> new SegmentBuilderChoice(false, reason))
        .orElse(new SegmentBuilderChoice(true, "no index needs the row builder"));
  }

  private static Optional<String> whyRowsAreNeeded(FieldConfigEntry field, boolean nativeFst) {
    if (field.usesClp()) {
      return Optional.of("is compressed with CLP");
    }
    if (field.keepsNoText()) {
      return Optional.of("is only a text index");
    }
    // Added afterwards, Pinot 0.11 makes every text index native if anything is.
    if (field.kinds().contains("text") && (nativeFst || field.asksForNativeText())) {
      return Optional.of("has a text index in a table with native ones");
    }
    return field.kinds().stream()
        .filter(kind -> !ADDED_AFTERWARDS.contains(kind))
        .findFirst()
        .map(kind -> "has an index (" + kind + ") that Pinot builds only along with the rows");
  }

  public String name() {
    return columnar ? "columnar" : "row";
  }
}
