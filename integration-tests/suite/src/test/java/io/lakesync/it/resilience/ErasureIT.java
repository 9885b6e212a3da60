package io.lakesync.it.resilience;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.it.clusters.MirrorInternals;
import io.lakesync.it.clusters.RestartableCluster;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.it.sources.DataFile;
import io.lakesync.it.sources.KernelTable;
import io.lakesync.testing.Eventually;
import io.lakesync.testing.Mirror;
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
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/** A row that the source deletes leaves Pinot's disks too. */
@ResourceLock(Locks.RESTARTABLE_CLUSTER)
class ErasureIT {
  private static final String VALUE = "erase-me-" + UUID.randomUUID();
  private static final String GZIP_MAGIC = "\u001f\u008b";

  private final RestartableCluster cluster = RestartableCluster.shared();
  private final KernelTable source = new KernelTable();

  @Test
  void aDeletedValueIsSoonNowhereWithNoFurtherCommitOrRun() {
    DataFile file = source.write(100, id -> id == 50 ? VALUE : "note " + id);
    source.commit(List.of(file), List.of());
    try (Mirror mirror =
        cluster.pinot().create(source.definition().column("note", "STRING")).sync()) {
      assertThat(holders())
          .anyMatch(path -> path.startsWith("deep.store"))
          .anyMatch(path -> path.startsWith("core/server-1"));

      source.commit(List.of(file.withoutEvery(50)), List.of(file));
      Eventually.holds("a run starts a job", () -> mirror.trigger().isPresent());
      MirrorInternals internals = new MirrorInternals(mirror);
      Eventually.holds(
          "the change is mirrored and cleaned up after",
          () ->
              mirror.checksum(KernelTable.SUMMED).equals(source.checksum())
                  && internals.lineage().isEmpty());

      assertThat(holders()).isEmpty();
    }
  }

  /** The files of every role, logs and ZooKeeper's among them, that have the value. */
  private List<Path> holders() {
    List<Path> holders = new ArrayList<>();
    SimpleFileVisitor<Path> search =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            try {
              if (holds(Files.readAllBytes(file))) {
                holders.add(cluster.dir().relativize(file));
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
    Unchecked.run(() -> Files.walkFileTree(cluster.dir(), search));
    return holders;
  }

  private static boolean holds(byte[] content) throws IOException {
    String text = new String(content, StandardCharsets.ISO_8859_1);
    if (!text.startsWith(GZIP_MAGIC)) {
      return text.contains(VALUE);
    }
    try (InputStream archive = new GZIPInputStream(new ByteArrayInputStream(content))) {
      return holds(archive.readAllBytes());
    }
  }
}
