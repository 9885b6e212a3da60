package io.lakesync.server;

import io.lakesync.pinot.adapter.v1_3.PreprocessCheck;
import io.lakesync.pinot.adapter.v1_6.Pinot1Dot6TableDataManagerProvider;
import java.util.Optional;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;

/**
 * The class for {@code pinot.server.instance.table.data.manager.provider.class}. It lets offline
 * tables load masked segments, and sets up the {@link MaskSupportAnnouncer}.
 */
public final class MaskingTableDataManagerProvider extends Pinot1Dot6TableDataManagerProvider {
  @Override
  protected Optional<TableDataManager> newManager(
      TableConfig table, PreprocessCheck preprocessCheck) {
    return table.getTableType() == TableType.OFFLINE
            && !table.isDimTable()
            && !table.isUpsertEnabled()
        ? Optional.of(new MaskedSegmentLoadingOfflineTable(preprocessCheck))
        : Optional.empty();
  }

  /** Helix calls back in each session, before the controllers can see that session. */
  @Override
  protected void onInit(Server server) {
    MaskSupportAnnouncer announcer =
        new MaskSupportAnnouncer(getClass(), server.helix(), server.config());
    server.helix().addPreConnectCallback(announcer::announce);
  }
}
