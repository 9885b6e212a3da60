package io.lakesync.pinot.adapter.v1_5;

import com.google.common.cache.Cache;
import io.lakesync.pinot.adapter.v1_4.Pinot1Dot4TableDataManagerProvider;
import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.helix.HelixManager;
import org.apache.pinot.common.restlet.resources.SegmentErrorInfo;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.utils.SegmentLocks;
import org.apache.pinot.segment.local.utils.SegmentOperationsThrottlerSet;
import org.apache.pinot.segment.local.utils.SegmentReloadSemaphore;
import org.apache.pinot.segment.local.utils.ServerReloadJobStatusCache;
import org.apache.pinot.spi.config.instance.InstanceDataManagerConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** The overloads that Pinot 1.5 calls. Pinot 1.6 calls the same {@code init}. */
public abstract class Pinot1Dot5TableDataManagerProvider
    extends Pinot1Dot4TableDataManagerProvider {
  private @Nullable SegmentOperationsThrottlerSet throttlers;

  protected final @Nullable SegmentOperationsThrottlerSet throttlers() {
    return throttlers;
  }

  @Override
  public void init(
      InstanceDataManagerConfig config,
      HelixManager helix,
      SegmentLocks locks,
      @Nullable SegmentOperationsThrottlerSet throttlers,
      ServerReloadJobStatusCache reloadJobs) {
    super.init(config, helix, locks, throttlers, reloadJobs);
    this.throttlers = throttlers;
    initServer(new Server(config, helix, locks));
  }

  @Override
  public TableDataManager getTableDataManager(
      TableConfig table,
      Schema schema,
      SegmentReloadSemaphore reloadPermits,
      ExecutorService reloading,
      @Nullable ExecutorService preloading,
      @Nullable Cache<Pair<String, String>, SegmentErrorInfo> errors,
      BooleanSupplier ready,
      boolean asyncRefresh,
      ServerReloadJobStatusCache reloadJobs) {
    TableDataManager manager =
        replacementFor(table, ImmutableSegmentLoader::needPreprocess).orElse(null);
    if (manager == null) {
      return super.getTableDataManager(
          table,
          schema,
          reloadPermits,
          reloading,
          preloading,
          errors,
          ready,
          asyncRefresh,
          reloadJobs);
    }
    manager.init(
        server().config(),
        server().helix(),
        server().locks(),
        table,
        schema,
        reloadPermits,
        reloading,
        preloading,
        errors,
        throttlers,
        asyncRefresh,
        reloadJobs);
    return manager;
  }
}
