package io.lakesync.pinot.adapter.v1_4;

import com.google.common.cache.Cache;
import io.lakesync.pinot.adapter.v1_3.Pinot1Dot3TableDataManagerProvider;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.helix.HelixManager;
import org.apache.pinot.common.restlet.resources.SegmentErrorInfo;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.utils.SegmentLocks;
import org.apache.pinot.segment.local.utils.SegmentOperationsThrottler;
import org.apache.pinot.segment.local.utils.SegmentReloadSemaphore;
import org.apache.pinot.spi.config.instance.InstanceDataManagerConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** The overloads that Pinot 1.4 calls. */
public abstract class Pinot1Dot4TableDataManagerProvider
    extends Pinot1Dot3TableDataManagerProvider {
  private @Nullable SegmentOperationsThrottler throttler;

  @Override
  public void init(
      InstanceDataManagerConfig config,
      HelixManager helix,
      SegmentLocks locks,
      @Nullable SegmentOperationsThrottler throttler) {
    super.init(config, helix, locks, throttler);
    this.throttler = throttler;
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
      Supplier<Boolean> ready) {
    TableDataManager manager =
        replacementFor(table, ImmutableSegmentLoader::needPreprocess).orElse(null);
    if (manager == null) {
      return super.getTableDataManager(
          table, schema, reloadPermits, reloading, preloading, errors, ready);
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
        throttler);
    return manager;
  }
}
