package io.lakesync.pinot.adapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.pinot.state.RedactingFailureReporter;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinotReleaseTest {
  @ParameterizedTest
  @CsvSource({
    "0.11, Pinot0Dot11Adapter",
    "0.12.1, Pinot0Dot12Adapter",
    "1.1.0, Pinot1Dot0Adapter",
    "1.3.0-vendor.7, Pinot1Dot3Adapter",
    "1.6.0-SNAPSHOT, Pinot1Dot6Adapter",
    "1.10.0, Pinot1Dot6Adapter",
    "2.0.0, Pinot1Dot6Adapter",
    "${project.version}, Pinot1Dot6Adapter"
  })
  void aReleaseGetsItsOwnAdapterOrElseTheNewest(String release, String adapter) {
    assertThat(new PinotRelease(release).adapterClass()).endsWith("." + adapter);
  }

  @Test
  void aLaterPinotThatLacksItsVersionFileIsNotTakenForTheOldest(@TempDir Path pinot)
      throws IOException {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {pinot.toUri().toURL()}, null)) {
      assertThat(PinotRelease.foundBy(loader).name()).isEqualTo("0.11");

      Path folder = Files.createDirectories(pinot.resolve("org/apache/pinot/common/version"));
      Files.createFile(folder.resolve("PinotVersion.class"));
      assertThat(PinotRelease.foundBy(loader).adapterClass()).endsWith("Pinot1Dot6Adapter");
    }
  }

  /** This module's tests have no adapter on their class path. */
  @Test
  void anAdapterThatDoesNotLoadIsRefusedEachTimeByTheReleasesName() {
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(PinotAdapter::current)
          .isInstanceOf(Refusal.class)
          .hasMessageContaining("does not fit Pinot 0.11");
    }
  }

  @Test
  void aMissingMethodOfPinotsIsExplainedByTheReleasesName() {
    RedactingFailureReporter failures = new RedactingFailureReporter("t");

    assertThat(failures.explain(new NoSuchMethodError("'void org.apache.pinot.spi.X.gone()'")))
        .contains("does not fit Pinot 0.11", "X.gone()", "Upgrade LakeSync");
    assertThat(failures.explain(new NoClassDefFoundError("org/apache/hadoop/X")))
        .doesNotContain("does not fit");
  }
}
