package io.lakesync.pinot.state;

import io.lakesync.core.mirror.schema.RememberedSourceColumns;

/** The node in which a mirror's runs keep what they remember of its source's columns. */
public record SourceColumnsNode(MirrorZkState zkState) {
  private static final String NODE = "sourceColumns";

  public RememberedSourceColumns get() {
    return zkState
        .at(NODE)
        .get(RememberedSourceColumns.class)
        .orElse(RememberedSourceColumns.NOTHING);
  }

  /** Writes the new value only if it differs from the one that was read. */
  public void replace(RememberedSourceColumns read, RememberedSourceColumns next) {
    if (!next.equals(read)) {
      zkState.at(NODE).put(next);
    }
  }
}
