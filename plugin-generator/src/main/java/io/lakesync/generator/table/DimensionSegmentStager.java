package io.lakesync.generator.table;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.generator.pinot.HelixSwapStore;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.controller.api.resources.ControllerFilePathProvider;
import org.apache.pinot.segment.spi.SegmentMetadata;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.crypt.PinotCrypterFactory;

/**
 * Stores a dimension table's new segment in the deep store and in ZooKeeper, but gives it to no
 * server, as Pinot's own upload would. Doing it twice, or after the swap has ended, does no harm.
 */
public record DimensionSegmentStager(ControllerTableHandle table) {
  /**
   * Reads the whole archive first, so a minion that stalls is judged when it has finished.
   *
   * @return false if no open swap of a dimension table wants the segment
   */
  public boolean stage(String swap, String segment, InputStream body) throws Exception {
    Path folder =
        Files.createTempDirectory(
            ControllerFilePathProvider.getInstance().getFileUploadTempDir().toPath(), "lakesync-");
    try {
      Path archive = folder.resolve("segment.tar.gz");
      Files.copy(body, archive);
      Optional<TableConfig> config = table.config().filter(TableConfig::isDimTable);
      if (config.isEmpty() || !SegmentNames.namedBy(swap, segment) || !table.awaits(segment)) {
        return false;
      }
      if (!table.store().recordedSegments().contains(segment)) {
        store(segment, archive, config.get());
      }
      return true;
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private void store(String segment, Path archive, TableConfig config) throws Exception {
    HelixSwapStore store = table.store();
    Path unpacked = PinotAdapter.current().unpack(archive, archive.resolveSibling("unpacked"));
    SegmentZKMetadata metadata = zkMetadata(segment, new SegmentMetadataImpl(unpacked.toFile()));
    metadata.setSizeInBytes(Files.size(archive));
    metadata.setDownloadUrl(store.downloadUrl(segment));
    Path stored = archive;
    String crypter = config.getValidationConfig().getCrypterClassName();
    if (crypter != null && !crypter.isEmpty()) {
      stored = archive.resolveSibling("encrypted");
      PinotCrypterFactory.create(crypter).encrypt(archive.toFile(), stored.toFile());
      metadata.setCrypterName(crypter);
    }
    store.deepStore().write(segment, stored);
    store.metadata().createBackdated(metadata, System.currentTimeMillis());
  }

  private static SegmentZKMetadata zkMetadata(String segment, SegmentMetadata built) {
    SegmentZKMetadata metadata = new SegmentZKMetadata(segment);
    metadata.setCrc(Long.parseLong(built.getCrc()));
    metadata.setTotalDocs(built.getTotalDocs());
    metadata.setCreationTime(built.getIndexCreationTime());
    metadata.setIndexVersion(built.getVersion().name());
    metadata.setCustomMap(built.getCustomMap());
    if (built.getTimeUnit() != null) {
      metadata.setStartTime(built.getStartTime());
      metadata.setEndTime(built.getEndTime());
      metadata.setTimeUnit(built.getTimeUnit());
    }
    return metadata;
  }
}
