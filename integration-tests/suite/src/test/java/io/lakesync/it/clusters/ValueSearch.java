package io.lakesync.it.clusters;

import io.lakesync.testing.Unchecked;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Looks for a value in the files of a running cluster, and inside its segment archives. */
public final class ValueSearch {
  private static final String GZIP_MAGIC = "\u001f\u008b";

  private ValueSearch() {}

  /** The files under the folder, logs and ZooKeeper's among them, that have the value. */
  public static List<Path> filesHolding(Path folder, String value) {
    List<Path> holders = new ArrayList<>();
    SimpleFileVisitor<Path> search =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            try {
              if (holds(Files.readAllBytes(file), value)) {
                holders.add(folder.relativize(file));
              }
            } catch (NoSuchFileException e) {
              return visitFileFailed(file, e);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            // The cluster goes on deleting while we look.
            return e instanceof NoSuchFileException
                ? FileVisitResult.CONTINUE
                : super.visitFileFailed(file, e);
          }
        };
    Unchecked.run(() -> Files.walkFileTree(folder, search));
    return holders;
  }

  private static boolean holds(byte[] content, String value) throws IOException {
    String text = new String(content, StandardCharsets.ISO_8859_1);
    if (!text.startsWith(GZIP_MAGIC)) {
      return text.contains(value);
    }
    try (InputStream archive = new GZIPInputStream(new ByteArrayInputStream(content))) {
      return holds(archive.readAllBytes(), value);
    }
  }
}
