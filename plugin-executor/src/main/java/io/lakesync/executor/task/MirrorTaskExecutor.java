package io.lakesync.executor.task;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.wire.BuildTaskConfig;
import io.lakesync.core.wire.verify.VerificationTaskConfig;
import io.lakesync.executor.pinot.MinionVersions;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.minion.MinionContext;
import org.apache.pinot.minion.exception.TaskCancelledException;
import org.apache.pinot.minion.executor.PinotTaskExecutor;
import org.jspecify.annotations.Nullable;

/** Runs one task for Pinot, which cancels it from another thread. */
final class MirrorTaskExecutor implements PinotTaskExecutor {
  private final TaskType type;
  private final String minion;
  private @Nullable Thread worker;
  private boolean cancelled;

  MirrorTaskExecutor(TaskType type, String minion) {
    this.type = type;
    this.minion = minion;
  }

  @Override
  public Object executeTask(PinotTaskConfig config) {
    ZkHelixPropertyStore<ZNRecord> store = MinionContext.getInstance().getHelixPropertyStore();
    Consumer<String> progress = line -> MinionVersions.showProgress(config, line);
    try {
      begin();
      Optional<VerificationTaskConfig> check =
          VerificationTaskConfig.fromConfig(config.getConfigs());
      if (check.isPresent()) {
        new VerificationTask(type, check.get(), minion, store, progress).run();
        return check.get();
      }
      BuildTaskConfig task =
          BuildTaskConfig.fromConfig(config.getConfigs())
              .orElseThrow(() -> new Refusal("LakeSync did not generate this task. Delete it."));
      new BuildTask(type, task, minion, store, progress).run();
      return task;
    } catch (InterruptedException e) {
      throw new TaskCancelledException("Cancelled; the next run builds what is missing");
    } finally {
      end();
    }
  }

  @Override
  public synchronized void cancel() {
    cancelled = true;
    if (worker != null) {
      worker.interrupt();
    }
  }

  private synchronized void begin() throws InterruptedException {
    if (cancelled) {
      throw new InterruptedException();
    }
    worker = Thread.currentThread();
  }

  /** Hands the thread back to Helix with no interrupt of ours pending. */
  private synchronized void end() {
    worker = null;
    Thread.interrupted();
  }
}
