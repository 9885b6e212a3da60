package io.lakesync.common.columns;

import io.lakesync.common.JsonTree;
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
    for (JsonTree field : JsonTree.parse(table.toJsonString()).children("fieldConfigList")) {
      JsonTree indexes = field.child("indexes");
      if (field.text("compressionCodec").startsWith("CLP")
          || indexes.child("forward").text("compressionCodec").startsWith("CLP")) {
        return new BuilderChoice(false, "\"" + field.text("name") + "\" is compressed with CLP");
      }
      if (field.child("properties").isTrue("noRawDataForTextIndex")
          || !indexes.child("text").text("rawValue").isEmpty()) {
        return new BuilderChoice(false, "\"" + field.text("name") + "\" is only a text index");
      }
    }
    return this;
  }

  public String name() {
    return columnar ? "columnar" : "row";
  }
}
