package io.lakesync.executor.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Packs a segment's folder into a compressed tar for Pinot: quickly, at about its own size. */
public final class SegmentArchiver {
  private static final int BUFFER_BYTES = 1 << 16;

  private SegmentArchiver() {}

  /**
   * Writes the archive beside the folder. It is always named .tar.gz, since Pinot detects the codec
   * from the content.
   */
  public static Path pack(Path folder, boolean zstd) throws IOException {
    Path archive = folder.resolveSibling(folder.getFileName() + ".tar.gz");
    try (OutputStream file = Files.newOutputStream(archive);
        OutputStream packed = compressing(file, zstd);
        TarArchiveOutputStream tar = new TarArchiveOutputStream(packed, UTF_8.name());
        Stream<Path> paths = Files.walk(folder)) {
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (Path path :
          paths
              .sorted(Comparator.comparing(SegmentArchiver::isIndexFile).thenComparing(p -> p))
              .toList()) {
        String name = requireNonNull(folder.getParent()).relativize(path).toString();
        tar.putArchiveEntry(new TarArchiveEntry(path.toFile(), name));
        if (Files.isRegularFile(path)) {
          Files.copy(path, tar);
        }
        tar.closeArchiveEntry();
      }
    }
    return archive;
  }

  private static OutputStream compressing(OutputStream file, boolean zstd) throws IOException {
    return zstd
        ? new BufferedOutputStream(new ShortBlockZstd(file), ShortBlockZstd.BLOCK_BYTES)
        : new BufferedOutputStream(new FastestGzip(file), BUFFER_BYTES);
  }

  /** The index file goes last, so that a reader of the metadata can stop early. */
  private static boolean isIndexFile(Path path) {
    return path.endsWith("columns.psf");
  }

  /**
   * Zstd with a block for each write. Every block has its own Huffman code, and short ones suit a
   * dictionary's offsets and numbers, whose high bytes change slowly. The faster levels miss the
   * short repeats in a dictionary of decimals.
   */
  private static final class ShortBlockZstd extends FilterOutputStream {
    static final int BLOCK_BYTES = 1 << 13;

    ShortBlockZstd(OutputStream file) throws IOException {
      super(new ZstdOutputStream(file, /* level= */ 3));
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, length);
      out.flush();
    }
  }

  private static final class FastestGzip extends GZIPOutputStream {
    FastestGzip(OutputStream file) throws IOException {
      super(file, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
