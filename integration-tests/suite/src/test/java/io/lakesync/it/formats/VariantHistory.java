package io.lakesync.it.formats;

import static io.lakesync.it.sources.VariantQueries.mixed;
import static io.lakesync.it.sources.VariantQueries.objects;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.sources.ShreddedFiles;
import io.lakesync.it.sources.SparkTable;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Rows;
import io.lakesync.testing.TableDefinition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Has Spark change a table of variants in every way, and compares two mirrors with it after each
 * change. One has the whole columns, which must equal Spark's {@code to_json} to the letter. The
 * other has paths into them and a filter, and must equal Spark's {@code variant_get}.
 */
final class VariantHistory {
  /** A Pinot column, its {@code lakesync.column} path, and the same in Spark's words. */
  private record PathColumn(String name, String path, String inSpark) {}

  private static final List<PathColumn> PATHS =
      List.of(
          new PathColumn("n", "v.n", "variant_get(v, '$.n', 'long')"),
          new PathColumn("ok", "v:ok", "variant_get(v, '$.ok', 'boolean')"),
          new PathColumn("f", "v.f", "variant_get(v, '$.f', 'float')"),
          new PathColumn("d", "v['d']", "variant_get(v, '$.d', 'double')"),
          new PathColumn("price", "v.price", "variant_get(v, '$.price', 'decimal(9,2)')"),
          new PathColumn("seen", "v.at", "variant_get(v, '$.at', 'timestamp')"),
          new PathColumn("raw", "v.bytes", "variant_get(v, '$.bytes', 'binary')"),
          new PathColumn("who", "v:user.name", "variant_get(v, '$.user.name', 'string')"),
          new PathColumn("lastTag", "v.tags[2]", "variant_get(v, '$.tags[2]', 'int')"),
          new PathColumn("absent", "v.N", "variant_get(v, '$.N', 'long')"),
          new PathColumn("anyText", "v.any", "variant_get(v, '$.any', 'string')"),
          new PathColumn("anyJson", "v.any", "to_json(variant_get(v, '$.any'))"),
          new PathColumn("inStruct", "nest.v.n", "variant_get(nest.v, '$.n', 'long')"),
          new PathColumn(
              "inList", "items[0].user", "variant_get(get(items, 0), '$.user', 'string')"),
          new PathColumn("inMap", "tags['v'].day", "variant_get(tags['v'], '$.day', 'timestamp')"));

  private static final String FILTER = "v:n IS NULL OR (v:n >= 2000 AND v:user.name <> 'u38')";
  private static final String FILTER_IN_SPARK =
      "variant_get(v, '$.n') IS NULL OR (variant_get(v, '$.n', 'decimal(38,18)') >= 2000"
          + " AND variant_get(v, '$.user.name', 'string') <> 'u38')";

  private final SparkTable source;
  private final List<String> jsonColumns =
      new ArrayList<>(List.of("scalar", "v", "nest", "items", "tags"));

  VariantHistory(SparkTable source) {
    this.source = source;
  }

  /**
   * What the history needs in a format's own words.
   *
   * @param plain the properties of a table that has deletion vectors and does not shred
   * @param shredding the properties that turn shredding on
   * @param vectorSuffix how the name of a file of deletion vectors ends
   * @param compaction rewrites all the table's files
   */
  record Dialect(String plain, String shredding, String vectorSuffix, Runnable compaction) {}

  void assertFollowedBy(Pinot pinot, Dialect dialect) {
    source.create("TBLPROPERTIES (" + dialect.plain() + ")", mixed(0, 30));
    try (Mirror whole = pinot.create(wholeDefinition());
        Mirror paths = pinot.create(pathsDefinition())) {
      assertThat(shredded()).isEmpty();
      follow("a plain file", whole, paths);

      source.sql(
          "ALTER TABLE $T SET TBLPROPERTIES (" + dialect.shredding() + ")",
          "INSERT INTO $T " + objects(30, 60),
          "INSERT INTO $T " + mixed(60, 90));
      assertThat(shredded()).isNotEmpty();
      follow("shredded files", whole, paths);

      source.sql("DELETE FROM $T WHERE id IN (3, 33, 61)");
      assertThat(Checkout.files(Path.of(source.uri().replaceFirst("^file:", ""))))
          .anyMatch(file -> file.toString().endsWith(dialect.vectorSuffix()));
      follow("deletion vectors", whole, paths);

      source.sql(
          "UPDATE $T SET v = IF(id % 2 = 0, NULL, parse_json('null')), scalar = v"
              + " WHERE variant_get(v, '$.n', 'long') IN (6000, 7000, 36000, 37000)");
      follow("an update to both sorts of null", whole, paths);

      source.sql(
          "MERGE INTO $T t USING ("
              + objects(85, 100)
              + ") s ON t.id = s.id"
              + " WHEN MATCHED AND s.id = 86 THEN DELETE"
              + " WHEN MATCHED THEN UPDATE SET scalar = s.v, items = array()"
              + " WHEN NOT MATCHED THEN INSERT *");
      follow("a merge", whole, paths);

      source.sql(
          "ALTER TABLE $T ADD COLUMN later VARIANT",
          "INSERT INTO $T SELECT *, v FROM (" + objects(100, 110) + ")");
      jsonColumns.add("later");
      whole.edit(table -> table.column("later", "JSON"));
      follow("a new variant column", whole, paths);
      // Every sort of file is live now.
      whole.assertVerifies();
      paths.assertVerifies();

      // With only objects and nulls left in the column, either writer shreds the compacted file.
      source.sql("DELETE FROM $T WHERE id % 7 = 5 AND id < 90");
      List<Path> before = shredded();
      dialect.compaction().run();
      assertThat(shredded()).hasSizeGreaterThan(before.size());
      follow("a compaction", whole, paths);
      whole.assertVerifies();
    }
  }

  private void follow(String change, Mirror whole, Mirror paths) {
    whole.trigger();
    paths.trigger();
    Rows wholeRows = wholeRows();
    Rows pathRows = pathRows();
    assertThat(pathRows.size()).as("filtered rows").isBetween(1, wholeRows.size() - 1);
    try {
      whole.sync().assertHolds(wholeRows);
      paths.sync().assertHolds(pathRows);
    } catch (AssertionError e) {
      throw new AssertionError("After " + change + ": " + e.getMessage(), e);
    }
  }

  private TableDefinition wholeDefinition() {
    TableDefinition definition = source.definition(wholeRows());
    jsonColumns.forEach(name -> definition.column(name, "JSON"));
    return definition.column("scalar", "STRING");
  }

  private TableDefinition pathsDefinition() {
    TableDefinition definition = source.definition(pathRows()).column("anyJson", "JSON");
    PATHS.forEach(column -> definition.set("lakesync.column." + column.name(), column.path()));
    return definition.set("lakesync.filter", FILTER);
  }

  private Rows wholeRows() {
    return source.query(
        jsonColumns.stream()
            .map(name -> "to_json(" + name + ") AS " + name)
            .collect(Collectors.joining(", ", "SELECT id, ", " FROM $T")));
  }

  private Rows pathRows() {
    return source.query(
        PATHS.stream()
            .map(column -> column.inSpark() + " AS " + column.name())
            .collect(Collectors.joining(", ", "SELECT id, ", " FROM $T WHERE " + FILTER_IN_SPARK)));
  }

  private List<Path> shredded() {
    return ShreddedFiles.of(source.uri(), "v");
  }
}
