package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClusterSetupChecksTest {
  @AutoClose final ScriptedController pinot = new ScriptedController();
  private final ClusterSetupChecks checks = new ClusterSetupChecks(pinot.controller());

  @Test
  void saysWhenTheSchedulerIsOff() {
    pinot.on("GET /lakesync/tables/t/status", 200, "{}");

    assertThat(checks.whyNoSchedule("t").orElseThrow()).contains("task.scheduler.enabled=true");
  }
}
