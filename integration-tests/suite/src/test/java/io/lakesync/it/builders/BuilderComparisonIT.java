package io.lakesync.it.builders;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.scheduling.StartsEarly;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Json;
import io.lakesync.testing.PinotHome;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The columnar builder's segments equal those of Pinot's row builder, as Pinot's loader and filters
 * see them. For other tables: {@code LAKESYNC_SEEDS=1000-2000 integration-tests/run
 * BuilderComparisonIT}.
 */
@StartsEarly
@Tag("extended")
class BuilderComparisonIT {
  private static final String[] SEEDS =
      System.getenv().getOrDefault("LAKESYNC_SEEDS", "0-40").split("-");
  private static final Map<Long, RandomTable> TABLES = new TreeMap<>();

  @BeforeAll
  static void writeTables() {
    LongStream.range(Long.parseLong(SEEDS[0]), Long.parseLong(SEEDS[1]))
        .forEach(seed -> TABLES.put(seed, new RandomTable(seed)));
  }

  /** The releases between the oldest and the current one take a fifth of the tables each. */
  @ParameterizedTest(name = "Pinot {0}")
  @CsvSource({
    "0.11.0, 1, 0",
    "0.12.1, 5, 1",
    "1.1.0, 5, 2",
    "1.3.0, 5, 3",
    "1.4.0, 5, 4",
    "1.5.1, 1, 0"
  })
  void randomTablesGiveEqualRowsMetadataAndAnswers(String release, int every, int offset) {
    PinotHome pinot =
        switch (release) {
          case "0.11.0" -> PinotHome.oldest();
          case "1.5.1" -> PinotHome.currentController();
          default -> PinotHome.coreOf(release);
        };
    compare(
        pinot,
        release.startsWith("1."),
        TABLES.keySet().stream().filter(seed -> seed % every == offset).toList());
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "PINOT_HOME", matches = ".+")
  void theSameOnAWholePinot() {
    compare(PinotHome.given().orElseThrow(), true, List.copyOf(TABLES.keySet()));
  }

  private static void compare(PinotHome pinot, boolean current, List<Long> seeds) {
    List<RandomMirror> mirrors =
        seeds.stream().map(seed -> new RandomMirror(TABLES.get(seed), seed, current)).toList();
    String[] jobs = mirrors.stream().map(mirror -> mirror.save().toString()).toArray(String[]::new);
    ChildProcess.Outcome outcome =
        pinot
            .run(
                PinotHome.jarOf("integration-tests/builders"),
                List.of("-Duser.timezone=America/St_Johns", "-Dfile.encoding=UTF-8"),
                "io.lakesync.testing.builders.BuilderComparison",
                jobs)
            .outcome();
    List<JsonNode> reports =
        outcome
            .out()
            .lines()
            .filter(line -> line.startsWith("report "))
            .map(line -> Json.parse(line.substring(7)))
            .toList();
    assertThat(reports.size())
        .as(() -> jobs[reports.size()] + ": " + outcome.err())
        .isEqualTo(jobs.length);

    assertThat(outcome.out().lines()).as(outcome::err).contains("transformed 42");
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < jobs.length; i++) {
      JsonNode report = reports.get(i);
      softly
          .assertThat(report.get("differences"))
          .as("seed %s, %s", seeds.get(i), jobs[i])
          .isEmpty();
      if (!mirrors.get(i).mayNeedRows) {
        softly.assertThat(report.path("byRows").asText()).as("seed %s", seeds.get(i)).isEmpty();
      }
      if (report.has("ids")) {
        softly
            .assertThat(report.get("ids").valueStream().map(JsonNode::asLong).sorted().toList())
            .as("seed %s", seeds.get(i))
            .isEqualTo(List.copyOf(TABLES.get(seeds.get(i)).liveIds));
      }
    }
    softly.assertAll();
    boolean all = seeds.size() == TABLES.size();
    assertThat(reports)
        .filteredOn(report -> report.has("ids"))
        .hasSizeGreaterThan(all ? jobs.length * 2 / 3 : jobs.length / 2);
    assertThat(reports.stream().mapToInt(report -> report.get("filters").asInt()).sum())
        .isGreaterThan(50 * jobs.length);
    String indexes = reports.stream().map(report -> report.path("indexes")).toList().toString();
    assertThat(indexes).contains("range_index", "nullvalue_vector");
    if (all) {
      assertThat(indexes).contains("inverted_index", "bloom_filter", "star_tree");
    }
  }
}
