package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.cli.text.StatusFormatter;
import io.lakesync.core.wire.status.MirrorHealth;
import io.lakesync.core.wire.status.MirrorStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MultiMirrorHealthReportTest {
  @AutoClose final ScriptedController pinot = new ScriptedController();

  private MultiMirrorHealthReport cluster() throws InterruptedException {
    return MultiMirrorHealthReport.fetch(
        pinot.controller(), Optional.empty(), 5, (done, all) -> {});
  }

  @Test
  void aMirrorThatGetsNoAnswerIsTroubleAndHidesNoOther() throws InterruptedException {
    MirrorStatus.Swap swap = new MirrorStatus.Swap("s", "90", 8, 2);
    MirrorStatus status =
        new MirrorStatus("b_OFFLINE", "Task", 0, "87", 1, swap, null, 1, null, null, null);
    MirrorHealth.Lag lag = new MirrorHealth.Lag(3L, 150_000L);
    MirrorHealth health =
        new MirrorHealth(
            "b",
            MirrorHealth.State.SYNCING,
            status,
            "90",
            lag,
            12_000L,
            List.of(),
            List.of(),
            null);
    pinot.on("GET /lakesync/tables", 200, "{\"mirrors\":[\"a\",\"b\"]}");
    pinot.on("GET /lakesync/tables/a/health?waitSeconds=5", 409, "{\"message\":\"Unreadable.\"}");
    pinot.on("GET /lakesync/tables/b/health?waitSeconds=5", 200, CliJson.pretty(health));
    // The sum of no rows is null only when the query itself asks for null handling.
    pinot.on("POST /sql", 200, "{\"resultTable\":{\"rows\":[[null]]}}");
    pinot.on("POST /sql", 200, "{\"resultTable\":{\"rows\":[[0]]}}");

    MultiMirrorHealthReport cluster = cluster();

    assertThat(cluster.needingAttention()).containsExactly("a");
    assertThat(String.join("\n", StatusFormatter.lines(cluster)))
        .startsWith(
            """
            TABLE  STATE    SOURCE  MIRROR  LAG               NEXT RUN
            b      syncing  90      87      3 commits, 2 min  in 12 s
            a      unknown  ?       ?       ?                 ?

            b
              Swap  [#####---------------] 2 of 8 segments of snapshot 90

            a
              Problem  Unreadable.

            Cluster
              Notice  This cluster has query null handling off\
            """);
  }

  @Test
  void jsonEscapesEveryControlCharacter() {
    MultiMirrorHealthReport cluster =
        new MultiMirrorHealthReport(List.of(), Map.of("a", "\u001b[2J\u009b2J é"), List.of());

    assertThat(cluster.toJson()).contains("\"\\u001B[2J\\u009B2J é\"");
  }

  @Test
  void aControllerWithoutThePluginIsNamed() {
    pinot.on("GET /tables", 200, "{\"tables\":[]}");

    assertThatThrownBy(this::cluster).hasMessageContaining("plugin is not installed");
  }
}
