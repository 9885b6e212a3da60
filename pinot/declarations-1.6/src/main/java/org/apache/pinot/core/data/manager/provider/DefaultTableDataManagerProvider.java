package org.apache.pinot.core.data.manager.provider;

import com.google.common.cache.Cache;
import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.pinot.common.restlet.resources.SegmentErrorInfo;
import org.apache.pinot.core.data.manager.realtime.ServerIngestionOomProtectionManager;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.apache.pinot.segment.local.utils.SegmentReloadSemaphore;
import org.apache.pinot.segment.local.utils.ServerReloadJobStatusCache;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** As in Pinot 1.6. */
public class DefaultTableDataManagerProvider {
  public native TableDataManager getTableDataManager(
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
      ServerReloadJobStatusCache reloadJobs);
}
