package io.lakesync.server;

import io.lakesync.pinot.state.MaskingServerNodes;
import org.apache.helix.HelixManager;
import org.apache.pinot.core.data.manager.provider.TableDataManagerProvider;
import org.apache.pinot.spi.config.instance.InstanceDataManagerConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the controllers, through ZooKeeper, whether this server can load masked segments. */
record MaskSupportAnnouncer(
    Class<? extends TableDataManagerProvider> provider,
    HelixManager helix,
    InstanceDataManagerConfig config) {
  private static final Logger LOG = LoggerFactory.getLogger(MaskSupportAnnouncer.class);

  void announce() {
    try {
      if (!ProviderPinotCompatibilityCheck.overridesWhatPinotCalls(provider)) {
        LOG.warn(
            "This LakeSync does not fit this Pinot's TableDataManagerProvider, so mirrors on this"
                + " server go without masks. Upgrade LakeSync.");
        return;
      }
      new MaskingServerNodes(helix.getHelixPropertyStore())
          .put(
              helix.getInstanceName(),
              new MaskingServerNodes.Announcement(
                  helix.getSessionId(), ServerMaskSettingsCheck.obstacle(config)));
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      // The server's other tables need none of this.
      LOG.error(
          "Could not record that this server takes masks, so its mirrors go without them until it"
              + " is restarted.",
          e);
    }
  }
}
