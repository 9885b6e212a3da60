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

/** Packs a segment's folder for Pinot, at the least cost that still makes it smaller. */
public final class SegmentArchiver {
  private static final int BLOCK = 1 << 16;

  private SegmentArchiver() {}

  /** Returns the archive, which lies beside the folder. Pinot tells its codec by its content. */
  public static Path pack(Path folder, boolean zstd) throws IOException {
    Path archive = folder.resolveSibling(folder.getFileName() + ".tar.gz");
    try (OutputStream file = Files.newOutputStream(archive);
        OutputStream packed = zstd ? new ZstdOutputStream(file, 1) : new QuickGzip(file);
        TarArchiveOutputStream tar =
            new TarArchiveOutputStream(new BufferedOutputStream(packed, BLOCK), UTF_8.name());
        Stream<Path> paths = Files.walk(folder)) {
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      for (Path path :
          paths
              .sorted(Comparator.comparing(SegmentArchiver::isLarge).thenComparing(p -> p))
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

  /** The small files go first, for whoever wants only the metadata. */
  private static boolean isLarge(Path path) {
    return path.endsWith("columns.psf");
  }

  /**
   * Looks for no repeats, which would take as long as all the sorting. What does not shrink, such
   * as packed ids, it only samples.
   */
  private static final class QuickGzip extends GZIPOutputStream {
    private static final double WORTH_IT = 0.75;
    private static final int BLOCKS_TO_SKIP = 7;

    private int skipping;

    QuickGzip(OutputStream out) throws IOException {
      super(out, BLOCK, true);
      def.setStrategy(Deflater.HUFFMAN_ONLY);
    }

    @Override
    public synchronized void write(byte[] bytes, int from, int length) throws IOException {
      def.setLevel(skipping > 0 ? Deflater.NO_COMPRESSION : Deflater.BEST_SPEED);
      // The call that changes the level still treats its own input by the old one.
      flush();
      long before = def.getBytesWritten();
      super.write(bytes, from, length);
      flush();
      if (skipping > 0) {
        skipping--;
      } else if (def.getBytesWritten() - before > WORTH_IT * length) {
        skipping = BLOCKS_TO_SKIP;
      }
    }
  }
}
