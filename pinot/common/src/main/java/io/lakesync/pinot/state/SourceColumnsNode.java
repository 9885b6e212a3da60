package io.lakesync.pinot.state;

import io.lakesync.core.mirror.schema.SeenSourceColumnHistory;

/** The node in which a mirror's runs keep what they remember of its source's columns. */
public record SourceColumnsNode(MirrorZkState zkState) {
  private static final String NODE = "sourceColumns";

  public SeenSourceColumnHistory get() {
    return zkState
        .at(NODE)
        .get(SeenSourceColumnHistory.class)
        .orElse(SeenSourceColumnHistory.NOTHING);
  }

  /** Writes the new value only if it differs from the one that was read. */
  public void replace(SeenSourceColumnHistory read, SeenSourceColumnHistory next) {
    if (!next.equals(read)) {
      zkState.at(NODE).put(next);
    }
  }
}
