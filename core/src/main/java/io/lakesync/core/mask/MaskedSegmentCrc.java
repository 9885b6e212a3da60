package io.lakesync.core.mask;

/**
 * The CRC that ZooKeeper records for a masked segment. It differs on purpose from that of the files
 * on a server's disk, which are the base's. A server that restarts without masks therefore discards
 * those files, where it would otherwise serve every row in them.
 */
public final class MaskedSegmentCrc {
  private MaskedSegmentCrc() {}

  public static long forBase(long baseCrc) {
    return baseCrc + 1;
  }

  /** The CRC of the files, given the one that ZooKeeper records. */
  public static long ofFiles(long recordedCrc) {
    return recordedCrc - 1;
  }
}
