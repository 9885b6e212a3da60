package org.apache.pinot.plugin.minion.tasks.lakesync.executor;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.executor.task.MirrorTaskObserverFactory;
import org.apache.pinot.spi.annotations.minion.EventObserverFactory;

/** Creates the observers that show the progress of {@code DeltaTableIngestionTask}. */
@EventObserverFactory
public final class DeltaEventObserverFactory extends MirrorTaskObserverFactory {
  public DeltaEventObserverFactory() {
    super(TaskType.DELTA);
  }
}
