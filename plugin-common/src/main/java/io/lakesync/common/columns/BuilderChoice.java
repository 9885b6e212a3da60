package io.lakesync.common.columns;

/**
 * Which builder makes a recipe's segments.
 *
 * @param reason a clause that follows "because"
 */
public record BuilderChoice(boolean columnar, String reason) {
  public static BuilderChoice of(Recipe recipe) {
    if (!recipe.transforms().steps().isEmpty()) {
      return new BuilderChoice(false, "Pinot's ingestion transforms work row by row");
    }
    if (!recipe.transforms().filter().isEmpty()) {
      return new BuilderChoice(false, "Pinot's filterFunction works row by row");
    }
    return new BuilderChoice(true, "every column comes straight from the source");
  }

  public String name() {
    return columnar ? "columnar" : "row";
  }
}
