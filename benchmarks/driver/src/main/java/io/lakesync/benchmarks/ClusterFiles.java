package io.lakesync.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStream;
import io.lakesync.testing.Unchecked;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;

/** Measures and searches the files of a running cluster, which may delete them meanwhile. */
final class ClusterFiles {
  private static final String GZIP_MAGIC = "\u001f\u008b";
  private static final String ZSTD_MAGIC = new String(new char[] {0x28, 0xb5, 0x2f, 0xfd});
  private static final int PIECE_BYTES = 1 << 20;

  private ClusterFiles() {}

  /** The size of each file under a folder. A file with several hard links is listed once. */
  static Map<Path, Long> sizes(Path folder) {
    return sizes(folder, file -> true);
  }

  /** The same, of the wanted files only. */
  static Map<Path, Long> sizes(Path folder, Predicate<Path> wanted) {
    Map<Path, Long> sizes = new HashMap<>();
    Set<Object> inodes = new HashSet<>();
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()
                && wanted.test(file)
                && inodes.add(attributes.fileKey())) {
              sizes.put(file, attributes.size());
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            return e instanceof NoSuchFileException
                ? FileVisitResult.CONTINUE
                : super.visitFileFailed(file, e);
          }
        };
    Unchecked.run(() -> Files.walkFileTree(folder, visitor));
    return sizes;
  }

  static long total(Map<Path, Long> sizes) {
    return sizes.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The files under these folders that have an ASCII text, plainly or in an archive. */
  static List<Path> holding(String text, List<Path> folders) {
    return folders.stream()
        .flatMap(folder -> sizes(folder).keySet().stream())
        .filter(file -> Unchecked.get(() -> holds(file, text)))
        .toList();
  }

  private static boolean holds(Path file, String text) throws IOException {
    try (InputStream stored = new BufferedInputStream(Files.newInputStream(file));
        InputStream content = unpacked(stored)) {
      return contains(content, text);
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  private static InputStream unpacked(InputStream stored) throws IOException {
    stored.mark(ZSTD_MAGIC.length());
    String start = new String(stored.readNBytes(ZSTD_MAGIC.length()), ISO_8859_1);
    stored.reset();
    if (start.startsWith(GZIP_MAGIC)) {
      return new GZIPInputStream(stored);
    }
    return start.equals(ZSTD_MAGIC) ? new ZstdInputStream(stored) : stored;
  }

  /** Reads in pieces, since after a long run a log of ZooKeeper's may not fit in the heap. */
  private static boolean contains(InputStream content, String text) throws IOException {
    String window = "";
    while (!window.contains(text)) {
      byte[] piece = content.readNBytes(PIECE_BYTES);
      if (piece.length == 0) {
        return false;
      }
      String overlap = window.substring(Math.max(0, window.length() - text.length()));
      window = overlap + new String(piece, ISO_8859_1);
    }
    return true;
  }
}
