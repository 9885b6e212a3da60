package io.lakesync.pinot.adapter.v1_6;

import com.google.common.cache.Cache;
import io.lakesync.pinot.adapter.v1_5.Pinot1Dot5TableDataManagerProvider;
import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.pinot.common.restlet.resources.SegmentErrorInfo;
import org.apache.pinot.core.data.manager.realtime.ServerIngestionOomProtectionManager;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.utils.SegmentReloadSemaphore;
import org.apache.pinot.segment.local.utils.ServerReloadJobStatusCache;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** The overload that Pinot 1.6 calls. */
public abstract class Pinot1Dot6TableDataManagerProvider
    extends Pinot1Dot5TableDataManagerProvider {
  @Override
  public TableDataManager getTableDataManager(
      TableConfig table,
      Schema schema,
      SegmentReloadSemaphore reloadPermits,
      ExecutorService reloading,
      @Nullable ExecutorService preloading,
      @Nullable Cache<Pair<String, String>, SegmentErrorInfo> errors,
      BooleanSupplier readyToConsume,
      BooleanSupplier ready,
      ServerIngestionOomProtectionManager.ServerThrottleState ingestionThrottle,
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
          readyToConsume,
          ready,
          ingestionThrottle,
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
        throttlers(),
        asyncRefresh,
        reloadJobs);
    return manager;
  }
}
