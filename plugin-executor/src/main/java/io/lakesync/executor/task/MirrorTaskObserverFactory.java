package io.lakesync.executor.task;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.util.Optional;
import org.apache.pinot.minion.event.DefaultMinionEventObserver;
import org.apache.pinot.minion.event.MinionEventObserver;
import org.apache.pinot.minion.event.MinionEventObserverFactory;
import org.apache.pinot.minion.executor.MinionTaskZkMetadataManager;
import org.apache.pinot.spi.tasks.MinionTaskObserverStorageManager;
import org.jspecify.annotations.Nullable;

/** Makes the observers that show one task type's progress in Pinot's console. */
public abstract class MirrorTaskObserverFactory implements MinionEventObserverFactory {
  private final TaskType type;
  private @Nullable Object storage;

  protected MirrorTaskObserverFactory(TaskType type) {
    this.type = type;
  }

  @Override
  public void init(MinionTaskZkMetadataManager metadata) {}

  /** The form that Pinot 1.4 and later call. */
  public void init(MinionTaskZkMetadataManager metadata, MinionTaskObserverStorageManager storage) {
    this.storage = storage;
  }

  @Override
  public String getTaskType() {
    return type.pinotName();
  }

  @Override
  public MinionEventObserver create() {
    return Optional.ofNullable(storage)
        .flatMap(place -> PinotAdapter.current().progressObserver(place))
        .orElseGet(DefaultMinionEventObserver::new);
  }
}
