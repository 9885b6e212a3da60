package io.lakesync.generator.pinot;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.settings.AllowedFolders;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.pinot.table.TaskEntries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.JsonUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The integration tests run the samples in a sandbox, which allows more than a cluster does. */
class SampleSettingsTest {
  static List<Path> samples() throws IOException {
    try (Stream<Path> samples = Files.walk(Path.of("../config-samples"));
        Stream<Path> docker = Files.walk(Path.of("../docker"))) {
      return Stream.concat(samples, docker)
          .filter(file -> file.toString().endsWith(".table.json"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aClusterTakesTheSampleByDefault(Path sample) throws IOException {
    TableConfig table = JsonUtils.fileToObject(sample.toFile(), TableConfig.class);
    TaskType type = TaskEntries.typeOf(table).orElseThrow();
    Map<String, String> entry = TaskEntries.entry(type, table);

    assertThat(MirrorSettings.withoutKeyFiles(type, entry, AllowedFolders.DEFAULT))
        .isEqualTo(MirrorSettings.withoutKeyFiles(type, entry, AllowedFolders.ANY));
  }
}
