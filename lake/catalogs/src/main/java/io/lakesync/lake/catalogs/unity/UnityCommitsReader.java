package io.lakesync.lake.catalogs.unity;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.lake.catalogs.client.RatifiedCommits;
import io.lakesync.lake.catalogs.client.RatifiedCommits.Commit;
import io.lakesync.lake.common.ReadRefusedException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Asks for the ratified commits of a catalog-managed table. Newer servers have the Delta API for
 * that, under {@code delta/v1}, and may switch off the older preview API.
 */
record UnityCommitsReader(
    AuthenticatedUnitySession session, UnityApiPaths name, UnityTableInfo table) {
  private static final String ACTION = "give the table's commits";
  private static final String ADVICE = "Check that it lets other engines read its managed tables.";
  private static final int MAX_PAGES = 100;

  /** Empty if the server lacks that API, or does not serve this table through it. */
  Optional<RatifiedCommits> fromDeltaApi() {
    UnityResponse response = session.get(name.deltaApiPath());
    if (response.isUnsupported()) {
      return Optional.empty();
    }
    JsonNode body = response.bodyOrRefuse(ACTION, ADVICE);
    if (!body.at("/metadata/table-uuid").asText().equalsIgnoreCase(table.id())) {
      throw new ReadRefusedException(
          "another table took its name while it was looked up. The next run follows that one.");
    }
    return Optional.of(checked(number(body, "latest-table-version"), commits(body, '-')));
  }

  /** Reads pages up to the version that was the latest at the first, however busy the table is. */
  RatifiedCommits fromPreviewApi() {
    JsonNode first = previewPage(0);
    // Servers used to say -1 for a table that has only the commit that created it.
    long latest = Math.max(0, number(first, "latest_table_version"));
    NavigableMap<Long, Commit> commits = commits(first, '_');
    for (int pages = 1; !commits.isEmpty() && commits.lastKey() < latest; pages++) {
      if (pages == MAX_PAGES) {
        throw new ReadRefusedException(
            "the catalog has over %s pages of unpublished commits. Have a writer publish them."
                .formatted(MAX_PAGES));
      }
      long next = commits.lastKey() + 1;
      NavigableMap<Long, Commit> page = commits(previewPage(next), '_');
      if (!page.containsKey(next)) {
        // Commits are published in order. So if this one has been, the earlier ones have too.
        commits.clear();
      }
      commits.putAll(page);
    }
    return checked(latest, commits.headMap(latest, true));
  }

  private JsonNode previewPage(long startVersion) {
    return session
        .send(
            "GET",
            "delta/preview/commits",
            Map.of(
                "table_id", table.id(),
                "table_uri", table.location(),
                "start_version", startVersion))
        .bodyOrRefuse(ACTION, ADVICE);
  }

  private RatifiedCommits checked(long latest, NavigableMap<Long, Commit> commits) {
    if (latest < table.lastMetadataVersion()) {
      throw UnityResponse.unexpected("a latest version that is older than the table's metadata");
    }
    if (!commits.isEmpty()
        && (commits.lastKey() != latest || commits.firstKey() != latest - commits.size() + 1)) {
      throw UnityResponse.unexpected("commits that do not lead up to the latest version");
    }
    return new RatifiedCommits(latest, List.copyOf(commits.values()));
  }

  /** The two APIs differ only in what joins the words of a field's name. */
  private static NavigableMap<Long, Commit> commits(JsonNode body, char separator) {
    NavigableMap<Long, Commit> commits = new TreeMap<>();
    for (JsonNode commit : body.path("commits")) {
      long version = number(commit, "version");
      String file = commit.path("file-name".replace('-', separator)).asText();
      // The name becomes part of a path, so it must not lead out of the table.
      if (!file.matches("0*" + version + "\\.[\\w-]+\\.json")) {
        throw UnityResponse.unexpected("a commit whose file is not named as a staged commit's is");
      }
      commits.put(
          version,
          new Commit(
              version,
              file,
              number(commit, "file-size".replace('-', separator)),
              number(commit, "file-modification-timestamp".replace('-', separator))));
    }
    return commits;
  }

  private static long number(JsonNode object, String field) {
    String value = object.path(field).asText();
    if (!value.matches("-1|\\d{1,18}")) {
      throw UnityResponse.unexpected("commits without " + field);
    }
    return Long.parseLong(value);
  }
}
