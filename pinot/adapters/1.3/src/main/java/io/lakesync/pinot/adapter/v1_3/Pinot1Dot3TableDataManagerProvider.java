package io.lakesync.pinot.adapter.v1_3;

import com.google.common.cache.Cache;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.helix.HelixManager;
import org.apache.pinot.common.restlet.resources.SegmentErrorInfo;
import org.apache.pinot.core.data.manager.provider.DefaultTableDataManagerProvider;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.utils.SegmentLocks;
import org.apache.pinot.spi.config.instance.InstanceDataManagerConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.jspecify.annotations.Nullable;

/**
 * Lets a subclass replace the data managers of some tables, on any release since 1.3. Each release
 * gave the provider's methods other parameters, so each has a subclass of this with its own
 * overloads. A release that calls none of them gets Pinot's own managers.
 */
public abstract class Pinot1Dot3TableDataManagerProvider extends DefaultTableDataManagerProvider {
  /** What every release gives to the provider, and passes on to each manager. */
  public record Server(InstanceDataManagerConfig config, HelixManager helix, SegmentLocks locks) {}

  private @Nullable Server server;

  /** Called once, before the server joins the cluster. */
  protected abstract void onInit(Server server);

  /** A manager that is not yet initialized, or nothing for a table that keeps Pinot's own. */
  protected abstract Optional<TableDataManager> newManager(
      TableConfig table, PreprocessCheck preprocessCheck);

  protected final void initServer(Server initialized) {
    server = initialized;
    onInit(initialized);
  }

  protected final Server server() {
    return Objects.requireNonNull(server);
  }

  /** Nothing if the running release called none of the overloads of {@code init}. */
  protected final Optional<TableDataManager> replacementFor(
      TableConfig table, PreprocessCheck preprocessCheck) {
    return server == null ? Optional.empty() : newManager(table, preprocessCheck);
  }

  @Override
  public void init(InstanceDataManagerConfig config, HelixManager helix, SegmentLocks locks) {
    super.init(config, helix, locks);
    initServer(new Server(config, helix, locks));
  }

  @Override
  public TableDataManager getTableDataManager(
      TableConfig table,
      @Nullable ExecutorService preloading,
      @Nullable Cache<Pair<String, String>, SegmentErrorInfo> errors,
      Supplier<Boolean> ready) {
    TableDataManager manager =
        replacementFor(
                table,
                (segment, loading) ->
                    ImmutableSegmentLoader.needPreprocess(segment, loading, loading.getSchema()))
            .orElse(null);
    if (manager == null) {
      return super.getTableDataManager(table, preloading, errors, ready);
    }
    manager.init(server().config(), server().helix(), server().locks(), table, preloading, errors);
    return manager;
  }
}
