package io.lakesync.pinot.adapter.v1_3;

import io.lakesync.core.segment.ColumnCountsAndLengths;
import io.lakesync.pinot.adapter.v1_1.Pinot1Dot2Adapter;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.segment.local.segment.creator.RecordReaderSegmentCreationDataSource;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.index.dictionary.DictionaryIndexType;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.RecordReader;

/** What Pinot 1.3 changed. */
public class Pinot1Dot3Adapter extends Pinot1Dot2Adapter {
  @Override
  public boolean serversCanMask() {
    return true;
  }

  @Override
  public void reloadSegments(PinotHelixResourceManager pinot, String table) {
    pinot.reloadAllSegments(table, /* forceDownload= */ false, /* targetInstance= */ null);
  }

  @Override
  public SegmentIndexCreationDriverImpl untransformedDriver(
      SegmentGeneratorConfig config, RecordReader rows) throws Exception {
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    driver.init(
        config,
        new RecordReaderSegmentCreationDataSource(rows),
        TransformPipeline.getPassThroughPipeline());
    return driver;
  }

  @Override
  public boolean wantsDictionary(
      SegmentGeneratorConfig config, FieldSpec column, ColumnCountsAndLengths summary) {
    return indexesOf(config, column).getConfig(StandardIndexes.dictionary()).isEnabled()
        && survivesOptimizing(config, column, summary);
  }

  @Override
  protected boolean survivesOptimizing(
      SegmentGeneratorConfig config, FieldSpec column, ColumnCountsAndLengths summary) {
    return DictionaryIndexType.ignoreDictionaryOverride(
        config.isOptimizeDictionary(),
        config.isOptimizeDictionaryForMetrics(),
        config.getNoDictionarySizeRatioThreshold(),
        config.getNoDictionaryCardinalityRatioThreshold(),
        column,
        indexesOf(config, column),
        summary.cardinality(),
        summary.values());
  }

  @Override
  public Path unpack(Path archive, Path into) throws IOException {
    return TarCompressionUtils.untar(archive.toFile(), into.toFile()).get(0).toPath();
  }
}
