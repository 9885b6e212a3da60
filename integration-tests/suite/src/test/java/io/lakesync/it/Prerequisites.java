package io.lakesync.it;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** Tools that some tests need and Maven cannot supply. {@code .ci/run} installs them. */
public final class Prerequisites {
  private Prerequisites() {}

  /** Without the tool, skips the test, or fails it if {@code LAKESYNC_REQUIRE_TOOLS} is true. */
  public static void require(boolean installed, String problem) {
    if (Boolean.parseBoolean(System.getenv("LAKESYNC_REQUIRE_TOOLS"))) {
      assertTrue(installed, problem);
    }
    assumeTrue(installed, problem);
  }
}
