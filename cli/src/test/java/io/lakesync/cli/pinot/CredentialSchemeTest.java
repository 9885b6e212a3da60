package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import org.junit.jupiter.api.Test;

class CredentialSchemeTest {
  private static final ControllerCredentials USER =
      ControllerCredentials.ANONYMOUS.as("user", "made-up");

  @Test
  void credentialsLeaveTheMachineOnlyByASchemeThatWasTyped() {
    assertThatThrownBy(() -> ControllerClient.at("pinot.invalid:9443").with(USER))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("https://");
    assertThat(ControllerClient.at("https://pinot.invalid:9443").with(USER)).isNotNull();
    assertThat(ControllerClient.at("localhost:9000").with(USER)).isNotNull();
  }
}
