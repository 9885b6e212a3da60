package io.lakesync.pinot.adapter.v1_5;

import io.lakesync.pinot.adapter.v1_4.Pinot1Dot4Adapter;
import org.apache.pinot.segment.local.segment.creator.RecordReaderSegmentCreationDataSource;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.data.readers.RecordReader;

/** What Pinot 1.5 changed. */
public class Pinot1Dot5Adapter extends Pinot1Dot4Adapter {
  @Override
  public SegmentIndexCreationDriverImpl untransformedDriver(
      SegmentGeneratorConfig config, RecordReader rows) throws Exception {
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    driver.init(
        config,
        new RecordReaderSegmentCreationDataSource(rows),
        TransformPipeline.getPassThroughPipeline(config.getTableName()),
        /* instanceType= */ null);
    return driver;
  }
}
