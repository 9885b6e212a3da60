package io.lakesync.pinot.state;

/** Whether {@code lakesync pause} has stopped a mirror from taking newer snapshots. */
public record MirrorPauseNode(MirrorZkState zkState) {
  private static final String NODE = "pause";

  /**
   * The node's value.
   *
   * @param since when the mirror was last paused or resumed; 0 if it never was
   */
  public record PauseState(boolean paused, long since) {}

  public PauseState get() {
    return zkState.at(NODE).get(PauseState.class).orElse(new PauseState(false, 0));
  }

  public void set(boolean paused, long now) {
    if (get().paused() != paused) {
      zkState.at(NODE).put(new PauseState(paused, now));
    }
  }
}
