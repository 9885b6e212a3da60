package io.lakesync.lake.delta.log;

import io.lakesync.lake.catalogs.client.RatifiedCommits;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.storage.ListedFile;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The staged commit files that a table's catalog has ratified, with names relative to {@code
 * _delta_log}. There are none unless a catalog manages the table's commits.
 */
final class CatalogCommitFiles {
  private static final String FOLDER = "_staged_commits/";
  private static final Pattern NAME = Pattern.compile(FOLDER + "(00\\d{18})\\.[\\w-]+\\.json");

  private final Optional<Long> latestVersion;
  private final NavigableMap<Long, ListedFile> byVersion = new TreeMap<>();

  CatalogCommitFiles(Optional<RatifiedCommits> ratified) {
    latestVersion = ratified.map(RatifiedCommits::latestVersion);
    ratified.ifPresent(answer -> answer.commits().forEach(this::add));
  }

  /** The latest version that the catalog has ratified. Empty if it does not manage the commits. */
  Optional<Long> latestVersion() {
    return latestVersion;
  }

  /** The files, oldest first. */
  Collection<ListedFile> files() {
    return byVersion.values();
  }

  Optional<ListedFile> file(long version) {
    return Optional.ofNullable(byVersion.get(version));
  }

  Optional<ListedFile> fileNamed(String name) {
    return versionIn(name).flatMap(this::file);
  }

  /** A staged file has a random name and never changes, so its name serves as its etag. */
  private void add(RatifiedCommits.Commit commit) {
    String name = FOLDER + commit.fileName();
    ListedFile file = new ListedFile(name, commit.size(), commit.modificationTime(), name);
    if (!versionIn(name).equals(Optional.of(commit.version()))
        || byVersion.put(commit.version(), file) != null) {
      throw new ReadRefusedException(
          "its catalog does not name exactly one staged commit file for version %s. Repair the table in the catalog."
              .formatted(commit.version()));
    }
  }

  private static Optional<Long> versionIn(String name) {
    Matcher matcher = NAME.matcher(name);
    return matcher.matches() ? Optional.of(Long.parseLong(matcher.group(1))) : Optional.empty();
  }
}
