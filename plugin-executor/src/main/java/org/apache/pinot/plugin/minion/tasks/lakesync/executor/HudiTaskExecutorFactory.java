package org.apache.pinot.plugin.minion.tasks.lakesync.executor;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.executor.task.MirrorTaskExecutorFactory;
import org.apache.pinot.spi.annotations.minion.TaskExecutorFactory;

/** Creates the executors of {@code HudiTableIngestionTask}. */
@TaskExecutorFactory
public final class HudiTaskExecutorFactory extends MirrorTaskExecutorFactory {
  public HudiTaskExecutorFactory() {
    super(TaskType.HUDI);
  }
}
