package io.lakesync.executor.task;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedOutputStream;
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

/** Packs a segment's folder into a compressed tar for Pinot, favouring speed over size. */
public final class SegmentArchiver {
  private static final int BLOCK_BYTES = 1 << 16;

  private SegmentArchiver() {}

  /**
   * Writes the archive beside the folder. It is always named .tar.gz, since Pinot detects the codec
   * from the content.
   */
  public static Path pack(Path folder, boolean zstd) throws IOException {
    Path archive = folder.resolveSibling(folder.getFileName() + ".tar.gz");
    try (OutputStream file = Files.newOutputStream(archive);
        OutputStream packed = zstd ? new ZstdOutputStream(file, 1) : new HuffmanOnlyGzip(file);
        TarArchiveOutputStream tar =
            new TarArchiveOutputStream(
                new BufferedOutputStream(packed, BLOCK_BYTES), UTF_8.name());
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

  /** The index file goes last, so that a reader of the metadata can stop early. */
  private static boolean isIndexFile(Path path) {
    return path.endsWith("columns.psf");
  }

  /**
   * Huffman-only deflate, since searching for matches would take as long as sorting the columns.
   * After a block that barely shrinks, such as bit-packed ids, the next few are stored
   * uncompressed.
   */
  private static final class HuffmanOnlyGzip extends GZIPOutputStream {
    private static final double MAX_USEFUL_RATIO = 0.75;
    private static final int BLOCKS_TO_SKIP = 7;

    private int blocksToSkip;

    HuffmanOnlyGzip(OutputStream out) throws IOException {
      super(out, BLOCK_BYTES, true);
      def.setStrategy(Deflater.HUFFMAN_ONLY);
    }

    @Override
    public synchronized void write(byte[] bytes, int from, int length) throws IOException {
      def.setLevel(blocksToSkip > 0 ? Deflater.NO_COMPRESSION : Deflater.BEST_SPEED);
      // A new level applies only after the next deflate call, so make that call with no input.
      flush();
      long before = def.getBytesWritten();
      super.write(bytes, from, length);
      flush();
      if (blocksToSkip > 0) {
        blocksToSkip--;
      } else if (def.getBytesWritten() - before > MAX_USEFUL_RATIO * length) {
        blocksToSkip = BLOCKS_TO_SKIP;
      }
    }
  }
}
