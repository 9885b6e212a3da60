package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FrozenControllerTest {
  private static final Duration LIMIT = Duration.ofMillis(300);
  private static final String PLAN = "GET /lakesync/tables/t/plan";

  @AutoClose final ScriptedController pinot = new ScriptedController();

  /** A JVM's first request loads so many classes that it could use up a test's short limit. */
  @BeforeAll
  static void loadClasses() {
    try (ScriptedController first = new ScriptedController()) {
      first.controller().get("/tables");
    }
  }

  static Stream<Named<Function<ControllerClient, ?>>> requests() {
    return Stream.of(
        Named.of("status", controller -> controller.status("t")),
        Named.of("health", controller -> controller.health("t", 300)),
        Named.of("plan", controller -> controller.plan("t")),
        Named.of("query", controller -> controller.query("SELECT 1")),
        Named.of("delete", controller -> controller.delete("/schemas/t")));
  }

  @ParameterizedTest
  @MethodSource("requests")
  void noRequestWaitsOutAControllerThatNeverAnswers(Function<ControllerClient, ?> request)
      throws Exception {
    try (ServerSocket frozen = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      ControllerClient controller =
          ControllerClient.at("127.0.0.1:" + frozen.getLocalPort()).answeringWithin(LIMIT);

      assertThatThrownBy(() -> request.apply(controller))
          .hasMessageContaining("takes connections, but has not answered");
    }
  }

  @Test
  void anAnswerThatStallsHalfwayIsGivenUpThoughOtherRequestsAreAnswered() {
    pinot.stallOn(PLAN, "{\"table\":");

    assertThatThrownBy(() -> pinot.controller().answeringWithin(LIMIT).plan("t"))
        .hasMessageContaining("The controller at")
        .hasMessageContaining("answer");
  }

  @Test
  void aSlowRequestMayOutlastTheLimitWhileOthersAreAnswered() {
    pinot.on(PLAN, 200, "{\"table\":\"t\"}");
    // Each probe takes a third of the limit to come.
    pinot.holdUntil(PLAN, () -> pinot.requests.size() > 4);

    assertThat(pinot.controller().answeringWithin(Duration.ofSeconds(3)).plan("t").table())
        .isEqualTo("t");
  }

  @Test
  void aControllerThatFreezesAfterItsListIsNotWaitedForOncePerMirror() throws Exception {
    pinot.on("GET /lakesync/tables", 200, "{\"mirrors\":[\"a\",\"b\"]}");
    pinot.holdUntil("GET /tables", () -> false);
    pinot.holdUntil("GET /lakesync/tables/a/health?waitSeconds=300", () -> false);
    pinot.holdUntil("GET /lakesync/tables/b/health?waitSeconds=300", () -> false);
    ControllerClient controller = pinot.controller().answeringWithin(Duration.ofSeconds(2));

    MultiMirrorHealthReport cluster =
        MultiMirrorHealthReport.fetch(controller, Optional.empty(), 300, (done, all) -> {});

    assertThat(cluster.needingAttention()).containsExactly("a", "b");
    assertThatThrownBy(() -> controller.status("a")).hasMessageContaining("has not answered");
    assertThat(pinot.requests).doesNotContain("GET /lakesync/tables/a/status");
  }
}
