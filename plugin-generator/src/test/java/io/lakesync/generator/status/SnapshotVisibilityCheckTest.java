package io.lakesync.generator.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.settings.TaskType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotVisibilityCheckTest {
  @ParameterizedTest
  @CsvSource({
    "DELTA, 10, 9, true",
    "DELTA, -1, 9, false",
    "DELTA, 5937117119577207079, 9, false",
    "HUDI, 20260102000000000, 20260101000000000, true",
    "HUDI, 20260102000000000, empty, true",
    "HUDI, 20250101000000000, 20260101000000000, false",
    "HUDI, 42, 20260101000000000, false",
    "HUDI, 5937117119577207079, 20260101000000000, false",
    "ICEBERG, 10, 9, false"
  })
  void onlyAnIdThatACommitCouldStillGetIsWaitedFor(
      TaskType type, String wanted, String shown, boolean waitedFor) {
    assertThat(SnapshotVisibilityCheck.mayFollow(type, wanted, shown)).isEqualTo(waitedFor);
  }
}
