package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The folders whose files a table config may name. The machine's operator sets them in the
 * environment, which someone who edits a table cannot change.
 */
public record AllowedFolders(List<Path> folders) {
  private static final String PROPERTY = "lakesync.allowedFolders";
  private static final String VARIABLE = "LAKESYNC_ALLOWED_FOLDERS";
  private static final Path ROOT = Path.of("/");

  /** The folders that are allowed unless the operator sets others. */
  public static final AllowedFolders DEFAULT = of("/etc/pinot/secrets");

  /** Allows every file. Anyone who can edit a table is then trusted with this machine. */
  public static final AllowedFolders ANY = of("/");

  static AllowedFolders ofThisMachine() {
    return Optional.ofNullable(System.getProperty(PROPERTY, System.getenv(VARIABLE)))
        .map(AllowedFolders::of)
        .orElse(DEFAULT);
  }

  /** Parses comma-separated absolute paths. An empty list allows no file. */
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

  /**
   * Whether all restrictions are off. Whoever may name any file can run any jar, so restricting
   * their other settings would protect nothing.
   */
  boolean allowsEverything() {
    return folders.contains(ROOT);
  }

  /**
   * Checks the path in a setting, and returns the path to open. Symbolic links are not resolved in
   * it, since Kubernetes rotates a secret by changing a link. The refusal does not reveal whether
   * the file exists, and omits the path, which may be a secret put under the wrong setting.
   */
  String require(String setting, String path) {
    if (allowsEverything()) {
      return path;
    }
    return normalized(path)
        .filter(this::contains)
        .orElseThrow(
            () ->
                new Refusal(
                    "%s names no file in %s, where tables may read files. Move the file there, or list its folder in %s on every controller and minion."
                        .formatted(setting, folders, VARIABLE)))
        .toString();
  }

  /** The error for a setting that is accepted only if {@link #allowsEverything}. */
  static Refusal needsEverything(String problemAndRemedy) {
    return new Refusal(
        "%s, or set %s to / on every controller and minion, which trusts whoever edits a table with those machines."
            .formatted(problemAndRemedy, VARIABLE));
  }

  /**
   * Both the path and its target must be inside an allowed folder, since a link outside could
   * change before the file is read.
   */
  private boolean contains(Path file) {
    List<Path> real = folders.stream().map(AllowedFolders::withoutLinks).toList();
    return Stream.concat(folders.stream(), real.stream()).anyMatch(file::startsWith)
        && real.stream().anyMatch(withoutLinks(file)::startsWith);
  }

  /**
   * Empty for a path that ends in white space, since Hadoop would trim it and open another file.
   */
  private static Optional<Path> normalized(String path) {
    try {
      return Optional.of(Path.of(path).toAbsolutePath().normalize())
          .filter(file -> file.toString().equals(file.toString().trim()));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** Resolves symbolic links in the part of an absolute path that exists. */
  private static Path withoutLinks(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      Path parent = path.getParent();
      return parent == null ? path : withoutLinks(parent).resolve(path.getFileName());
    }
  }
}
