package io.lakesync.it.masks;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.scheduling.StartsEarly;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.ChildProcess;
import io.lakesync.testing.PinotHome;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The jar's server plugin on the releases that {@code MaskedQueriesTest} does not run on. */
@StartsEarly
class ServerPluginIT {
  private static final String PACKAGE = "io.lakesync.testing.current.masks.";
  private static final List<Path> TEST_CLASSES = PinotHome.jarOf("integration-tests/pinot-current");

  @ParameterizedTest(name = "Pinot {0}")
  @ValueSource(strings = {"1.3.0", "1.4.0"})
  void aMaskedTableAnswersAsARebuiltOne(String release) {
    compare(PinotHome.coreOf(release), 200);
  }

  @Test
  @EnabledIf("io.lakesync.testing.PinotHome#sandboxHasMasks")
  void theSameOnTheClassesOfAWholePinot() {
    compare(PinotHome.given().orElseThrow(), 4000);
  }

  @Test
  void aPinotWithRelocatedGuavaGetsOurManagerAndHearsOfAMissingPlanMaker() throws Exception {
    assertThat(startRelocated(List.of()))
        .containsExactly(
            "MaskedSegmentLoadingOfflineTable",
            "obstacle: lacks the setting"
                + " pinot.server.query.executor.plan.maker.class=io.lakesync.server.MaskingPlanMaker");
  }

  /** The compiler's own classes lack the overloads that the build adds. */
  @Test
  void aPinotThatCallsNoneOfOurOverloadsGetsItsOwnManagerAndNoAnnouncement() throws Exception {
    assertThat(startRelocated(List.of(Checkout.ROOT.resolve("pinot/adapters/1.5/target/classes"))))
        .containsExactly("OfflineTableDataManager", "no announcement");
  }

  private static void compare(PinotHome pinot, int queries) {
    ChildProcess.Outcome outcome =
        pinot
            .run(
                TEST_CLASSES, List.of(), PACKAGE + "MaskComparison", "1", Integer.toString(queries))
            .outcome();
    assertThat(outcome.out())
        .as(outcome::err)
        .contains("compared")
        .doesNotContain("difference: ")
        .containsPattern("without the plan maker: .*lacks the setting");
  }

  private static List<String> startRelocated(List<Path> first) throws Exception {
    List<Path> classPath =
        Stream.of(
                first,
                PinotHome.currentController().jars(),
                TEST_CLASSES,
                List.of(Checkout.PLUGIN_JAR))
            .flatMap(List::stream)
            .toList();
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (RelocatingClassLoader pinot = new RelocatingClassLoader(classPath)) {
      Thread.currentThread().setContextClassLoader(pinot);
      List<?> said =
          (List<?>)
              pinot
                  .loadClass(PACKAGE + "ProviderProbe")
                  .getMethod("start", Path.class)
                  .invoke(null, Checkout.folder("relocated"));
      return said.stream().map(String::valueOf).toList();
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }
}
