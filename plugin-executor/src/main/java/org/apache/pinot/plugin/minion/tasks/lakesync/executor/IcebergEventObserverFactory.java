package org.apache.pinot.plugin.minion.tasks.lakesync.executor;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.executor.task.MirrorTaskObserverFactory;
import org.apache.pinot.spi.annotations.minion.EventObserverFactory;

/** Creates the observers that show the progress of {@code IcebergTableIngestionTask}. */
@EventObserverFactory
public final class IcebergEventObserverFactory extends MirrorTaskObserverFactory {
  public IcebergEventObserverFactory() {
    super(TaskType.ICEBERG);
  }
}
