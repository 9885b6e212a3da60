package io.lakesync.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortAllocatorTest {
  @TempDir Path dir;

  private PortAllocator ports() throws IOException {
    return new PortAllocator(dir.resolve("ports.properties"));
  }

  @Test
  void aRestartedProcessGetsTheSamePorts() throws IOException {
    PortAllocator first = ports();
    int server = first.claim("server-1");
    int minion = first.claim("minion-1");

    assertThat(minion).isNotEqualTo(server);
    assertThat(ports().claim("minion-1")).isEqualTo(minion);
    assertThat(ports().claim("server-1")).isEqualTo(server);
  }

  @Test
  void aPortInUseIsNamed() throws IOException {
    try (ServerSocket holder = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      int port = holder.getLocalPort();

      assertThatThrownBy(() -> ports().claim("controller", port))
          .isInstanceOf(SandboxStartException.class)
          .hasMessageContainingAll("port " + port, "--port");
    }
  }
}
