package io.lakesync.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.Io;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The jar goes on Pinot's class path, where it must change nothing that others load. */
class PluginJarIT {
  private static final Pattern OURS =
      Pattern.compile(
          "io/lakesync/(common|generator|executor|lake/api)/.*"
              + "|org/apache/pinot/(plugin/minion/tasks|controller/api/resources)/lakesync/.*"
              + "|META-INF/(MANIFEST\\.MF|LICENSE|NOTICE|lakesync/.*)");

  private final List<String> files = Io.get(PluginJarIT::files);

  @Test
  void itHoldsOnlyOurOwnClassesAtTopLevel() {
    assertThat(files)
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

  private static List<String> files() throws IOException {
    try (ZipFile jar = new ZipFile(Checkout.PLUGIN_JAR.toFile())) {
      return jar.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName).toList();
    }
  }
}
