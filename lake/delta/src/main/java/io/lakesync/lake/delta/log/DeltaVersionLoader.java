package io.lakesync.lake.delta.log;

import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.hadoopio.HadoopFileIO;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.utils.FileStatus;
import io.lakesync.lake.catalogs.client.RatifiedCommits;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.delta.kernel.KernelInternals;
import io.lakesync.lake.delta.kernel.LenientJsonKernelEngine;
import io.lakesync.lake.storage.ListedFile;
import io.lakesync.lake.storage.TableStorage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Loads a version of a table from its log, and from the commits that its catalog has ratified. */
public final class DeltaVersionLoader {
  private static final DeltaMetadataCache METADATA_CACHE = new DeltaMetadataCache();

  private final TableStorage storage;
  private final Optional<RatifiedCommits> ratified;
  private final DeltaErrorExplainer errors;
  private final Path folder;
  private final FileIO files;
  private final Engine engine;

  /** The ratified commits are present exactly if a catalog manages the table's commits. */
  public DeltaVersionLoader(
      TableStorage storage, Optional<RatifiedCommits> ratified, DeltaErrorExplainer errors) {
    this.storage = storage;
    this.ratified = ratified;
    this.errors = errors;
    this.folder = new Path(storage.root(), "_delta_log");
    this.files = new HadoopFileIO(storage.configuration());
    this.engine = new LenientJsonKernelEngine(files);
  }

  /** The version with this number, or else the latest. */
  public DeltaVersion load(Optional<Long> number) throws IOException {
    DeltaLogSegment segment =
        new KernelLogSegmentResolver(storage, files, folder, new CatalogCommitFiles(ratified))
            .resolve(number);
    ProtocolAndMetadataReader reader =
        new ProtocolAndMetadataReader(
            engine,
            segment.version(),
            statuses(segment.actionFiles()),
            segment.checksum().map(this::status));
    DeltaMetadata metadata =
        METADATA_CACHE.getOrRead(
            folder.toString(), segment.actionFiles(), () -> errors.explained(reader::read));
    if (metadata.catalogManaged() && ratified.isEmpty()) {
      throw needsItsCatalog();
    }
    // A compaction lacks the remove actions that had expired, which can be at once.
    List<FileStatus> log =
        statuses(
            metadata.setsRetentionOfRemoves() ? segment.uncompactedFiles() : segment.actionFiles());
    return new DeltaVersion(segment.version(), fingerprint(segment, metadata), metadata, log);
  }

  /**
   * When a commit was made: its in-commit timestamp if the table has them, or else the time of its
   * file. Empty if log cleanup has removed the file.
   */
  public Optional<Instant> committedAt(long version, DeltaMetadata table) throws IOException {
    ListedFile commit;
    try {
      Optional<ListedFile> staged = new CatalogCommitFiles(ratified).file(version);
      commit = staged.isPresent() ? staged.get() : published(version);
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
    Optional<Long> recorded =
        table.hasInCommitTimestamps() ? inCommitTimestamp(commit) : Optional.empty();
    return Optional.of(Instant.ofEpochMilli(recorded.orElse(commit.modified())));
  }

  private ListedFile published(long version) throws IOException {
    Path path = new Path(folder, LogFolderViewForKernel.commitName(version));
    var status = storage.fileSystem(path).getFileStatus(path);
    return new ListedFile(path.getName(), status.getLen(), status.getModificationTime(), "");
  }

  /**
   * Publishing a catalog's commit copies it to a new file, which must not make it look like another
   * snapshot. So such a commit is known by its in-commit timestamp, and any other by its file.
   */
  private String fingerprint(DeltaLogSegment segment, DeltaMetadata metadata) {
    ListedFile commit = segment.commit();
    return metadata.catalogManaged()
        ? "ratified-" + inCommitTimestamp(commit).orElse(0L)
        : commit.modified() + "-" + commit.size() + "-" + commit.etag().replace("\"", "");
  }

  private Optional<Long> inCommitTimestamp(ListedFile commit) {
    return KernelInternals.inCommitTimestamp(engine, status(commit));
  }

  private List<FileStatus> statuses(List<ListedFile> logFiles) {
    return logFiles.stream().map(this::status).toList();
  }

  private FileStatus status(ListedFile file) {
    return FileStatus.of(folder + "/" + file.name(), file.size(), file.modified());
  }

  private static ReadRefusedException needsItsCatalog() {
    return new ReadRefusedException(
        "it is catalog-managed, so its log alone may lack its latest commits. Mirror it by its name"
            + " in Unity Catalog: remove delta.ingestion.table.uri, and its fs and adls.* settings"
            + " if there are any, and set"
            + " delta.ingestion.table.catalog.type to unity, delta.ingestion.table.catalog.uri to"
            + " the catalog's URL, delta.ingestion.table.name to <catalog>.<schema>.<table> and, if"
            + " the catalog needs a login, delta.ingestion.table.catalog.tokenFile. That change"
            + " rebuilds no segment.");
  }
}
