package io.lakesync.it.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.Cli;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Json;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** {@code lakesync plan}, held against the run that follows it. */
@ResourceLock(Locks.SHARED_CLUSTER)
class PlanIT {
  private static final String STORE = "/" + Sandbox.CLUSTER + "/PROPERTYSTORE/";

  private final Pinot pinot = Sandbox.shared().pinot();
  private final KernelTable source = new KernelTable();

  @Test
  void aPlanChangesNothingAndTheRunThenDoesWhatItSaid() {
    List<DataFile> files = source.append(4, 2_000);
    try (Mirror mirror =
        pinot.create(
            source
                .definition()
                .set("tableMaxNumTasks", "3")
                .set("lakesync.segment.targetSize", "64KB"))) {
      JsonNode first = plan(mirror);
      Health.of(mirror);
      assertThat(first.at("/build/segments").asInt()).isEqualTo(4);
      assertThat(first.at("/build/sourceBytes").asLong())
          .isEqualTo(files.stream().mapToLong(DataFile::bytes).sum());
      assertThat(first.get("tasks").asInt()).isEqualTo(3);
      for (String root : List.of("SEGMENT_LINEAGE", "LAKESYNC")) {
        String node = STORE + root + "/" + mirror.name() + "_OFFLINE";
        assertThatThrownBy(() -> pinot.get("/zk/ls?path=" + node))
            .hasMessageContaining("does not exist");
      }

      Set<String> before = mirror.syncUntilIdle().dataSegments();
      assertThat(plan(mirror).get("tasks").asInt()).isZero();
      source.commit(List.of(source.write(2_000)), files.subList(0, 2));
      List<String> lineage = new MirrorInternals(mirror).lineage();
      ChildProcess.Outcome text = Cli.run(pinot, "plan", mirror.name());
      JsonNode second = Json.parse(Cli.run(pinot, "plan", mirror.name(), "--json").out());
      assertThat(new MirrorInternals(mirror).lineage()).isEqualTo(lineage);
      assertThat(text.out())
          .contains("would go from snapshot 1 to 2")
          .containsPattern("Build +1 segment, from [\\d.]+ KB in 1 slice, by 1 task")
          .containsPattern("Drop +2 segments, 4,000 rows")
          .containsPattern("Keep +2 segments, 4,000 rows")
          .containsPattern("Servers +[\\d.]+ KB now, and about [\\d.]+ KB at the peak")
          .containsPattern("Builder +columnar, because ")
          .containsPattern("Masks +o(n|ff), .*because .*server plugin");
      assertThat(second.at("/deepStore/nowBytes").asLong()).isEqualTo(inDeepStore(mirror));

      Set<String> after = mirror.sync().dataSegments();
      assertThat(after).hasSize(3).containsAll(names(second, "keep"));
      Set<String> gone = new HashSet<>(before);
      gone.removeAll(after);
      assertThat(gone).isEqualTo(names(second, "drop"));
      assertThat((double) second.at("/deepStore/peakBytes").asLong() / inDeepStore(mirror))
          .isBetween(0.9, 1.1);
      assertHistory(mirror);
    }
  }

  @Test
  void aPlanIsRefusedAsItsRunIs() {
    source.append(1, 10);
    try (Mirror mirror = pinot.create(source.definition().column("amount", "INT"))) {
      assertThatThrownBy(() -> plan(mirror)).hasMessageContaining("409");
      ChildProcess.Outcome plan = Cli.run(pinot, "plan", mirror.name());
      assertThat(mirror.status().hasNonNull("failure")).isFalse();
      assertThat(plan.exit()).isOne();
      assertThat(plan.err().strip()).isEqualTo(mirror.syncError());
    }
  }

  private void assertHistory(Mirror mirror) {
    String path = "/lakesync/tables/" + mirror.name() + "/history";
    Eventually.holds("both are noted", () -> pinot.get(path).at("/swaps/count").asInt() == 2);
    JsonNode swaps = pinot.get(path).get("swaps");
    assertThat(swaps.get("rows").asLong()).isEqualTo(10_000);
    assertThat(swaps.get("recent").valueStream())
        .map(
            s ->
                "%s +%s -%s"
                    .formatted(s.get("snapshot").asText(), s.get("built"), s.get("dropped")))
        .containsExactly("2 +1 -2", "1 +4 -0");
  }

  private JsonNode plan(Mirror mirror) {
    return pinot.get("/lakesync/tables/" + mirror.name() + "/plan");
  }

  private static Set<String> names(JsonNode plan, String which) {
    return plan.get(which)
        .get("names")
        .valueStream()
        .map(JsonNode::asText)
        .collect(Collectors.toSet());
  }

  private static long inDeepStore(Mirror mirror) {
    return Checkout.files(Sandbox.shared().deepStore().resolve(mirror.name())).stream()
        .filter(file -> !file.toString().endsWith(".rows"))
        .mapToLong(file -> file.toFile().length())
        .sum();
  }
}
