package io.lakesync.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxFolderTest {
  @Test
  void aTemporaryFolderIsRemovedWhole() throws IOException {
    SandboxFolder folder = new SandboxFolder(SandboxOptions.parse(List.of()));
    Files.writeString(Files.createDirectories(folder.deepStore()).resolve("segment"), "rows");

    folder.close();

    assertThat(folder.deepStore().getParent()).doesNotExist();
  }

  @Test
  void aChosenFolderIsKept(@TempDir Path dir) throws IOException {
    try (SandboxFolder folder =
        new SandboxFolder(SandboxOptions.parse(List.of("--dir", dir.toString())))) {
      Files.writeString(folder.log(), "started");
    }

    assertThat(dir.resolve("sandbox/pinot.log")).hasContent("started");
  }
}
