package io.lakesync.it.operator;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The addresses that a process and its descendants listen on, from Linux's {@code /proc}. */
final class Listeners {
  private static final Map<String, String> LISTENING_STATES =
      Map.of("tcp", "0A", "tcp6", "0A", "udp", "07", "udp6", "07");

  private Listeners() {}

  /** One address for each socket, by the socket's inode. */
  static Map<String, InetAddress> of(ProcessHandle process) throws IOException {
    Set<String> open =
        Stream.concat(Stream.of(process), process.descendants())
            .flatMap(Listeners::openFiles)
            .collect(Collectors.toSet());
    Map<String, InetAddress> listeners = new HashMap<>();
    for (Map.Entry<String, String> table : LISTENING_STATES.entrySet()) {
      Path file = Path.of("/proc/self/net", table.getKey());
      for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
        String[] fields = line.strip().split("\\s+", -1);
        if (fields[3].equals(table.getValue()) && open.contains("socket:[" + fields[9] + "]")) {
          listeners.put(fields[9], address(fields[1].substring(0, fields[1].indexOf(':'))));
        }
      }
    }
    return listeners;
  }

  private static Stream<String> openFiles(ProcessHandle process) {
    return Stream.ofNullable(new File("/proc/" + process.pid() + "/fd").listFiles())
        .flatMap(Stream::of)
        .flatMap(
            descriptor -> {
              try {
                return Stream.of(Files.readSymbolicLink(descriptor.toPath()).toString());
              } catch (IOException closedMeanwhile) {
                return Stream.of();
              }
            });
  }

  /** The kernel prints an address as 32-bit words in the machine's byte order. */
  private static InetAddress address(String hex) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(hex.length() / 2).order(ByteOrder.nativeOrder());
    for (int start = 0; start < hex.length(); start += 8) {
      bytes.putInt(HexFormat.fromHexDigits(hex, start, start + 8));
    }
    return InetAddress.getByAddress(bytes.array());
  }
}
