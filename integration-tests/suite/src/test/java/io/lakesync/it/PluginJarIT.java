package io.lakesync.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The jar goes on Pinot's class path, where it must change nothing that others load. */
class PluginJarIT {
  private static final Pattern OURS =
      Pattern.compile(
          "io/lakesync/(core|pinot|generator|executor|server|java11|lake/api)/.*"
              + "|org/apache/pinot/(plugin/minion/tasks|(controller|minion)/api/resources)/lakesync/.*"
              + "|META-INF/(MANIFEST\\.MF|LICENSE|NOTICE|lakesync/.*)");

  private static final String FOR_17 = "META-INF/versions/17/";
  private static final int CLASS_FILE_OF_11 = 55;

  private final List<String> files = Unchecked.get(PluginJarIT::files);

  @Test
  void itHoldsOnlyOurOwnClassesAtTopLevel() {
    assertThat(files)
        .map(name -> name.replace(FOR_17, ""))
        .contains("io/lakesync/lake/api/LakeTable.class")
        .allMatch(OURS.asMatchPredicate());
  }

  @Test
  void theFormatsTravelAsNestedJarsWithNoCopyOfWhatTheyShareWithPinot() {
    assertThat(files)
        .filteredOn(name -> name.endsWith(".jar"))
        .anyMatch(name -> name.contains("lakesync-lake-delta"))
        .anyMatch(name -> name.contains("lakesync-lake-hudi"))
        .anyMatch(name -> name.contains("lakesync-lake-iceberg"))
        .noneMatch(name -> name.matches(".*/(slf4j-api|lakesync-lake-api|pinot|spark)-.*"));
  }

  @Test
  void java11CanLoadEveryClassThatItSees() throws IOException {
    List<String> seen =
        files.stream().filter(name -> name.endsWith(".class") && !name.startsWith(FOR_17)).toList();
    assertThat(seen).isNotEmpty();
    try (ZipFile jar = new ZipFile(Checkout.PLUGIN_JAR.toFile())) {
      for (String name : seen) {
        byte[] header = jar.getInputStream(jar.getEntry(name)).readNBytes(8);
        assertThat((int) header[7]).as(name).isLessThanOrEqualTo(CLASS_FILE_OF_11);
      }
      assertThat(jar.stream().filter(ZipEntry::isDirectory).map(ZipEntry::getName))
          .as("folders, which JDKs resolve differently under META-INF/versions")
          .noneMatch(name -> name.startsWith("META-INF/versions"));
    }
  }

  /** The option makes this JDK read jars as Java 11 does. */
  @Test
  void onJava11PinotStartsAndEachRoleSaysOnceThatLakeSyncIsOff() throws IOException {
    Map<String, String> java11 = Map.of("JAVA_OPTS", "-Djdk.util.jar.version=11");
    try (Sandbox sandbox =
        Sandbox.start("512m", java11, "--port", "0", "--roles", "zookeeper,controller,minion")) {
      assertThat(sandbox.pinot().get("/tables").has("tables")).isTrue();
      assertThatThrownBy(() -> sandbox.pinot().get("/lakesync/tables")).hasMessageContaining("404");
      assertThat(Files.readAllLines(sandbox.log()))
          .filteredOn(line -> line.contains("LakeSync is off: it needs Java 17"))
          .satisfiesExactly(
              line -> assertThat(line).contains("controller runs on Java 11"),
              line -> assertThat(line).contains("minion runs on Java 11"));
    }
  }

  private static List<String> files() throws IOException {
    try (ZipFile jar = new ZipFile(Checkout.PLUGIN_JAR.toFile())) {
      return jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName).toList();
    }
  }
}
