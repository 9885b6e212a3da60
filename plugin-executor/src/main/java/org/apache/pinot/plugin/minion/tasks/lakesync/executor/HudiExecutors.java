package org.apache.pinot.plugin.minion.tasks.lakesync.executor;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.executor.task.MirrorExecutors;
import org.apache.pinot.spi.annotations.minion.TaskExecutorFactory;

/** Runs {@code HudiTableIngestionTask}. */
@TaskExecutorFactory
public final class HudiExecutors extends MirrorExecutors {
  public HudiExecutors() {
    super(TaskType.HUDI);
  }
}
