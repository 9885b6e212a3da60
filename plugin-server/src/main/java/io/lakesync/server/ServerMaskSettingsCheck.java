package io.lakesync.server;

import org.apache.pinot.spi.config.instance.InstanceDataManagerConfig;

/** Checks that a server's settings allow masks. */
final class ServerMaskSettingsCheck {
  private static final String CRC_CHECK = "check.crc.on.segment.load";

  private ServerMaskSettingsCheck() {}

  /** What rules masks out, worded to follow the server's name. Empty if nothing does. */
  static String obstacle(InstanceDataManagerConfig config) {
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
