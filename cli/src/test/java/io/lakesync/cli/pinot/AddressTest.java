package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import org.junit.jupiter.api.Test;

class AddressTest {
  private static final Login USER = Login.ANONYMOUS.as("user", "made-up");

  @Test
  void credentialsLeaveTheMachineOnlyByASchemeThatWasTyped() {
    assertThatThrownBy(() -> Controller.at("pinot.invalid:9443").with(USER))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("https://");
    assertThat(Controller.at("https://pinot.invalid:9443").with(USER)).isNotNull();
    assertThat(Controller.at("localhost:9000").with(USER)).isNotNull();
  }
}
