package io.lakesync.it.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A forgotten lock would show only as a rare failure of some other test. */
class LocksIT {
  @ParameterizedTest
  @CsvSource({
    "Sandbox.shared(), SHARED_CLUSTER",
    "RestartableCluster.shared(), RESTARTABLE_CLUSTER",
    "SecuredCluster, SECURED_CLUSTERS",
    "CloudCluster.pinot(), CLOUD_CLUSTER"
  })
  void aClassThatUsesAClusterLocksIt(String use, String lock) throws IOException {
    List<Path> tests =
        Checkout.files(Checkout.ROOT.resolve("integration-tests/suite/src/test/java")).stream()
            .filter(file -> file.toString().endsWith("IT.java") && !file.endsWith("LocksIT.java"))
            .toList();
    int users = 0;
    for (Path test : tests) {
      String code = Files.readString(test);
      if (code.contains(use)) {
        users++;
        assertThat(code.contains("@ResourceLock(Locks." + lock + ")"))
            .as("%s has @ResourceLock(Locks.%s)", test.getFileName(), lock)
            .isTrue();
      }
    }
    assertThat(users).isPositive();
  }
}
