package io.lakesync.server;

import io.lakesync.core.Hashes;
import io.lakesync.core.mask.MaskFile;
import io.lakesync.core.mask.MaskedSegmentCrc;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.pinot.adapter.v1_3.PreprocessCheck;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import org.apache.commons.io.FileUtils;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.core.data.manager.offline.OfflineTableDataManager;
import org.apache.pinot.segment.local.data.manager.SegmentDataManager;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.segment.index.loader.LoaderUtils;
import org.apache.pinot.segment.local.segment.store.SegmentLocalFSDirectory;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.SegmentContext;
import org.apache.pinot.segment.spi.store.SegmentDirectory;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TierConfig;
import org.apache.pinot.spi.utils.ReadMode;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The data manager of an offline table, which also loads masked segments. The archive of one holds
 * only its mask. Its other files are hard links to those of a loaded segment with the same base, or
 * else come from the base's archive.
 *
 * <p>A masked segment's folder is complete once it has the {@link MaskFile}, which is written last.
 */
final class MaskedSegmentLoadingOfflineTable extends OfflineTableDataManager {
  private static final Logger LOG = LoggerFactory.getLogger(MaskedSegmentLoadingOfflineTable.class);
  private static final String TIER_BASED_LOADER = "tierBased";

  private final PreprocessCheck preprocessCheck;
  private final LoadedSegmentsByBase loaded = new LoadedSegmentsByBase();
  private final Object registration = new Object();
  private boolean hasHadMasks;

  /**
   * By segment, the config under which Pinot last found nothing to add to its files. That holds for
   * a new link to them too, and saves each mask a second reading of the metadata.
   */
  private final Map<String, String> upToDateUnder = new ConcurrentHashMap<>();

  MaskedSegmentLoadingOfflineTable(PreprocessCheck preprocessCheck) {
    this.preprocessCheck = preprocessCheck;
  }

  @Override
  public SegmentZKMetadata fetchZKMetadata(String name) {
    SegmentZKMetadata recorded = super.fetchZKMetadata(name);
    if (!SegmentNames.isMasked(name)) {
      return recorded;
    }
    SegmentZKMetadata ofFiles = copyOf(recorded, name);
    ofFiles.setCrc(MaskedSegmentCrc.ofFiles(recorded.getCrc()));
    return ofFiles;
  }

  /** Pinot adds a missing index in place here, so files that others share are first copied. */
  @Override
  public boolean tryLoadExistingSegment(SegmentZKMetadata segment, IndexLoadingConfig loading) {
    return tryLoad(segment, loading, "");
  }

  /** Takes the config under which the segment's files are known to be up to date, if any. */
  private boolean tryLoad(SegmentZKMetadata segment, IndexLoadingConfig loading, String known) {
    String name = segment.getSegmentName();
    Optional<String> checked = Optional.empty();
    if (SegmentNames.isOurs(name)) {
      try {
        Path folder = existingFolder(segment, loading.getTableConfig()).orElse(null);
        if (SegmentNames.isMasked(name) && (folder == null || !MaskFile.isIn(folder))) {
          return false;
        }
        List<Path> shared = folder == null ? List.of() : SegmentFileHardLinker.sharedFiles(folder);
        if (folder != null && !shared.isEmpty()) {
          String config = hashOf(loading, segment);
          if (config.equals(known) || !needsPreprocess(folder, loading)) {
            checked = Optional.of(config);
          } else {
            SegmentFileHardLinker.unshare(folder, shared);
          }
        }
      } catch (Exception e) {
        LOG.warn("Cannot use the files that this server has of segment {}", name, e);
        return false;
      }
    }
    boolean isLoaded = super.tryLoadExistingSegment(segment, loading);
    if (isLoaded) {
      checked.ifPresent(config -> upToDateUnder.put(name, config));
    }
    return isLoaded;
  }

  @Override
  public void downloadAndLoadSegment(SegmentZKMetadata segment, IndexLoadingConfig loading)
      throws Exception {
    String name = segment.getSegmentName();
    // A segment that is loaded already is being replaced, because its files are the wrong ones.
    boolean loadedByLinks =
        SegmentNames.isMasked(name) && !hasSegment(name) && loadFromSibling(segment, loading);
    if (!loadedByLinks) {
      super.downloadAndLoadSegment(segment, loading);
    }
  }

  /** Gives a masked segment files of its own. */
  @Override
  public File downloadSegment(SegmentZKMetadata segment) throws Exception {
    String name = segment.getSegmentName();
    File folder = super.downloadSegment(segment);
    // A peer sends its whole folder.
    if (!SegmentNames.isMasked(name) || SegmentDirectoryPaths.findMetadataFile(folder) != null) {
      return folder;
    }
    RoaringBitmap rows = MaskFile.readRows(folder.toPath());
    folder = super.downloadSegment(copyOf(super.fetchZKMetadata(SegmentNames.baseOf(name)), name));
    SegmentFileHardLinker.setSegmentName(folder.toPath(), name);
    MaskFile.write(folder.toPath(), rows);
    return folder;
  }

  /** Loads a masked segment from the files of a loaded segment with its base, if there is one. */
  private boolean loadFromSibling(SegmentZKMetadata segment, IndexLoadingConfig loading)
      throws Exception {
    String name = segment.getSegmentName();
    String sibling = loaded.newestWithBaseOf(name).orElse(null);
    if (sibling == null) {
      return false;
    }
    Path download = super.downloadSegment(segment).toPath();
    RoaringBitmap rows = MaskFile.readRows(download);
    Path folder =
        TIER_BASED_LOADER.equals(loading.getSegmentDirectoryLoader())
            ? getSegmentDataDir(name, segment.getTier(), loading.getTableConfig()).toPath()
            : download;
    FileUtils.deleteDirectory(download.toFile());
    FileUtils.deleteDirectory(folder.toFile());
    // Pinot holds this lock while it reloads, moves or deletes the sibling's files.
    Lock lock = getSegmentLock(sibling);
    String known;
    lock.lock();
    try {
      SegmentDataManager source = _segmentDataManagerMap.get(sibling);
      if (source == null) {
        return false;
      }
      SegmentFileHardLinker.link(folderOf(source.getSegment()), folder);
      known = upToDateUnder.getOrDefault(sibling, "");
    } finally {
      lock.unlock();
    }
    SegmentFileHardLinker.setSegmentName(folder, name);
    MaskFile.write(folder, rows);
    return tryLoad(segment, loading, known);
  }

  /** Every way of loading a segment ends here, and queries see it only afterwards. */
  @Override
  public @Nullable SegmentDataManager registerSegment(String name, SegmentDataManager segment) {
    upToDateUnder.remove(name);
    boolean masked = SegmentNames.isMasked(name);
    if (masked) {
      attachMask(name, segment);
    }
    synchronized (registration) {
      if (masked && !hasHadMasks) {
        hasHadMasks = true;
        _segmentDataManagerMap
            .values()
            .forEach(other -> SegmentMask.preventPruningByRowCount(other.getSegment()));
      }
      if (hasHadMasks) {
        SegmentMask.preventPruningByRowCount(segment.getSegment());
      }
      SegmentDataManager replaced = super.registerSegment(name, segment);
      loaded.add(name);
      return replaced;
    }
  }

  @Override
  public @Nullable SegmentDataManager unregisterSegment(String name) {
    loaded.remove(name);
    upToDateUnder.remove(name);
    return super.unregisterSegment(name);
  }

  @Override
  public List<SegmentContext> getSegmentContexts(
      List<IndexSegment> segments, Map<String, String> queryOptions) {
    List<SegmentContext> contexts = super.getSegmentContexts(segments, queryOptions);
    for (SegmentContext context : contexts) {
      SegmentMask.of(context.getIndexSegment())
          .ifPresent(mask -> context.setQueryableDocIdsSnapshot(mask.liveDocIds()));
    }
    return contexts;
  }

  /**
   * Pinot leaves a recently deleted segment out of a query without an error. One of ours that a
   * broker still asks for has been moved to another server, and its rows are missing.
   */
  @Override
  public boolean isSegmentDeletedRecently(String name) {
    return !SegmentNames.isOurs(name) && super.isSegmentDeletedRecently(name);
  }

  private void attachMask(String name, SegmentDataManager segment) {
    try {
      if (!MaskingPlanMaker.isInstalled()) {
        throw new IllegalStateException("The server lacks the setting " + MaskingPlanMaker.SETTING);
      }
      SegmentMask.attach(
          segment.getSegment(),
          getTableName(),
          MaskFile.readDocuments(folderOf(segment.getSegment())));
    } catch (IOException | RuntimeException e) {
      segment.destroy();
      throw new IllegalStateException(
          "Cannot mask the deleted rows of segment " + name + ": " + e, e);
    }
  }

  /** The folder that Pinot would load: that of the segment's tier, or else of an earlier tier. */
  private Optional<Path> existingFolder(SegmentZKMetadata segment, TableConfig table)
      throws IOException {
    List<File> candidates = new ArrayList<>();
    candidates.add(getSegmentDataDir(segment.getSegmentName(), segment.getTier(), table));
    LoaderUtils.reloadFailureRecovery(candidates.get(0));
    candidates.add(getSegmentDataDir(segment.getSegmentName(), null, table));
    for (TierConfig tier :
        Objects.requireNonNullElse(table.getTierConfigsList(), List.<TierConfig>of())) {
      candidates.add(getSegmentDataDir(segment.getSegmentName(), tier.getName(), table));
    }
    return candidates.stream().filter(File::exists).map(File::toPath).findFirst();
  }

  private boolean needsPreprocess(Path folder, IndexLoadingConfig loading) throws Exception {
    try (SegmentDirectory files = new SegmentLocalFSDirectory(folder.toFile(), ReadMode.mmap)) {
      return preprocessCheck.needsPreprocess(files, loading);
    }
  }

  private static String hashOf(IndexLoadingConfig loading, SegmentZKMetadata segment) {
    return Hashes.of(
        List.of(
            loading.getTableConfig().toJsonString(),
            loading.getSchema().toSingleLineJsonString(),
            String.valueOf(segment.getTier())));
  }

  private static Path folderOf(IndexSegment segment) {
    return segment.getSegmentMetadata().getIndexDir().toPath();
  }

  private static SegmentZKMetadata copyOf(SegmentZKMetadata segment, String name) {
    return new SegmentZKMetadata(new ZNRecord(segment.toZNRecord(), name));
  }
}
