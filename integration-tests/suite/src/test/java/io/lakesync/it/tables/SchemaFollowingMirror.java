package io.lakesync.it.tables;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.QueryWatcher;
import io.lakesync.testing.Rows;
import io.lakesync.testing.SparkColumn;
import io.lakesync.testing.TableDefinition;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * A mirror with {@code lakesync.followSchema} that nobody edits, and a thread that queries it. Of
 * its source's first columns it has only id, amount and note, and it excludes a later one named
 * secret.
 */
final class SchemaFollowingMirror implements AutoCloseable {
  private static final List<String> SUMMED = List.of("id", "amount");

  private final Function<String, Rows> query;
  private final Mirror mirror;
  private final QueryWatcher watcher;

  /** The query runs in Spark, with {@code $T} for the table. */
  SchemaFollowingMirror(Pinot pinot, String format, String uri, Function<String, Rows> query) {
    this.query = query;
    Rows first = select("id, amount, note");
    this.mirror =
        pinot
            .create(
                TableDefinition.of(format, uri, first.columns())
                    .set("lakesync.followSchema", "true")
                    .set("lakesync.excludeColumns", "Secret")
                    .set("lakesync.filter", "note <> 'n2'"))
            .sync();
    this.watcher = mirror.watch("id", "amount");
    watcher.allow(first);
  }

  /**
   * Checks the status and the plan before a run, and after it that Pinot has just these columns.
   */
  void assertFollows(String columns) {
    Rows expected = select(columns);
    watcher.allow(expected);
    assertThat(ask(mirror, "health?waitSeconds=120").get("problems")).isEmpty();
    boolean rebuilds = ask(mirror, "plan").at("/build/segments").asInt() > 0;
    Set<String> before = mirror.dataSegments();
    mirror.sync().assertHolds(expected);
    assertThat(mirror.dataSegments().equals(before)).as("nothing was rebuilt").isEqualTo(!rebuilds);
    assertMultiStageSums(mirror, expected);
    JsonNode health = ask(mirror, "health?waitSeconds=120");
    assertThat(health.get("state").asText()).isEqualTo("CURRENT");
    assertThat(health.get("notices").toString()).doesNotContain("PAST_FAILURE", "secret");
    assertThat(mirror.pinot().get("/schemas/" + mirror.name()).findValuesAsText("name"))
        .containsExactlyInAnyOrderElementsOf(
            expected.columns().stream().map(SparkColumn::name).toList());
  }

  void assertStayedRight() {
    mirror.assertVerifies();
    assertThat(
            mirror
                .pinot()
                .get("/tables/" + mirror.name())
                .at("/OFFLINE/tableIndexConfig/noDictionaryColumns")
                .toString())
        .contains("weight");
    watcher.assertSawOnlyWholeVersions();
  }

  /** Compares the sums of id and amount on the multi-stage engine, where there is one. */
  static void assertMultiStageSums(Mirror mirror, Rows expected) {
    if (PinotHome.given().isPresent()) {
      JsonNode row =
          mirror
              .pinot()
              .query(
                  "SET useMultistageEngine = true; SELECT COUNT(*), SUM(id), SUM(amount) FROM "
                      + mirror.name())
              .get(0);
      assertThat(new Checksum(row.valueStream().map(sum -> new BigDecimal(sum.asText())).toList()))
          .isEqualTo(Checksum.of(expected, SUMMED));
    }
  }

  static JsonNode ask(Mirror mirror, String endpoint) {
    return mirror.pinot().get("/lakesync/tables/" + mirror.name() + "/" + endpoint);
  }

  @Override
  public void close() {
    watcher.close();
    mirror.close();
  }

  private Rows select(String columns) {
    return query.apply("SELECT " + columns + " FROM $T WHERE id <> 2");
  }
}
