package io.lakesync.executor.task;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.executor.pinot.MinionVersions;
import org.apache.pinot.minion.event.DefaultMinionEventObserver;
import org.apache.pinot.minion.event.MinionEventObserver;
import org.apache.pinot.minion.event.MinionEventObserverFactory;
import org.apache.pinot.minion.executor.MinionTaskZkMetadataManager;
import org.apache.pinot.spi.tasks.MinionTaskObserverStorageManager;
import org.jspecify.annotations.Nullable;

/** Makes the observers that show one task type's progress in Pinot's console. */
public abstract class MirrorObservers implements MinionEventObserverFactory {
  private final TaskType type;
  private @Nullable Object storage;

  protected MirrorObservers(TaskType type) {
    this.type = type;
  }

  @Override
  public void init(MinionTaskZkMetadataManager metadata) {}

  /** The form that Pinot 1.x calls. */
  public void init(MinionTaskZkMetadataManager metadata, MinionTaskObserverStorageManager storage) {
    this.storage = storage;
  }

  @Override
  public String getTaskType() {
    return type.pinotName();
  }

  @Override
  public MinionEventObserver create() {
    return storage == null
        ? new DefaultMinionEventObserver()
        : MinionVersions.progressObserver(storage);
  }
}
