package io.lakesync.testing;

import java.net.InetAddress;
import java.net.ServerSocket;

/** Ports for servers that cannot pick their own. */
public final class LoopbackPorts {
  private LoopbackPorts() {}

  /** A port that was free a moment ago. */
  public static int free() {
    return Unchecked.get(
        () -> {
          try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
          }
        });
  }
}
