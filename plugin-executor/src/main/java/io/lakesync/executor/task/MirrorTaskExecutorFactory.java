package io.lakesync.executor.task;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.pinot.state.PluginPresence;
import org.apache.pinot.minion.MinionConf;
import org.apache.pinot.minion.MinionContext;
import org.apache.pinot.minion.executor.MinionTaskZkMetadataManager;
import org.apache.pinot.minion.executor.PinotTaskExecutor;
import org.apache.pinot.minion.executor.PinotTaskExecutorFactory;
import org.apache.pinot.spi.utils.CommonConstants;

/** Creates the executors of one task type. */
public abstract class MirrorTaskExecutorFactory implements PinotTaskExecutorFactory {
  private final TaskType type;
  private volatile String minion = "A minion";

  protected MirrorTaskExecutorFactory(TaskType type) {
    this.type = type;
  }

  @Override
  @SuppressWarnings("deprecation") // Pinot 0.11 still requires it.
  public void init(MinionTaskZkMetadataManager metadata) {}

  @Override
  public void init(MinionTaskZkMetadataManager metadata, MinionConf config) {
    minion = instanceName(config);
    PluginPresence.startAnnouncing(
        PluginPresence.Role.MINION, MinionContext.getInstance()::getHelixPropertyStore);
  }

  @Override
  public String getTaskType() {
    return type.pinotName();
  }

  @Override
  public PinotTaskExecutor create() {
    return new MirrorTaskExecutor(type, minion);
  }

  /** Derives the minion's instance id as Pinot does, since Pinot does not pass it to executors. */
  private static String instanceName(MinionConf config) {
    if (config.getInstanceId() != null) {
      return config.getInstanceId();
    }
    try {
      return CommonConstants.Helix.PREFIX_OF_MINION_INSTANCE
          + config.getHostName()
          + "_"
          + config.getPort();
    } catch (Exception e) {
      throw new IllegalStateException("The minion has no host name", e);
    }
  }
}
