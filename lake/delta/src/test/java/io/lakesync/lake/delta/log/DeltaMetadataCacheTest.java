package io.lakesync.lake.delta.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.storage.ListedFile;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeltaMetadataCacheTest {
  private final DeltaMetadataCache known = new DeltaMetadataCache();

  @Test
  void aDefinitionIsKeptOnlyWhileTheSameTablesTagsStayTheSame() {
    assertThat(tableId("orders", "a", "first")).isEqualTo("first");
    assertThat(tableId("orders", "a", "unread")).isEqualTo("first");
    assertThat(tableId("users", "a", "other")).isEqualTo("other");
    assertThat(tableId("orders", "b", "second")).isEqualTo("second");
  }

  @Test
  void nothingIsKeptWithoutTags() {
    assertThat(tableId("orders", "", "first")).isEqualTo("first");
    assertThat(tableId("orders", "", "second")).isEqualTo("second");
  }

  private String tableId(String root, String etag, String inLog) {
    List<ListedFile> files = List.of(new ListedFile("0.json", 1, 1, etag));
    return known
        .getOrRead(root, files, () -> new DeltaMetadata(inLog, "", List.of(), Map.of(), false))
        .tableId();
  }
}
