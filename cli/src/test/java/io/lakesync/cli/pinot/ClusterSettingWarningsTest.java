package io.lakesync.cli.pinot;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClusterSettingWarningsTest {
  @AutoClose final ScriptedController pinot = new ScriptedController();
  private final ClusterSettingWarnings checks = new ClusterSettingWarnings(pinot.controller());

  @Test
  void saysWhenTheSchedulerIsOff() {
    pinot.on("GET /lakesync/tables/t/status", 200, "{}");

    assertThat(checks.whyNoSchedule("t").orElseThrow()).contains("task.scheduler.enabled=true");
  }
}
