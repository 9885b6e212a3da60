package io.lakesync.executor.dimension;

import io.lakesync.core.Refusal;
import io.lakesync.executor.verify.SegmentVerifier;
import io.lakesync.pinot.table.DimensionSegmentConventions;
import java.nio.file.Path;
import java.util.Map;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;

/**
 * Fetches a server's copy of a dimension table's segment, for verification. Servers hold every
 * snapshot under the same name, so it checks that the copy is the one that was asked for.
 */
public record ServedDimensionSegmentFetcher(SegmentVerifier.SegmentFetcher servers)
    implements SegmentVerifier.SegmentFetcher {
  @Override
  public Path fetch(String address, String segment) throws Exception {
    Path folder = servers.fetch(address, DimensionSegmentConventions.SERVED_NAME);
    Map<String, String> custom = new SegmentMetadataImpl(folder.toFile()).getCustomMap();
    if (!segment.equals(custom.get(DimensionSegmentConventions.PLANNED_NAME_KEY))) {
      throw new Refusal(
          "The server holds another snapshot of the dimension table. Sync, then verify again.");
    }
    return folder;
  }
}
