package io.lakesync.testing;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The jars of one Pinot. */
public record PinotHome(List<Path> jars) {
  /** The sandbox's own, which is whole. */
  public static PinotHome oldest() {
    return new PinotHome(jarsIn(Checkout.DISTRIBUTION.resolve("sandbox")));
  }

  /** The current version as far as Maven has it: no broker, server or minion. */
  public static PinotHome currentController() {
    return new PinotHome(libraries("pinot-current"));
  }

  /**
   * The core of a release in {@code pinot-releases}, with its libraries. It builds and reads
   * segments.
   */
  public static PinotHome coreOf(String release) {
    return new PinotHome(libraries("pinot-releases/" + release));
  }

  /** Pinot's own jars of a release that is only link-checked. */
  public static PinotHome jarsOf(String release) {
    return new PinotHome(
        jarsIn(Checkout.target("pinot-releases").resolve("jars")).stream()
            .filter(jar -> name(jar).endsWith("-" + release + ".jar"))
            .toList());
  }

  /** The one in {@code PINOT_HOME}, which must be a whole 1.x, with the plugins that tests use. */
  public static Optional<PinotHome> given() {
    return Optional.ofNullable(System.getenv("PINOT_HOME"))
        .filter(home -> !home.isEmpty())
        .map(Path::of)
        .map(
            home ->
                new PinotHome(jarsIn(home.resolve("lib")))
                    .plus(
                        jarsIn(home.resolve("plugins")).stream()
                            .filter(
                                jar ->
                                    library(jar).matches("pinot-(yammer|s3|json)")
                                        || name(jar).startsWith("pinot-kafka-3"))
                            .toList()));
  }

  /** Whether the sandbox's servers can serve masks, as they can from Pinot 1.3 on. */
  public static boolean sandboxHasMasks() {
    return given()
        .flatMap(PinotHome::release)
        .filter(release -> !release.matches("0\\..*|1\\.[0-2]\\..*"))
        .isPresent();
  }

  /** Adds the oldest version's plugins for Kafka and S3. */
  public PinotHome withPlugins() {
    return plus(libraries("pinot-plugins"));
  }

  /** Adds the tests' metrics library and access control for a current controller. */
  public PinotHome withTestClasses() {
    return plus(jarsIn(Checkout.target("pinot-current")));
  }

  /** Lays it out in a new folder, and returns the environment that makes a sandbox run it. */
  public Map<String, String> environment() {
    Path home = Checkout.folder("pinot");
    Path lib = Unchecked.get(() -> Files.createDirectory(home.resolve("lib")));
    jars.forEach(jar -> Unchecked.run(() -> Files.createSymbolicLink(lib.resolve(name(jar)), jar)));
    return Map.of("PINOT_HOME", home.toString());
  }

  /** Starts a program on this Pinot's class path, with the plugin jar and these jars. */
  public ChildProcess run(List<Path> more, List<String> options, String main, String... arguments) {
    Path folder = Checkout.folder("in-pinot");
    String classPath =
        Stream.concat(plus(more).jars().stream(), Stream.of(Checkout.PLUGIN_JAR))
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    List<String> command = ChildProcess.java(folder, "1g", classPath);
    Stream.of(
            "java.lang",
            "java.lang.reflect",
            "java.nio",
            "jdk.internal.misc",
            "jdk.internal.ref",
            "sun.nio.ch")
        .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.addAll(options);
    command.add(main);
    command.addAll(List.of(arguments));
    return ChildProcess.start(folder, Map.of(), command);
  }

  /** The jar of a module, by its path in the project. */
  public static List<Path> jarOf(String module) {
    return jarsIn(Checkout.ROOT.resolve(module).resolve("target"));
  }

  /** Leaves out other versions of the libraries that it has. */
  public PinotHome plus(List<Path> more) {
    List<String> present = jars.stream().map(PinotHome::library).toList();
    Stream<Path> added = more.stream().filter(jar -> !present.contains(library(jar)));
    return new PinotHome(Stream.concat(jars.stream(), added).toList());
  }

  /** Its version, which every release after 0.11 has in a file. */
  private Optional<String> release() {
    URL[] urls = jars.stream().map(jar -> Unchecked.get(jar.toUri()::toURL)).toArray(URL[]::new);
    Properties properties = new Properties();
    try (URLClassLoader pinot = new URLClassLoader(urls, null);
        InputStream file = pinot.getResourceAsStream("pinot-version.properties")) {
      if (file != null) {
        properties.load(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Optional.ofNullable(properties.getProperty("pinot.version"));
  }

  private static List<Path> libraries(String module) {
    return Stream.of(Checkout.classPath(module).split(File.pathSeparator))
        .skip(1)
        .map(Path::of)
        .toList();
  }

  private static List<Path> jarsIn(Path folder) {
    return Files.isDirectory(folder)
        ? Checkout.files(folder).stream().filter(file -> name(file).endsWith(".jar")).toList()
        : List.of();
  }

  private static String library(Path jar) {
    return name(jar).replaceFirst("-\\d.*", "");
  }

  private static String name(Path jar) {
    return jar.getFileName().toString();
  }
}
