package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ControllerClientTest {
  private static final ControllerLoginAndTls USER =
      ControllerLoginAndTls.ANONYMOUS.as("user", "made-up");

  @ParameterizedTest
  @CsvSource({
    "localhost:9000, http://localhost:9000",
    "' http://localhost:9000// ', http://localhost:9000",
    "HTTPS://localhost/pinot/, https://localhost/pinot",
    "http://127.0.0.1:9000/#/query, http://127.0.0.1:9000",
    "[::1]:9000, http://[::1]:9000"
  })
  void takesAnAddressAsPeopleTypeIt(String typed, String url) {
    assertThat(ControllerClient.at(typed)).hasToString(url);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "localhost:99999", "ftp://localhost", "a b", "http://me:hunter2@localhost"})
  void refusesAnythingElseWithoutQuotingIt(String typed) {
    assertThatThrownBy(() -> ControllerClient.at(typed))
        .hasMessageStartingWith("--controller takes")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void sixteenRequestsAtMostAreUnderWay() throws InterruptedException {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (ScriptedController pinot = new ScriptedController()) {
      pinot.holdUntil("GET /held", () -> false);
      ControllerClient controller = pinot.controller();
      Callable<ControllerResponse> request = () -> controller.get("/held");

      threads.invokeAll(Collections.nCopies(40, request), 1, TimeUnit.SECONDS);

      assertThat(pinot.requests).hasSizeLessThanOrEqualTo(16);
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void credentialsLeaveTheMachineOnlyByASchemeThatWasTyped() {
    assertThatThrownBy(() -> ControllerClient.at("pinot.invalid:9443").with(USER))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("https://");
    assertThat(ControllerClient.at("https://pinot.invalid:9443").with(USER)).isNotNull();
    assertThat(ControllerClient.at("localhost:9000").with(USER)).isNotNull();
  }
}
