package org.apache.pinot.plugin.minion.tasks.lakesync.executor;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.executor.task.MirrorTaskExecutorFactory;
import org.apache.pinot.spi.annotations.minion.TaskExecutorFactory;

/** Creates the executors of {@code DeltaTableIngestionTask}. */
@TaskExecutorFactory
public final class DeltaTaskExecutorFactory extends MirrorTaskExecutorFactory {
  public DeltaTaskExecutorFactory() {
    super(TaskType.DELTA);
  }
}
