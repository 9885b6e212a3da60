package io.lakesync.it.masks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.it.sources.DeltaSource;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.current.masks.GeneratedQuery;
import io.lakesync.testing.current.masks.IndexedTable;
import io.lakesync.testing.current.masks.QueryGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/**
 * On a whole Pinot and both of its engines, generated queries get the same answers from a mirror
 * with masks as from one without. {@code LAKESYNC_QUERIES} sets how many each engine gets.
 */
@EnabledIf("io.lakesync.testing.PinotHome#sandboxHasMasks")
class MaskedQueriesIT {
  private static final int QUERIES =
      Integer.parseInt(System.getenv().getOrDefault("LAKESYNC_QUERIES", "1000"));
  private static final int FILES = 4;
  private static final int FILE_ROWS = 750;

  private final Random random = new Random(1);

  @Test
  void noQueryTellsAMaskedMirrorFromARebuiltOne() throws Exception {
    DeltaSource source = DeltaSource.local();
    source.sql(
        "CREATE TABLE $T (%s) USING delta TBLPROPERTIES (delta.enableDeletionVectors = true)"
            .formatted(IndexedTable.SPARK_COLUMNS));
    for (int file = 0; file < FILES; file++) {
      source.sql(
          "INSERT INTO $T SELECT /*+ COALESCE(1) */ row.* FROM (SELECT from_json(value, '%s') AS row FROM text.`%s`)"
              .formatted(IndexedTable.SPARK_COLUMNS, writeRows(file)));
    }
    try (Sandbox sandbox = Sandbox.start("1500m", "--port", "0", "--servers", "2")) {
      Pinot pinot = sandbox.pinot();
      Mirror masked = pinot.create(definition(source, "masked")).sync();
      Mirror rebuilt = pinot.create(definition(source, "rebuilt").set("lakesync.masks", "false"));
      source.sql("DELETE FROM $T WHERE id >= %d AND id %% 20 < 2".formatted(FILE_ROWS));
      masked.sync();
      rebuilt.sync();
      assertThat(masked.maskedSegments()).hasSize(FILES - 1);
      assertThat(rebuilt.maskedSegments()).isEmpty();
      assertThat(masked.count("id >= 0")).isEqualTo(source.query("SELECT id FROM $T").size());

      GeneratedQuery.Engine engine =
          (table, sql) -> pinot.query(sql).stream().map(JsonNode::toString).toList();
      List<String> differences = new ArrayList<>();
      for (boolean multiStage : List.of(false, true)) {
        QueryGenerator generator = new QueryGenerator(1, multiStage);
        for (int i = 0; i < QUERIES; i++) {
          generator.next().difference(engine, "masked", "rebuilt").ifPresent(differences::add);
        }
      }
      assertThat(differences).isEmpty();
    }
  }

  /** A file of JSON lines. Half of the rows that the test deletes are outliers. */
  private Path writeRows(int file) throws IOException {
    List<String> columns =
        Stream.of(IndexedTable.SPARK_COLUMNS.split(", "))
            .map(column -> column.split(" ", -1)[0])
            .toList();
    List<String> lines = new ArrayList<>();
    for (int id = file * FILE_ROWS; id < (file + 1) * FILE_ROWS; id++) {
      List<?> values =
          file > 0 && id % 20 == 0
              ? IndexedTable.outlier(id, random)
              : IndexedTable.row(id, file, random);
      Map<String, Object> row = new HashMap<>();
      columns.forEach(column -> row.put(column, values.get(columns.indexOf(column))));
      lines.add(Json.of(row).toString());
    }
    return Files.write(Checkout.folder("rows").resolve("rows.json"), lines);
  }

  /** Each file is about one segment's size. */
  private static TableDefinition definition(DeltaSource source, String name) {
    ObjectNode config = (ObjectNode) Json.parse(IndexedTable.CONFIG);
    config.withObject("/task/taskTypeConfigsMap/DeltaTableIngestionTask");
    return new TableDefinition((ObjectNode) Json.parse(IndexedTable.SCHEMA), config)
        .named(name)
        .source("uri", source.uri())
        .set("lakesync.segment.targetSize", "40KB");
  }
}
