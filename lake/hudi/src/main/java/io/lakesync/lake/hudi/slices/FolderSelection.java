package io.lakesync.lake.hudi.slices;

import java.util.Set;

/** Which of a table's folders to look for data files in, by their paths relative to its root. */
public record FolderSelection(Set<String> folders, boolean withSubfolders) {
  public static final FolderSelection ALL = new FolderSelection(Set.of(""), true);

  boolean includes(String partition) {
    return withSubfolders
        ? folders.stream().anyMatch(partition::startsWith)
        : folders.contains(partition);
  }
}
