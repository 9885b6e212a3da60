package io.lakesync.it.builders;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Child;
import io.lakesync.testing.Json;
import io.lakesync.testing.PinotHome;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The columnar builder's segments equal those of Pinot's row builder, as Pinot's loader and filters
 * see them. For other tables: {@code LAKESYNC_SEEDS=1000-2000 integration-tests/run BothWaysIT}.
 */
class BothWaysIT {
  private static final String[] SEEDS =
      System.getenv().getOrDefault("LAKESYNC_SEEDS", "0-40").split("-");
  private static final Map<Long, RandomTable> TABLES = new TreeMap<>();

  @BeforeAll
  static void writeTables() {
    LongStream.range(Long.parseLong(SEEDS[0]), Long.parseLong(SEEDS[1]))
        .forEach(seed -> TABLES.put(seed, new RandomTable(seed)));
  }

  @ParameterizedTest(name = "current Pinot: {0}")
  @ValueSource(booleans = {false, true})
  void randomTablesGiveEqualRowsMetadataAndAnswers(boolean current) {
    List<Long> seeds = List.copyOf(TABLES.keySet());
    List<RandomMirror> mirrors =
        seeds.stream().map(seed -> new RandomMirror(TABLES.get(seed), seed, current)).toList();
    String[] jobs = mirrors.stream().map(mirror -> mirror.save().toString()).toArray(String[]::new);
    Child.Outcome outcome =
        (current ? PinotHome.currentController() : PinotHome.oldest())
            .run(
                PinotHome.jarOf("integration-tests/builders"),
                List.of("-Duser.timezone=America/St_Johns", "-Dfile.encoding=UTF-8"),
                "io.lakesync.testing.builders.BothWays",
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
    assertThat(reports)
        .filteredOn(report -> report.has("ids"))
        .hasSizeGreaterThan(jobs.length * 2 / 3);
    assertThat(reports.stream().mapToInt(report -> report.get("filters").asInt()).sum())
        .isGreaterThan(50 * jobs.length);
    assertThat(
            reports.stream().map(report -> report.path("indexes").toString()).toList().toString())
        .contains("inverted_index", "range_index", "bloom_filter", "nullvalue_vector", "star_tree");
  }
}
