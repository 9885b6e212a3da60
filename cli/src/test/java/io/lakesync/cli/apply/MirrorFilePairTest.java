package io.lakesync.cli.apply;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MirrorFilePairTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"key\": hunter2} | at line 2, column",
        "{\"key\": 1, \"key\": 2} | Duplicate field 'key'",
        "{\"key\": 1,} | at line 2, column 11",
        "{} {} | more after the closing brace",
        "[] | holds no JSON object",
        "{\"tableName\": \"other\"} | Make that \"orders\"",
        "{\"tableName\": \"orders_OFFLINE\", \"tableType\": \"OFFLINE\"} | defines no mirror"
      })
  void aBadFileIsNamedWithItsFault(String secondLine, String message) throws IOException {
    Files.writeString(folder.resolve("orders.schema.json"), "\uFEFF{\"schemaName\": \"orders\"}");
    Files.writeString(folder.resolve("orders.table.json"), "\r\n" + secondLine);

    assertThatThrownBy(() -> MirrorFilePair.listIn(folder).get(0).read())
        .hasMessageContainingAll("orders.table.json", message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void anEmptyFolderAndAFileWithoutItsPartnerAreRefused() throws IOException {
    assertThatThrownBy(() -> MirrorFilePair.listIn(folder)).hasMessageContaining("has no file");

    Files.writeString(folder.resolve("orders.schema.json"), "{}");
    assertThatThrownBy(() -> MirrorFilePair.listIn(folder).get(0).read())
        .hasMessageContaining("orders.table.json is missing");
  }
}
