package io.lakesync.it.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.lakesync.testing.Pinot;
import io.lakesync.testing.Sandbox;
import io.lakesync.testing.Unchecked;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One process of a cluster of several. It comes back from a kill with its ports and its files. */
public final class ClusterProcess implements AutoCloseable {
  private final Path dir;
  private final String name;
  private final String heap;
  private final List<String> arguments = new ArrayList<>();
  private volatile @Nullable Sandbox process;

  /** Not started yet. The cluster's processes share the folder. */
  public ClusterProcess(Path dir, String name, String heap, String roles, List<String> more) {
    this.dir = dir;
    this.name = name;
    this.heap = heap;
    Collections.addAll(arguments, "--dir", dir.toString(), "--name", name, "--roles", roles);
    Collections.addAll(arguments, "--port", "0");
    arguments.addAll(more);
  }

  /** Returns once it serves. */
  public ClusterProcess start() {
    return startWithHeap(heap);
  }

  /** Starts it with another heap, until it is next killed. */
  public ClusterProcess startWithHeap(String size) {
    process = Sandbox.start(size, arguments.toArray(String[]::new));
    return this;
  }

  /** Starts it as stock Pinot, with neither the plugin jar nor the settings for masks. */
  public void startWithoutPlugin() {
    process = Sandbox.startWithoutPlugin(heap, arguments);
  }

  /** Removes the segments and all other files of its server, which must be down. */
  public void eraseServerDisk() {
    Unchecked.run(
        () -> {
          try (Stream<Path> paths = Files.walk(dir.resolve(name).resolve("server-1"))) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
              Files.delete(path);
            }
          }
        });
  }

  public void kill() {
    requireNonNull(process).close();
  }

  public void pause() {
    signal("STOP");
  }

  public void resume() {
    signal("CONT");
  }

  /** The loopback address of its {@code zookeeper}, {@code controller} or {@code broker}. */
  public String address(String role) {
    Properties ports = new Properties();
    Path file = dir.resolve(name).resolve("ports.properties");
    Unchecked.run(() -> ports.load(new StringReader(Files.readString(file))));
    return "127.0.0.1:" + requireNonNull(ports.getProperty(role));
  }

  /** A client of its controller. */
  public Pinot pinot() {
    return new Pinot("http://" + address("controller"));
  }

  /** The lines of its log, over all its lives. */
  public List<String> log() {
    return new String(Unchecked.get(() -> Files.readAllBytes(requireNonNull(process).log())), UTF_8)
        .lines()
        .toList();
  }

  @Override
  public void close() {
    Optional.ofNullable(process).ifPresent(Sandbox::close);
  }

  @Override
  public String toString() {
    return name;
  }

  private void signal(String signal) {
    String command = "kill -s " + signal + " " + requireNonNull(process).handle().pid();
    if (Unchecked.get(() -> new ProcessBuilder("sh", "-c", command).start().waitFor()) != 0) {
      throw new IllegalStateException(name + " has ended by itself. See its log in " + dir);
    }
  }
}
