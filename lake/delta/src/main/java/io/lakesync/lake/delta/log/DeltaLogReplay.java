package io.lakesync.lake.delta.log;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replays a log's add and remove actions to find the data files of a version. Log files must be
 * given newest first.
 *
 * <p>It follows Spark where Kernel's replay differs: within a commit, the last action on a file
 * wins; an absolute path means the same file with or without its scheme; and redundant parts of a
 * path, as in {@code ./a//b}, are ignored.
 */
final class DeltaLogReplay {
  private final URI root;
  private final Set<String> decided = new HashSet<>();
  private final Map<String, Optional<DeltaDataFile>> inCommit = new LinkedHashMap<>();
  private List<DeltaDataFile> live = new ArrayList<>();

  DeltaLogReplay(URI root) {
    this.root = root;
  }

  void add(DeltaDataFile file) {
    inCommit.put(key(root, file.path(), file.deletionVector()), Optional.of(file));
  }

  void remove(String path, DeltaDataFile.@Nullable DeletionVector vector) {
    inCommit.put(key(root, path, vector), Optional.empty());
  }

  void endCommit() {
    inCommit.forEach(
        (key, file) -> {
          if (decided.add(key)) {
            file.ifPresent(live::add);
          }
        });
    inCommit.clear();
  }

  /**
   * A checkpoint is replayed last and names each file once, so its files need not be remembered.
   */
  void addFromCheckpoint(DeltaDataFile file) {
    if (!decided.contains(key(root, file.path(), file.deletionVector()))) {
      live.add(file);
    }
  }

  /** The files that have been found to belong to the version since the last call. */
  List<DeltaDataFile> takeLive() {
    List<DeltaDataFile> taken = live;
    live = new ArrayList<>();
    return taken;
  }

  /** The keys of all the files that a commit has added or removed. */
  Set<String> keysInCommits() {
    return decided;
  }

  static String key(URI root, String path, DeltaDataFile.@Nullable DeletionVector vector) {
    String file = path;
    if (path.startsWith("/") || path.contains(":/")) {
      URI uri = root.resolve(path).normalize();
      file =
          uri.getScheme() + "://" + Objects.toString(uri.getRawAuthority(), "") + uri.getRawPath();
    } else if (path.contains("./") || path.contains("//")) {
      file = URI.create(path).normalize().toString();
    }
    return vector == null
        ? file
        : file + " " + vector.storageType() + vector.pathOrInline() + "@" + vector.offset();
  }
}
