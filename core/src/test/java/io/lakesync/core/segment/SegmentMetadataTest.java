package io.lakesync.core.segment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SegmentMetadataTest {
  @TempDir Path folder;

  @Test
  void aKeyIsFoundWhetherPinotOrLakeSyncSpelledItsAccents() throws IOException {
    Path file = folder.resolve("metadata.properties");
    String name = Charset.defaultCharset().equals(UTF_8) ? "größe" : "size";
    String pinots = "column.%s.minValue = a\ncolumn.other.minValue = b\n".formatted(name);
    Files.write(
        file,
        (pinots + "column.gr\\u00F6\\u00DFe.maxValue = z\n").getBytes(Charset.defaultCharset()));

    SegmentPropertiesFileWriter.update(
        file, Map.of(), Set.of("column." + name + ".minValue", "column.größe.maxValue"));

    assertThat(Files.readAllLines(file)).containsExactly("column.other.minValue = b");
  }
}
