package io.lakesync.server;

import io.lakesync.pinot.adapter.v1_3.PreprocessCheck;
import io.lakesync.pinot.adapter.v1_6.Pinot1Dot6TableDataManagerProvider;
import io.lakesync.pinot.state.MaskingServerNodes;
import java.util.Optional;
import org.apache.helix.HelixManager;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.apache.pinot.spi.config.instance.InstanceDataManagerConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The class for {@code pinot.server.instance.table.data.manager.provider.class}. It lets offline
 * tables load masked segments, and tells the controllers that this server can.
 */
public final class MaskingTableDataManagerProvider extends Pinot1Dot6TableDataManagerProvider {
  private static final Logger LOG = LoggerFactory.getLogger(MaskingTableDataManagerProvider.class);
  private static final String CRC_CHECK = "check.crc.on.segment.load";

  @Override
  protected Optional<TableDataManager> newManager(
      TableConfig table, PreprocessCheck preprocessCheck) {
    return table.getTableType() == TableType.OFFLINE
            && !table.isDimTable()
            && !table.isUpsertEnabled()
        ? Optional.of(new MaskingOfflineTable(preprocessCheck))
        : Optional.empty();
  }

  /** Helix calls back in each session, before the controllers can see that session. */
  @Override
  protected void onInit(Server server) {
    server.helix().addPreConnectCallback(() -> announce(server));
  }

  private static void announce(Server server) {
    try {
      if (!ProviderOverrideCheck.overridesWhatPinotCalls(MaskingTableDataManagerProvider.class)) {
        LOG.warn(
            "This LakeSync does not fit this Pinot's TableDataManagerProvider, so mirrors on this"
                + " server go without masks. Upgrade LakeSync.");
        return;
      }
      HelixManager helix = server.helix();
      new MaskingServerNodes(helix.getHelixPropertyStore())
          .put(
              helix.getInstanceName(),
              new MaskingServerNodes.Announcement(helix.getSessionId(), obstacle(server.config())));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      // The server's other tables need none of this.
      LOG.error(
          "Could not record that this server takes masks, so its mirrors go without them until it"
              + " is restarted.",
          e);
    }
  }

  private static String obstacle(InstanceDataManagerConfig config) {
    if (!MaskingPlanMaker.isInstalled()) {
      return "lacks the setting " + MaskingPlanMaker.SETTING;
    }
    // Without that check, the server would serve masked rows if it restarted without the plugin.
    if (!config.getConfig().getProperty(CRC_CHECK, true)) {
      return "has the setting pinot.server.instance." + CRC_CHECK + "=false";
    }
    // A peer would hand a masked segment's files, without their mask, to such a server too.
    if (config.getSegmentPeerDownloadScheme() != null) {
      return "has the setting pinot.server.instance.peer.download.scheme";
    }
    return "";
  }
}
