package io.lakesync.testing.unity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.linecorp.armeria.server.Server;
import io.unitycatalog.server.UnityCatalogServer;
import io.unitycatalog.server.security.SecurityConfiguration;
import io.unitycatalog.server.security.SecurityContext;
import io.unitycatalog.server.security.SecurityContext.Issuers;
import io.unitycatalog.server.utils.ServerProperties;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;

/**
 * Unity Catalog's server on a loopback port, which is the only argument. Its settings are in the
 * working folder's {@code server.properties}. It prints the administrator's token, then answers
 * each line of standard input with one line, and ends with its input.
 */
public final class UnityCatalogProcess {
  private final UnityCatalogServer server;
  private final String token;
  private final CatalogManagedTableWriter writer;

  private UnityCatalogProcess(int port) throws ReflectiveOperationException {
    server = buildOnLoopback(port);
    server.start();
    Path keys = Path.of("etc/conf");
    token =
        new SecurityContext(keys, new SecurityConfiguration(keys), "server", Issuers.INTERNAL)
            .createServiceToken();
    writer = new CatalogManagedTableWriter("http://127.0.0.1:" + port, token);
  }

  public static void main(String[] args) {
    PrintStream answers = System.out;
    // The server logs to standard output.
    System.setOut(System.err);
    try {
      new UnityCatalogProcess(Integer.parseInt(args[0])).serve(answers);
    } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
    }
    Runtime.getRuntime().halt(0);
  }

  /**
   * The server has no setting for its address, and listens on the JDK's "any" address. The JDK
   * caches that address, so presetting the cache moves the listener. The result is checked before
   * any port is opened.
   */
  private static UnityCatalogServer buildOnLoopback(int port) throws ReflectiveOperationException {
    Object resolver = field(InetAddress.class, "impl").get(null);
    field(resolver.getClass(), "anyLocalAddress").set(resolver, InetAddress.getLoopbackAddress());
    UnityCatalogServer built =
        UnityCatalogServer.builder()
            .port(port)
            .serverProperties(new ServerProperties("server.properties"))
            .build();
    Server listener = (Server) field(UnityCatalogServer.class, "server").get(built);
    if (!listener.config().ports().stream()
        .allMatch(each -> each.localAddress().getAddress().isLoopbackAddress())) {
      throw new IllegalStateException("It would listen on " + listener.config().ports());
    }
    return built;
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private void serve(PrintStream answers) throws IOException {
    answers.println(token);
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      answers.println(run(List.of(line.split("\t", -1))));
    }
  }

  /** A command is a verb, then a table's name and its changes, as far as the verb needs them. */
  private String run(List<String> words) throws IOException {
    List<String> changes = words.stream().skip(2).toList();
    switch (words.get(0)) {
      case "stop" -> server.stop();
      case "start" -> server.start();
      case "create" -> {
        return writer.create(words.get(1));
      }
      case "createUnmanaged" -> {
        return writer.createUnmanaged(words.get(1));
      }
      case "stage" -> {
        return writer.stage(words.get(1), changes);
      }
      case "commit" -> writer.commit(words.get(1), changes);
      case "publish" -> writer.publish(words.get(1));
      case "upgrade" -> writer.upgrade(words.get(1));
      default -> throw new IllegalArgumentException(words.get(0));
    }
    return "done";
  }
}
