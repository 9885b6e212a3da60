package io.lakesync.lake.delta.log;

import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.KernelEngineException;
import io.delta.kernel.internal.files.ParsedCatalogCommitData;
import io.delta.kernel.internal.files.ParsedLogData;
import io.delta.kernel.internal.snapshot.LogSegment;
import io.delta.kernel.internal.snapshot.SnapshotManager;
import io.delta.kernel.utils.FileStatus;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.delta.kernel.LogListingKernelEngine;
import io.lakesync.lake.storage.ListedFile;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.hadoop.fs.Path;

/**
 * Has Kernel choose the log files of one version: a checkpoint, compacted commits, published
 * commits, and the commits that only a catalog knows. This is the step of Kernel's snapshot builder
 * that takes {@code withLogData}. The whole builder is not used, because it goes on to parse the
 * metadata, which {@link ProtocolAndMetadataReader} has to do instead.
 */
final class KernelLogSegmentResolver {
  private static final DeltaLogSegmentCache CACHE = new DeltaLogSegmentCache();

  private final FileIO files;
  private final Path folder;
  private final CatalogCommitFiles catalog;
  private final LogFolderViewForKernel view;

  KernelLogSegmentResolver(
      TableStorage storage, FileIO files, Path folder, CatalogCommitFiles catalog) {
    this.files = files;
    this.folder = folder;
    this.catalog = catalog;
    this.view = new LogFolderViewForKernel(storage, folder, catalog.file(0).isPresent());
  }

  /** The log files of the version with this number, or else of the latest version. */
  DeltaLogSegment resolve(Optional<Long> number) throws IOException {
    Optional<Long> ratified = catalog.latestVersion();
    if (number.isPresent() && ratified.isPresent() && number.get() > ratified.get()) {
      throw noSuchVersion(number.get(), ratified.get());
    }
    Optional<Long> last = number.or(() -> ratified);
    Optional<Long> hint = view.checkpointHint();
    return CACHE.getOrChoose(
        folder + (number.isPresent() ? " pinned" : " latest"),
        List.of(last, hint, catalog.files()).toString(),
        view,
        () -> withRealFiles(askKernel(last, hint)));
  }

  private DeltaLogSegment withRealFiles(LogSegment segment) {
    long version = segment.getVersion();
    segment.getDeltas().forEach(commit -> realCommit(commit, version));
    return new DeltaLogSegment(
        version,
        realCommit(segment.getDeltaFileAtEndVersion(), version),
        realFiles(segment.allFilesWithCompactionsReversed()),
        realFiles(segment.allLogFilesReversed()),
        segment.getLastSeenChecksum().map(file -> realFiles(file).get(0)));
  }

  /**
   * Even a pinned version is passed as the catalog's latest. Kernel then tries the checkpoint hint,
   * which it would skip for a version to travel to.
   */
  private LogSegment askKernel(Optional<Long> last, Optional<Long> hint) {
    Engine engine = new LogListingKernelEngine(files, view, hint);
    List<ParsedLogData> staged =
        catalog.files().stream()
            .map(file -> FileStatus.of(folder + "/" + file.name(), file.size(), file.modified()))
            .<ParsedLogData>map(ParsedCatalogCommitData::forFileStatus)
            .toList();
    try {
      return new SnapshotManager(new io.delta.kernel.internal.fs.Path(folder.getParent().toUri()))
          .getLogSegmentForVersion(engine, Optional.empty(), staged, last);
    } catch (KernelEngineException storageFault) {
      throw storageFault;
    } catch (RuntimeException brokenLog) {
      throw whatIsMissing(last).orElseThrow(() -> brokenLog);
    }
  }

  /** Says what the log lacks, since Kernel's message has no remedy and may list every version. */
  private Optional<ReadRefusedException> whatIsMissing(Optional<Long> requested) {
    Optional<Long> known = catalog.latestVersion().or(view::latestVersion);
    if (known.isEmpty()) {
      return Optional.of(
          new ReadRefusedException(
              "no table was found there, as _delta_log is missing or has no commits. Check that"
                  + " the URI is the table's root."));
    }
    long latest = known.get();
    long version = requested.orElse(latest);
    if (version > latest) {
      return Optional.of(noSuchVersion(version, latest));
    }
    return LongStream.rangeClosed(view.latestCheckpointUpTo(version).orElse(-1L) + 1, version)
        .filter(commit -> !view.hasCommit(commit) && catalog.file(commit).isEmpty())
        .mapToObj(commit -> missingCommit(commit, version))
        .findFirst();
  }

  private List<ListedFile> realFiles(List<FileStatus> chosen) {
    return chosen.stream().flatMap(file -> realFiles(file).stream()).toList();
  }

  private List<ListedFile> realFiles(FileStatus chosen) {
    String name = chosen.getPath().substring(folder.toString().length() + 1);
    return catalog.fileNamed(name).map(List::of).orElseGet(() -> view.realFiles(name));
  }

  private ListedFile realCommit(FileStatus chosen, long version) {
    ListedFile commit =
        realFiles(chosen).stream().findAny().orElseThrow(() -> missingCommit(version, version));
    if (commit.size() == 0) {
      throw new ReadRefusedException(
          "the commit %s is empty. If it is still being written, the next sync will read it; otherwise restore it."
              .formatted(commit.name()));
    }
    return commit;
  }

  private static ReadRefusedException noSuchVersion(long version, long latest) {
    return new ReadRefusedException(
        "it has no version " + version + ". Choose one up to " + latest + ".");
  }

  private static ReadRefusedException missingCommit(long commit, long version) {
    return new ReadRefusedException(
        "version %s needs commit %s, which is missing from its log. Restore the files in _delta_log, or mirror a version that the log still has."
            .formatted(version, commit));
  }
}
