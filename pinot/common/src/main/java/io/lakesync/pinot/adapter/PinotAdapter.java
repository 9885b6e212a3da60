package io.lakesync.pinot.adapter;

/**
 * Every call and fact that differs between Pinot's releases. The rest of the plugin uses only what
 * they all have.
 *
 * <p>The implementations are in {@code pinot/adapters}. Each extends the one for an earlier
 * release, and overrides what its own release changed.
 */
public interface PinotAdapter extends ControllerCalls, MinionCalls, SegmentCalls {
  /**
   * The adapter for the Pinot in this process. It is loaded when first asked for, so that one that
   * does not fit fails a run, and not Pinot's start.
   */
  static PinotAdapter current() {
    return AdapterLoader.load();
  }
}
