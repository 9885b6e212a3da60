package io.lakesync.lake.catalogs.unity;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.lake.api.ListedTable;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.catalogs.client.CatalogTable;
import io.lakesync.lake.catalogs.client.CatalogTimeLimit;
import io.lakesync.lake.catalogs.client.RatifiedCommits;
import io.lakesync.lake.catalogs.client.TableCatalog;
import io.lakesync.lake.common.ReadRefusedException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Looks up and lists tables in Unity Catalog. A look-up asks for the table, then for its commits if
 * it is catalog-managed, and then for credentials if it is in a cloud's storage.
 */
public final class UnityCatalog implements TableCatalog {
  private static final Duration CALL_LIMIT = Duration.ofSeconds(60);

  private final CatalogOptions options;
  private final Duration limit;

  public UnityCatalog(CatalogOptions options) {
    this(options, CALL_LIMIT);
  }

  UnityCatalog(CatalogOptions options, Duration limit) {
    this.options = options;
    this.limit = limit;
  }

  @Override
  public CatalogTable lookUp(String name) {
    return CatalogTimeLimit.within(
        limit,
        () -> lookUp(AuthenticatedUnitySession.signIn(options, limit), UnityApiPaths.parse(name)));
  }

  /** The time limit applies to each page, since a schema may have thousands of tables. */
  @Override
  public List<ListedTable> tablesIn(String namespace) {
    AuthenticatedUnitySession session =
        CatalogTimeLimit.within(limit, () -> AuthenticatedUnitySession.signIn(options, limit));
    UnityApiPaths schema = UnityApiPaths.parse(namespace);
    List<ListedTable> tables = new ArrayList<>();
    Set<String> pageTokens = new HashSet<>();
    String pageToken = "";
    do {
      if (!pageTokens.add(pageToken)) {
        throw new ReadRefusedException(
            "the catalog gives the same page of tables again and again. Check the service.");
      }
      String path = schema.listingPath(pageToken);
      JsonNode page =
          CatalogTimeLimit.within(limit, () -> session.get(path))
              .bodyOrRefuse("list the schema", "Check the schema's name, and catalog.uri.");
      for (JsonNode table : page.path("tables")) {
        tables.add(
            new ListedTable(
                namespace + "." + table.path("name").asText(), new UnityTableInfo(table).kind()));
      }
      pageToken = page.path("next_page_token").asText("");
    } while (!pageToken.isEmpty());
    return tables;
  }

  private static CatalogTable lookUp(AuthenticatedUnitySession session, UnityApiPaths name) {
    UnityTableInfo table =
        new UnityTableInfo(
            session
                .get(name.tablePath())
                .bodyOrRefuse("give the table", "Check the table's name, and catalog.uri."));
    if (table.id().isEmpty()) {
      throw UnityResponse.unexpected("a table without an id");
    }
    if (!table.isDelta()) {
      return CatalogTable.unreadable(table.kind());
    }
    table.refuseFiltersAndMasks();
    UnityCommitsReader commits = new UnityCommitsReader(session, name, table);
    UnityCredentialsReader credentials = new UnityCredentialsReader(session, name, table);
    Optional<RatifiedCommits> fromDeltaApi =
        table.isCatalogManaged() ? commits.fromDeltaApi() : Optional.empty();
    if (fromDeltaApi.isPresent()) {
      return new CatalogTable(
          table.kind(), table.location(), credentials.fromDeltaApi(), fromDeltaApi);
    }
    return new CatalogTable(
        table.kind(),
        table.location(),
        credentials.fromGeneralApi(),
        table.isCatalogManaged() ? Optional.of(commits.fromPreviewApi()) : Optional.empty());
  }
}
