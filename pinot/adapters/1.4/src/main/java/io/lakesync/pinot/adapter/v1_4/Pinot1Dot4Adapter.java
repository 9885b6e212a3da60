package io.lakesync.pinot.adapter.v1_4;

import io.lakesync.pinot.adapter.v1_3.Pinot1Dot3Adapter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.helix.HelixDataAccessor;
import org.apache.helix.model.InstanceConfig;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.minion.MinionContext;
import org.apache.pinot.minion.event.MinionEventObserver;
import org.apache.pinot.minion.event.MinionEventObservers;
import org.apache.pinot.minion.event.MinionProgressObserver;
import org.apache.pinot.segment.local.recordtransformer.DataTypeTransformer;
import org.apache.pinot.segment.local.segment.creator.RecordReaderSegmentCreationDataSource;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.segment.index.loader.SegmentPreProcessor;
import org.apache.pinot.segment.local.segment.store.SegmentLocalFSDirectory;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.tasks.MinionTaskObserverStorageManager;
import org.apache.pinot.spi.utils.ReadMode;

/** What Pinot 1.4 changed. */
public class Pinot1Dot4Adapter extends Pinot1Dot3Adapter {
  /** Instances take zstd since 1.3, and record their version since 1.4. */
  @Override
  public boolean clusterTakesZstd() {
    HelixDataAccessor data = MinionContext.getInstance().getHelixManager().getHelixDataAccessor();
    return data.<InstanceConfig>getChildValues(data.keyBuilder().instanceConfigs(), true).stream()
        .allMatch(instance -> instance.getRecord().getSimpleField("pinotVersion") != null);
  }

  @Override
  public Optional<MinionEventObserver> progressObserver(Object storage) {
    MinionProgressObserver observer = new MinionProgressObserver();
    observer.init((MinionTaskObserverStorageManager) storage);
    return Optional.of(observer);
  }

  @Override
  public void showProgress(PinotTaskConfig task, String line) {
    MinionEventObserver observer =
        MinionEventObservers.getInstance().getMinionEventObserver(task.getTaskId());
    if (observer != null) {
      observer.notifyProgress(task, line);
    }
  }

  @Override
  public Consumer<GenericRow> typeConversion(TableConfig table, Schema schema) {
    return new DataTypeTransformer(table, schema)::transform;
  }

  @Override
  public SegmentIndexCreationDriverImpl untransformedDriver(
      SegmentGeneratorConfig config, RecordReader rows) throws Exception {
    SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
    driver.init(
        config,
        new RecordReaderSegmentCreationDataSource(rows),
        TransformPipeline.getPassThroughPipeline(config.getTableName()));
    return driver;
  }

  /** The loader's own way in takes other arguments in each release. */
  @Override
  public void addIndexes(Path segment, TableConfig table, Schema schema) throws Exception {
    IndexLoadingConfig loading = new IndexLoadingConfig(table, schema);
    try (SegmentPreProcessor indexer =
        new SegmentPreProcessor(
            new SegmentLocalFSDirectory(segment.toFile(), ReadMode.mmap), loading)) {
      indexer.process();
    }
  }
}
