package io.lakesync.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Chooses the ports of one process's listeners, and remembers them in a file. Pinot names an
 * instance after its port, so a restarted process keeps its identity.
 */
final class PortAllocator {
  // Below the ephemeral range, so that no outgoing connection takes a port before Pinot binds it.
  private static final int FIRST = 20_000;
  private static final int END = 32_768;

  private final Path file;
  private final Properties ports = new Properties();

  PortAllocator(Path file) throws IOException {
    this.file = file;
    if (Files.exists(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        ports.load(in);
      }
    }
  }

  /** The port that this listener had before, or else a free one. */
  int claim(String listener) throws IOException {
    return claim(listener, 0);
  }

  /** The wanted port; for 0, the one that this listener had before, or else a free one. */
  int claim(String listener, int wanted) throws IOException {
    int port = wanted != 0 ? wanted : Integer.parseInt(ports.getProperty(listener, "0"));
    if (port == 0) {
      port = free();
    } else {
      requireAvailable(listener, port);
    }
    ports.setProperty(listener, Integer.toString(port));
    try (OutputStream out = Files.newOutputStream(file)) {
      ports.store(out, null);
    }
    return port;
  }

  private int free() throws IOException {
    int port = ThreadLocalRandom.current().nextInt(FIRST, END);
    for (int attempt = 1; ; attempt++) {
      try {
        probe(port);
        if (!ports.containsValue(Integer.toString(port))) {
          return port;
        }
      } catch (IOException e) {
        if (attempt >= 100) {
          throw e;
        }
      }
      port = ThreadLocalRandom.current().nextInt(FIRST, END);
    }
  }

  private static void requireAvailable(String listener, int port) {
    try {
      probe(port);
    } catch (IOException e) {
      String other = listener.equals("controller") ? ", or choose another with --port" : "";
      throw new SandboxStartException(
          "The %s cannot listen on port %s: %s. Stop what holds the port%s."
              .formatted(listener, port, e.getMessage(), other),
          e);
    }
  }

  private static void probe(int port) throws IOException {
    new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
  }
}
