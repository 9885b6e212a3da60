package io.lakesync.lake.iceberg.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.storage.ListedFile;
import io.lakesync.lake.storage.TableStorage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.RemoteFileChangedException;
import org.apache.iceberg.TableMetadata;

/**
 * Finds a table's metadata without a catalog. The location is either one metadata file, or the
 * table's folder with a {@code version-hint.text}.
 */
record PathMetadataAndStorage(TableStorage storage) implements TableMetadataAndStorage {
  private static final String HINT = VersionHint.FILE;
  private static final List<String> ENDINGS =
      List.of(".metadata.json", ".gz.metadata.json", ".metadata.json.gz");

  /** The hint is retried, because it is briefly missing while a writer replaces it. */
  private static final int HINT_ATTEMPTS = 4;

  private static final long HINT_PAUSE_MILLIS = 250;
  private static final int MAX_HINT_BYTES = 4096;

  @Override
  public boolean exists() throws IOException {
    return namesFile() ? has(storage.root()) : has(inFolder(HINT)) || !metadataFiles().isEmpty();
  }

  @Override
  public TableMetadata load() throws IOException {
    return namesFile() ? read(storage.root()) : current();
  }

  @Override
  public TableStorage storageOf(String path) {
    return storage;
  }

  @Override
  public LakeException explain(Exception failure) {
    return storage.explain(failure);
  }

  @Override
  public void close() {
    storage.close();
  }

  private boolean namesFile() {
    return isMetadata(storage.root().getName());
  }

  private TableMetadata current() throws IOException {
    Optional<String> hint = hint();
    if (hint.isPresent()) {
      return follow(hint.get());
    }
    List<String> files = metadataFiles();
    if (files.isEmpty()) {
      throw new ReadRefusedException(
          "it has no metadata files. Check the URI, which is the table's root.");
    }
    if (files.size() == 1) {
      return read(inFolder(files.get(0)));
    }
    for (int attempt = 1; hint.isEmpty() && attempt < HINT_ATTEMPTS; attempt++) {
      pause();
      hint = hint();
    }
    return follow(
        hint.orElseThrow(
            () ->
                new ReadRefusedException(
                    "it has %s metadata files and no %s, so only its catalog knows which is current. Name the table through its catalog, or give one metadata file as the URI."
                        .formatted(files.size(), HINT))));
  }

  /** Reads the version that the hint leads to, and refuses it if a catalog has moved on since. */
  private TableMetadata follow(String text) throws IOException {
    VersionHint hint = VersionHint.parse(text);
    long version = hint.version();
    Optional<Path> numbered = hint.hasUuid() ? Optional.empty() : fileOf("v" + version);
    Path newest = numbered.isPresent() ? numbered.get() : namedBy(hint);
    // A file named vN is committed as soon as it exists, so there may be newer ones than the
    // hint's.
    while (numbered.isPresent()) {
      numbered = fileOf("v" + (version + 1));
      if (numbered.isPresent()) {
        newest = numbered.get();
        version++;
      }
    }
    TableMetadata metadata = read(newest);
    Optional<String> later =
        new StaleVersionHintDetector(storage, io(), folder()).newerFile(version, metadata);
    // A writer that names its files in the hint writes the file first, and the hint just after.
    if (later.isPresent() && !(hint.hasUuid() && hintSoonDiffersFrom(text))) {
      throw new ReadRefusedException(
          "a catalog has written metadata/%s since %s, where its %s leads, so the hint is stale. Name the table through that catalog. If no catalog has the table, %s."
              .formatted(
                  later.get(),
                  newest.getName(),
                  HINT,
                  hint.hasUuid()
                      ? "correct the hint, or remove that file if its commit failed"
                      : "remove the metadata files that are named like that one"));
    }
    return metadata;
  }

  private Path namedBy(VersionHint hint) throws IOException {
    return fileOf(hint.stem())
        .orElseThrow(
            () ->
                new ReadRefusedException(
                    "its %s names version %s, whose metadata file is missing. Write the current version there."
                        .formatted(HINT, hint.stem())));
  }

  private boolean hintSoonDiffersFrom(String text) throws IOException {
    for (int attempt = 1; attempt < HINT_ATTEMPTS; attempt++) {
      pause();
      if (hint().filter(now -> !now.equals(text)).isPresent()) {
        return true;
      }
    }
    return false;
  }

  private TableMetadata read(Path file) {
    return MetadataFileReader.read(io(), file.toString());
  }

  private Optional<Path> fileOf(String stem) throws IOException {
    for (String ending : ENDINGS) {
      Path file = inFolder(stem + ending);
      if (has(file)) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  private Optional<String> hint() throws IOException {
    Path hint = inFolder(HINT);
    try (InputStream in = storage.fileSystem(hint).open(hint)) {
      return Optional.of(new String(in.readNBytes(MAX_HINT_BYTES), UTF_8).strip());
    } catch (FileNotFoundException | RemoteFileChangedException e) {
      return Optional.empty();
    }
  }

  private List<String> metadataFiles() throws IOException {
    try {
      return storage.filesAfter(folder(), "").stream()
          .map(ListedFile::name)
          .filter(PathMetadataAndStorage::isMetadata)
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  private static boolean isMetadata(String name) {
    return ENDINGS.stream().anyMatch(name::endsWith);
  }

  private boolean has(Path path) throws IOException {
    return storage.fileSystem(path).exists(path);
  }

  private Path inFolder(String name) {
    return new Path(folder(), name);
  }

  private Path folder() {
    return new Path(storage.root(), "metadata");
  }

  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(HINT_PAUSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
