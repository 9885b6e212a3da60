package io.lakesync.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.pinot.adapter.PinotRelease;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.PinotHome;
import io.lakesync.testing.Unchecked;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One jar links on every Pinot, to public members and inherited ones only. */
class LinksIT {
  /** What the official distributions of 0.11 or 1.x move to another package. */
  private static final String RELOCATED =
      "(com.google.common|com.fasterxml.jackson|org.apache.http|software.amazon|org.reflections|io.netty|org.apache.parquet)\\..*";

  private static final String PINOT = "org.apache.pinot.";

  /** Only in annotations, which a JVM skips if it lacks them. */
  private static final String SINCE_1_0 = "core.auth.(Authorize|TargetType)";

  /** Only in a method that earlier releases do not call. */
  private static final String SINCE_1_4 = "spi.tasks.MinionTaskObserverStorageManager";

  @Test
  void theOldestPinotLacksOnlyWhatItNeverLoads() {
    assertThat(broken("0.11.0", PinotHome.oldest()))
        .containsExactly("core.auth.Authorize", "core.auth.TargetType", SINCE_1_4);
  }

  @Test
  void theCurrentPinotsMavenArtifactsLackOnlyTheMinion() {
    assertThat(broken("1.5.1", PinotHome.currentController()))
        .isNotEmpty()
        .allMatch(link -> link.startsWith("minion."));
  }

  /**
   * The registry has none of these releases' controllers and minions.
   *
   * @param libraries the release whose libraries stand in, if this one's do not resolve
   * @param unserved what else the registry lacks of it, or it lacks and never loads
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "0.12.0, 0.12.1, " + SINCE_1_0 + "|" + SINCE_1_4,
    "0.12.1, 0.12.1, " + SINCE_1_0 + "|" + SINCE_1_4,
    "1.0.0, 1.1.0, segment.local|" + SINCE_1_4,
    "1.1.0, 1.1.0, " + SINCE_1_4,
    "1.2.0, 1.3.0, segment.local|core|" + SINCE_1_4,
    "1.3.0, 1.3.0, " + SINCE_1_4,
    "1.4.0, 1.4.0, minion",
    "1.5.0, 1.4.0, minion",
    "1.6.0, 1.4.0, common"
  })
  void everyOtherReleaseLacksOnlyWhatTheRegistryDoes(
      String release, String libraries, String unserved) {
    PinotHome own =
        release.equals(libraries) ? PinotHome.coreOf(release) : PinotHome.jarsOf(release);
    PinotHome whole =
        own.plus(
            Stream.of(PinotHome.coreOf(libraries), PinotHome.currentController())
                .flatMap(pinot -> pinot.jars().stream())
                .filter(jar -> !jar.getFileName().toString().startsWith("pinot-"))
                .toList());

    assertThat(broken(release, whole))
        .contains("minion.MinionContext")
        .filteredOn(link -> !link.matches("(controller|minion|" + unserved + ")[\\w.$]*"))
        .isEmpty();
  }

  @Test
  void theCheckFindsAnAdapterThatDoesNotFit() {
    assertThat(broken("1.4.0", PinotHome.currentController()))
        .anyMatch(link -> link.contains("SegmentIndexCreationDriverImpl#init"));
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "PINOT_HOME", matches = ".+")
  void aWholePinotLacksNothingThatItLoads() throws Exception {
    PinotHome pinot = PinotHome.given().orElseThrow();
    Properties version = new Properties();
    URL[] jars =
        pinot.jars().stream()
            .map(jar -> Unchecked.get(() -> jar.toUri().toURL()))
            .toArray(URL[]::new);
    try (URLClassLoader loader = new URLClassLoader(jars, null)) {
      version.load(loader.getResourceAsStream("pinot-version.properties"));
    }

    assertThat(broken(version.getProperty("pinot.version"), pinot)).isSubsetOf(SINCE_1_4);
  }

  /** {@code ServerPluginIT} runs the providers, which must name one, on a relocated Pinot. */
  @Test
  void noOtherSignatureHasARelocatedType() {
    assertThat(
            new LinkChecker(Checkout.PLUGIN_JAR, name -> name.matches(LinkChecker.PROVIDER))
                .types())
        .filteredOn(type -> type.matches(RELOCATED))
        .containsExactly("com.google.common.cache.Cache");
    assertThat(
            new LinkChecker(Checkout.PLUGIN_JAR, name -> !name.matches(LinkChecker.PROVIDER))
                .types())
        .contains("org.apache.helix.HelixManager")
        .noneMatch(type -> type.matches(RELOCATED));
  }

  /**
   * A call by reflection would escape these checks, and could reach a private member. The one class
   * that looks methods up calls none.
   */
  @Test
  void noFieldOrMethodIsLookedUpByName() {
    assertThat(
            new LinkChecker(
                    Checkout.PLUGIN_JAR, name -> !name.endsWith("/ProviderPinotCompatibilityCheck"))
                .members())
        .anyMatch(member -> member.startsWith("java.lang.Class#forName"))
        .filteredOn(
            member ->
                member.matches(
                    ".*#(setAccessible|trySetAccessible|privateLookupIn)\\(.*"
                        + "|java.lang.Class#get(Declared\\w+|Methods?|Fields?|Constructors)\\(.*"
                        + "|java.lang.invoke.MethodHandles.Lookup#.*"
                        + "|(org.apache.commons.lang3.reflect|sun.misc)\\..*"))
        .isEmpty();
  }

  /** The links that fail with the release's adapter. Pinot's own come without their prefix. */
  private static List<String> broken(String release, PinotHome pinot) {
    LinkChecker links =
        new LinkChecker(Checkout.PLUGIN_JAR, new PinotRelease(release).adapterClass());
    return Unchecked.get(() -> links.broken(pinot.jars())).stream()
        .filter(link -> !link.startsWith("org.jspecify."))
        .map(link -> link.startsWith(PINOT) ? link.substring(PINOT.length()) : link)
        .toList();
  }
}
