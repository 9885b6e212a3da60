package io.lakesync.executor.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import io.lakesync.core.Refusal;
import io.lakesync.pinot.state.RedactingFailureReporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FullDiskErrorTranslatorTest {
  @Test
  @EnabledOnOs(OS.LINUX)
  void theErrorNamesTheMinionTheFolderAndTheRemedy(@TempDir Path folder) throws IOException {
    Path segment = Files.createDirectory(folder.resolve("segment"));
    Files.createSymbolicLink(folder.resolve("segment.tar.gz"), Path.of("/dev/full"));
    IOException full = catchIOException(() -> SegmentArchiver.pack(segment, false));

    Throwable named =
        FullDiskErrorTranslator.explain(new UncheckedIOException(full), "Minion_a_9514", folder);

    assertThat(new RedactingFailureReporter("orders").explain(named))
        .startsWith("Minion_a_9514 has no room left in " + folder + ". Free that disk")
        .doesNotContain("Exception");
  }

  @Test
  void anotherMachinesFullDiskIsNotTheMinions() {
    Refusal answer = new Refusal("The controller answered with 500: No space left on device.");

    assertThat(FullDiskErrorTranslator.explain(answer, "Minion_a_9514", Path.of("data")))
        .isSameAs(answer);
  }

  @Test
  void aRefusalThatNamesAnotherFolderStands() {
    Refusal unpacking =
        new Refusal("Make room in java.io.tmpdir.", new IOException("No space left on device"));

    assertThat(FullDiskErrorTranslator.explain(unpacking, "Minion_a_9514", Path.of("data")))
        .isSameAs(unpacking);
  }

  @Test
  void aScratchFolderFreesEvenTheFilesThatAreStillOpen(@TempDir Path parent) throws IOException {
    Path folder = Files.createDirectory(parent.resolve("task"));
    Path outside = Files.writeString(parent.resolve("outside"), "kept");
    Files.createSymbolicLink(folder.resolve("link"), outside);
    try (FileChannel leftOpen =
        FileChannel.open(
            folder.resolve("index"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      assertThat(leftOpen.write(ByteBuffer.allocate(4096))).isPositive();

      new ScratchFolder(folder).close();

      assertThat(leftOpen.size()).isZero();
    }
    assertThat(folder).doesNotExist();
    assertThat(outside).hasContent("kept");
  }
}
