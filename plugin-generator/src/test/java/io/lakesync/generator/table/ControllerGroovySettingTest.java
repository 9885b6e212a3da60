package io.lakesync.generator.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ControllerGroovySettingTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRunThatComesBeforeTheSettingWaitsForIt(boolean allowed) throws Exception {
    ControllerGroovySetting groovy = new ControllerGroovySetting(Duration.ofMinutes(1));
    FutureTask<Boolean> run = new FutureTask<>(groovy::isOn);
    Thread thread = new Thread(run);
    thread.start();
    while (thread.getState() != Thread.State.TIMED_WAITING && !run.isDone()) {
      Thread.onSpinWait();
    }

    groovy.set(allowed);

    assertThat(run.get()).isEqualTo(allowed);
  }

  @Test
  void aSettingThatNeverComesAllowsNothing() {
    assertThatThrownBy(new ControllerGroovySetting(Duration.ZERO)::isOn)
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("cannot tell");
  }
}
