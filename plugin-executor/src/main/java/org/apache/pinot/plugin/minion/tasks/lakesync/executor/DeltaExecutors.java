package org.apache.pinot.plugin.minion.tasks.lakesync.executor;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.executor.task.MirrorExecutors;
import org.apache.pinot.spi.annotations.minion.TaskExecutorFactory;

/** Runs {@code DeltaTableIngestionTask}. */
@TaskExecutorFactory
public final class DeltaExecutors extends MirrorExecutors {
  public DeltaExecutors() {
    super(TaskType.DELTA);
  }
}
