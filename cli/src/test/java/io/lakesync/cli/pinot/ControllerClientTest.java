package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ControllerClientTest {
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
}
