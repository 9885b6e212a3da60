package io.lakesync.lake.catalogs.client;

import java.util.List;

/**
 * The commits of a catalog-managed Delta table that its catalog has ratified, and that may not be
 * in {@code _delta_log} yet.
 *
 * @param commits in ascending order and without gaps, ending at the latest version. May be empty
 */
public record RatifiedCommits(long latestVersion, List<Commit> commits) {
  public RatifiedCommits {
    commits = List.copyOf(commits);
  }

  /**
   * One ratified commit.
   *
   * @param fileName the name within {@code _delta_log/_staged_commits}
   */
  public record Commit(long version, String fileName, long size, long modificationTime) {}
}
