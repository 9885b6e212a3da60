package io.lakesync.lake.delta.log;

import io.delta.kernel.utils.FileStatus;
import io.lakesync.lake.catalogs.client.RatifiedCommits;
import io.lakesync.lake.common.ContentDigest;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.delta.kernel.KernelInternals;
import io.lakesync.lake.delta.kernel.LenientJsonKernelEngine;
import io.lakesync.lake.storage.ListedFile;
import io.lakesync.lake.storage.TableStorage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Loads a version of a table from its log, and from the commits that its catalog has ratified. */
public final class DeltaVersionLoader {
  /** A longer tail holds as many files as a large table, and so saves nothing. */
  private static final long MOST_TAIL_BYTES = 64L << 20;

  /** A commit starts with its time and id, or with the random names of its files. */
  private static final int TELLING_BYTES = 4096;

  /**
   * The version that was loaded last, for each table. Finding the metadata can take reading the
   * whole log, which every run would otherwise repeat.
   */
  private static final RecentTablesMap<LastVersion> LAST = new RecentTablesMap<>();

  private final TableStorage storage;
  private final Optional<RatifiedCommits> ratified;
  private final DeltaErrorExplainer errors;
  private final Path folder;
  private final LenientJsonKernelEngine engine;

  /**
   * A version, and what reading its successors' metadata needs of it.
   *
   * @param commitStart a digest of its commit's first bytes, if the storage gives no etags
   */
  private record LastVersion(
      DeltaVersion version, String commitStart, ProtocolAndMetadataReader.Actions actions) {}

  /** The ratified commits are present exactly if a catalog manages the table's commits. */
  public DeltaVersionLoader(
      TableStorage storage,
      LenientJsonKernelEngine engine,
      Optional<RatifiedCommits> ratified,
      DeltaErrorExplainer errors) {
    this.storage = storage;
    this.ratified = ratified;
    this.errors = errors;
    this.folder = new Path(storage.root(), "_delta_log");
    this.engine = engine;
  }

  /** The version with this number, or else the latest. */
  public DeltaVersion load(Optional<Long> number) throws IOException {
    DeltaLogSegment segment =
        new KernelLogSegmentResolver(
                storage, engine.files(), folder, new CatalogCommitFiles(ratified))
            .resolve(number);
    String table = folder + (number.isPresent() ? " pinned" : " latest");
    ProtocolAndMetadataReader reader =
        new ProtocolAndMetadataReader(
            engine, segment.version(), segment.checksum().map(this::status));
    ProtocolAndMetadataReader.Actions actions = readActions(reader, segment, LAST.get(table));
    DeltaMetadata metadata = reader.parse(actions);
    if (metadata.catalogManaged() && ratified.isEmpty()) {
      throw needsItsCatalog();
    }
    // A compaction lacks the remove actions that had expired, which can be at once.
    List<FileStatus> log =
        statuses(
            metadata.setsRetentionOfRemoves() ? segment.uncompactedFiles() : segment.actionFiles());
    ListedFile commit = segment.commit();
    DeltaVersion version = new DeltaVersion(segment, fingerprint(commit, metadata), metadata, log);
    LAST.put(table, new LastVersion(version, startOf(commit, metadata), actions));
    return version;
  }

  /**
   * The commits that lead from an earlier version to this one, newest first. Empty if they cannot
   * all be found or are too many, or if the earlier version's commit has another fingerprint now.
   */
  public Optional<List<FileStatus>> tail(
      long earlier, Predicate<String> isItsFingerprint, DeltaVersion version) throws IOException {
    return commits()
        .after(
            earlier,
            commit -> isItsFingerprint.test(fingerprint(commit, version.metadata())),
            version.segment())
        .filter(tail -> tail.stream().mapToLong(ListedFile::size).sum() <= MOST_TAIL_BYTES)
        .map(this::statuses);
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

  /** Reads only the commits since the last version, if this one follows from that. */
  private ProtocolAndMetadataReader.Actions readActions(
      ProtocolAndMetadataReader reader, DeltaLogSegment segment, @Nullable LastVersion last)
      throws IOException {
    if (last != null && !hasRewrittenFiles(last.version().segment(), segment)) {
      Optional<List<ListedFile>> since =
          commits().after(last.version().number(), commit -> isCommitOf(last, commit), segment);
      if (since.isPresent()) {
        return reader.find(statuses(since.get())).orElse(last.actions());
      }
    }
    return reader.find(statuses(segment.actionFiles()));
  }

  private static boolean hasRewrittenFiles(DeltaLogSegment before, DeltaLogSegment now) {
    Map<String, ListedFile> byName = new HashMap<>();
    before.actionFiles().forEach(file -> byName.put(file.name(), file));
    return now.actionFiles().stream()
        .anyMatch(file -> !byName.getOrDefault(file.name(), file).equals(file));
  }

  private boolean isCommitOf(LastVersion last, ListedFile commit) {
    DeltaMetadata metadata = last.version().metadata();
    return fingerprint(commit, metadata).equals(last.version().fingerprint())
        && startOf(commit, metadata).equals(last.commitStart());
  }

  /** A table that was copied over another can have the same sizes and times. */
  private String startOf(ListedFile commit, DeltaMetadata metadata) {
    if (!commit.etag().isEmpty() || metadata.catalogManaged()) {
      return "";
    }
    Path path = new Path(folder, commit.name());
    try (InputStream in = storage.fileSystem(path).open(path)) {
      return ContentDigest.of(in.readNBytes(TELLING_BYTES));
    } catch (IOException e) {
      throw errors.explain(e);
    }
  }

  private DeltaCommitFileFinder commits() {
    return new DeltaCommitFileFinder(storage, folder, new CatalogCommitFiles(ratified));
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
  private String fingerprint(ListedFile commit, DeltaMetadata metadata) {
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
