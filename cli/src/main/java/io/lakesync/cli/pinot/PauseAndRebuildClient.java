package io.lakesync.cli.pinot;

import io.lakesync.core.wire.status.MirrorStatus;

/** Asks a controller to pause, resume or rebuild a mirror. It does not wait for any run. */
public record PauseAndRebuildClient(ControllerClient controller, String table) {
  public MirrorStatus pause() {
    return post("pause");
  }

  public void resume() {
    post("resume");
  }

  public void rebuild() {
    post("rebuild");
  }

  private MirrorStatus post(String verb) {
    String path = ControllerClient.mirrorPath(table, verb);
    return controller.read(
        controller.post(path, CliJson.MAPPER.createObjectNode()),
        MirrorStatus.class,
        verb + " " + table);
  }
}
