package io.lakesync.executor.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.pinot.common.utils.TarGzCompressionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SegmentArchiverTest {
  private static final int PART = 4 << 20;

  @TempDir Path folder;

  @Test
  void textAfterNoiseIsStillShrunkAndPinotUnpacksBoth() throws IOException {
    byte[] content = new byte[2 * PART];
    new Random(1).nextBytes(content);
    Arrays.fill(content, PART, content.length, (byte) 'a');
    Path files = Files.createDirectories(folder.resolve("segment/v3"));
    Files.write(files.resolve("columns.psf"), content);
    Files.writeString(files.resolve("metadata.properties"), "a = b");

    Path archive = SegmentArchiver.pack(folder.resolve("segment"), false);
    List<File> unpacked =
        TarGzCompressionUtils.untar(archive.toFile(), folder.resolve("out").toFile());

    assertThat(Files.size(archive)).isLessThan(PART + PART / 3);
    assertThat(unpacked.get(0)).hasName("segment");
    assertThat(
            Files.mismatch(
                folder.resolve("out/segment/v3/columns.psf"), files.resolve("columns.psf")))
        .isEqualTo(-1);
    assertThat(folder.resolve("out/segment/v3/metadata.properties")).hasContent("a = b");
  }

  @Test
  void theLibraryThatPinotUsesUnpacksZstd() throws IOException {
    byte[] content = new byte[2 * PART];
    new Random(1).nextBytes(content);
    Arrays.fill(content, PART / 2, PART + PART / 2, (byte) 'a');
    Files.write(Files.createDirectories(folder.resolve("segment")).resolve("columns.psf"), content);

    Path archive = SegmentArchiver.pack(folder.resolve("segment"), true);

    assertThat(Files.size(archive)).isLessThan(PART + PART / 100);
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(new ZstdCompressorInputStream(Files.newInputStream(archive)))) {
      assertThat(tar.getNextEntry().getName()).isEqualTo("segment/");
      assertThat(tar.getNextEntry().getName()).isEqualTo("segment/columns.psf");
      assertThat(Arrays.mismatch(tar.readAllBytes(), content)).isEqualTo(-1);
    }
  }
}
