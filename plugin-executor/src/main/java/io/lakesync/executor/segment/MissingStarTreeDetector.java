package io.lakesync.executor.segment;

import java.nio.file.Path;
import java.util.List;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.config.table.IndexingConfig;
import org.apache.pinot.spi.config.table.TableConfig;

/** Finds out whether Pinot has left out a segment's star-trees, which it does without failing. */
public final class MissingStarTreeDetector {
  private MissingStarTreeDetector() {}

  public static boolean areMissing(Path segment, TableConfig table) throws Exception {
    IndexingConfig indexing = table.getIndexingConfig();
    List<?> declared = indexing.getStarTreeIndexConfigs();
    if (!indexing.isEnableDefaultStarTree() && (declared == null || declared.isEmpty())) {
      return false;
    }
    SegmentMetadataImpl metadata = new SegmentMetadataImpl(segment.toFile());
    return metadata.getTotalDocs() > 0 && metadata.getStarTreeV2MetadataList() == null;
  }
}
