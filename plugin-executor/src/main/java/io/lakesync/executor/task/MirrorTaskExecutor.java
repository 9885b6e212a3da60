package io.lakesync.executor.task;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.wire.BuildTaskConfig;
import io.lakesync.core.wire.verify.VerificationTaskConfig;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.minion.MinionContext;
import org.apache.pinot.minion.exception.TaskCancelledException;
import org.apache.pinot.minion.executor.PinotTaskExecutor;
import org.jspecify.annotations.Nullable;

/** Pinot's executor for one build or verification task. Pinot may cancel it from another thread. */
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
    Consumer<String> progress = line -> PinotAdapter.current().showProgress(config, line);
    try {
      begin();
      Optional<VerificationTaskConfig> verification =
          VerificationTaskConfig.fromConfig(config.getConfigs());
      if (verification.isPresent()) {
        new VerificationTask(type, verification.get(), minion, store, progress).run();
        return verification.get();
      }
      BuildTaskConfig task =
          BuildTaskConfig.fromConfig(config.getConfigs())
              .orElseThrow(() -> new Refusal("LakeSync did not generate this task. Delete it."));
      new BuildAndMaskTask(type, task, minion, store, progress).run();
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

  /** Clears any interrupt from {@link #cancel} before Helix reuses the thread. */
  private synchronized void end() {
    worker = null;
    Thread.interrupted();
  }
}
