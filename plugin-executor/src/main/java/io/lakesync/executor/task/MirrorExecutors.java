package io.lakesync.executor.task;

import io.lakesync.common.settings.TaskType;
import io.lakesync.common.task.Presence;
import org.apache.pinot.minion.MinionConf;
import org.apache.pinot.minion.MinionContext;
import org.apache.pinot.minion.executor.MinionTaskZkMetadataManager;
import org.apache.pinot.minion.executor.PinotTaskExecutor;
import org.apache.pinot.minion.executor.PinotTaskExecutorFactory;

/** Makes the executors of one task type. */
public abstract class MirrorExecutors implements PinotTaskExecutorFactory {
  private final TaskType type;

  protected MirrorExecutors(TaskType type) {
    this.type = type;
  }

  @Override
  @SuppressWarnings("deprecation") // Pinot 0.11 still requires it.
  public void init(MinionTaskZkMetadataManager metadata) {}

  @Override
  public void init(MinionTaskZkMetadataManager metadata, MinionConf config) {
    Presence.keep(Presence.Role.MINION, MinionContext.getInstance()::getHelixPropertyStore);
  }

  @Override
  public String getTaskType() {
    return type.pinotName();
  }

  @Override
  public PinotTaskExecutor create() {
    return new MirrorExecutor(type);
  }
}
