package io.lakesync.pinot.state;

/** Notes for the clean-up that a mirror is owed a run, which no trigger may come for. */
public record OwedRunNodes(MirrorZkState zkState) {
  private static final String FOLDER = "followUp";

  public void requestRun() {
    zkState.at(FOLDER + "/requested").put(true);
  }

  public boolean isRunRequested() {
    return zkState.at(FOLDER + "/requested").get(Boolean.class).isPresent();
  }

  /** Notes that the next swap may be a compaction, which takes no newer snapshot. */
  public void noteCompaction() {
    zkState.at(FOLDER + "/compaction").put(true);
  }

  /** Keeps a trigger that found the mirror busy from being lost to a compaction. */
  public void requestRunIfCompacting() {
    if (zkState.at(FOLDER + "/compaction").get(Boolean.class).isPresent()) {
      requestRun();
    }
  }

  /** Forgets both notes, once a run has looked at the source. */
  public void clear() {
    zkState.remove(FOLDER);
  }
}
