package io.lakesync.pinot.table;

import io.lakesync.core.JsonObject;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.pinot.PinotJson;
import java.util.Optional;
import java.util.Set;
import org.apache.pinot.spi.config.table.TableConfig;

/**
 * Which builder makes a recipe's segments.
 *
 * @param reason a clause that follows "because"
 */
public record BuilderChoice(boolean columnar, String reason) {
  /** The columnar builder describes its columns with this, which is gone after Pinot 1.5. */
  private static final String KNOWN_PINOT =
      "org/apache/pinot/segment/spi/creator/ColumnIndexCreationInfo.class";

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

  public static BuilderChoice of(Recipe recipe) {
    if (!recipe.transforms().steps().isEmpty()) {
      return new BuilderChoice(false, "Pinot's ingestion transforms work row by row");
    }
    if (!recipe.transforms().filter().isEmpty()) {
      return new BuilderChoice(false, "Pinot's filterFunction works row by row");
    }
    return new BuilderChoice(true, "every column comes straight from the source");
  }

  /** The same, unless the table or this Pinot asks for a layout that only the row builder has. */
  public BuilderChoice under(TableConfig table) {
    if (!columnar) {
      return this;
    }
    if (TableConfig.class.getClassLoader().getResource(KNOWN_PINOT) == null) {
      return new BuilderChoice(false, "this Pinot is newer than the columnar builder");
    }
    JsonObject config = PinotJson.parseObject(table.toJsonString());
    boolean nativeFst =
        String.valueOf(table.getIndexingConfig().getFSTIndexType()).equals("NATIVE");
    return FieldIndexes.of(config).stream()
        .flatMap(
            field -> oddity(field, nativeFst).map(("\"" + field.column() + "\" ")::concat).stream())
        .findFirst()
        .map(reason -> new BuilderChoice(false, reason))
        .orElse(this);
  }

  private static Optional<String> oddity(FieldIndexes field, boolean nativeFst) {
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
