package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The folders whose files a table config may name. The machine's operator lists them, where nobody
 * who edits a table can reach.
 */
public record AllowedFolders(List<Path> folders) {
  private static final String PROPERTY = "lakesync.allowedFolders";
  private static final String VARIABLE = "LAKESYNC_ALLOWED_FOLDERS";
  private static final Path ROOT = Path.of("/");

  /** What a machine allows unless its operator says otherwise. */
  public static final AllowedFolders DEFAULT = of("/etc/pinot/secrets");

  /** For a table whose editor may do anything on this machine. */
  public static final AllowedFolders ANY = of("/");

  static AllowedFolders ofThisMachine() {
    return Optional.ofNullable(System.getProperty(PROPERTY, System.getenv(VARIABLE)))
        .map(AllowedFolders::of)
        .orElse(DEFAULT);
  }

  /** Takes absolute paths with commas between them. An empty list allows no file. */
  static AllowedFolders of(String list) {
    List<Path> folders =
        Stream.of(list.split(",", -1))
            .map(String::strip)
            .filter(folder -> !folder.isEmpty())
            .map(folder -> Path.of(folder).normalize())
            .toList();
    if (!folders.stream().allMatch(Path::isAbsolute)) {
      throw new Refusal(
          "This machine's %s (or -D%s) has a relative path. List absolute ones, with commas between them."
              .formatted(VARIABLE, PROPERTY));
    }
    return new AllowedFolders(folders);
  }

  /** Whoever may name any file may run any jar, so nothing else is withheld from them either. */
  boolean allowsEverything() {
    return folders.contains(ROOT);
  }

  /**
   * The path to open for the one that a setting gives. Links stay in it, since Kubernetes rotates a
   * secret by changing one. The refusal is the same whether or not a file outside exists, and
   * leaves the path out: it may be a key that was put under the wrong setting.
   */
  String require(String setting, String typed) {
    if (allowsEverything()) {
      return typed;
    }
    return normalized(typed)
        .filter(this::holds)
        .orElseThrow(
            () ->
                new Refusal(
                    "%s names no file in %s, where tables may read files. Move the file there, or list its folder in %s on every controller and minion."
                        .formatted(setting, folders, VARIABLE)))
        .toString();
  }

  /** Refuses a setting that only {@link #allowsEverything} admits. */
  static Refusal needsEverything(String problemAndRemedy) {
    return new Refusal(
        "%s, or set %s to / on every controller and minion, which trusts whoever edits a table with those machines."
            .formatted(problemAndRemedy, VARIABLE));
  }

  /** The path itself must be inside too: a link elsewhere could change before the file is read. */
  private boolean holds(Path file) {
    List<Path> real = folders.stream().map(AllowedFolders::withoutLinks).toList();
    return Stream.concat(folders.stream(), real.stream()).anyMatch(file::startsWith)
        && real.stream().anyMatch(withoutLinks(file)::startsWith);
  }

  /** Empty for a path that ends in a blank, since Hadoop would trim it and open another. */
  private static Optional<Path> normalized(String typed) {
    try {
      return Optional.of(Path.of(typed).toAbsolutePath().normalize())
          .filter(file -> file.toString().equals(file.toString().trim()));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** Follows the links in as much of an absolute path as exists. */
  private static Path withoutLinks(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      Path parent = path.getParent();
      return parent == null ? path : withoutLinks(parent).resolve(path.getFileName());
    }
  }
}
