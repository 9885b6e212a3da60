package io.lakesync.generator.controller;

import io.lakesync.core.Refusal;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.pinot.state.MirrorPauseNode;
import io.lakesync.pinot.state.MirrorZkState;
import io.lakesync.pinot.state.OwedRunNodes;
import io.lakesync.pinot.state.PendingRepairs;
import java.util.List;
import java.util.UUID;

/** Records an operator's request to pause, resume or rebuild a mirror, for its runs to follow. */
public record PauseAndRebuildRequests(ControllerTableHandle table) {
  public void pause() {
    new MirrorPauseNode(state()).set(true, System.currentTimeMillis());
  }

  /** Also has a run start, since the mirror may have missed its schedule. */
  public void resume() {
    MirrorZkState state = state();
    MirrorPauseNode pause = new MirrorPauseNode(state);
    if (pause.get().paused()) {
      pause.set(false, System.currentTimeMillis());
      new OwedRunNodes(state).requestRun();
    }
  }

  /**
   * Marks every segment for repair, those of an open swap too, and has a run start.
   *
   * @throws Refusal if the mirror is paused
   */
  public void rebuild() {
    MirrorZkState state = state();
    if (new MirrorPauseNode(state).get().paused()) {
      throw new Refusal("The mirror is paused. Resume it with lakesync resume, and then rebuild.");
    }
    List<String> segments = List.copyOf(table.store().readOnlyView().visibleOrAwaited());
    if (!segments.isEmpty()) {
      new PendingRepairs(state).add(UUID.randomUUID().toString(), segments);
    }
    new OwedRunNodes(state).requestRun();
  }

  private MirrorZkState state() {
    table.removeStateOfDroppedNamesake();
    table.zkState().create();
    return table.zkState();
  }
}
