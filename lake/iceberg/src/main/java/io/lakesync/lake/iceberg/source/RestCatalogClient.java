package io.lakesync.lake.iceberg.source;

import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.catalogs.client.VendedCredentials;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.iceberg.source.VendingAbsentErrorHandler.VendingAbsentException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.responses.ListTablesResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;

/** Looks up a table in an Iceberg REST catalog, or lists the tables of its namespace. */
final class RestCatalogClient implements CatalogClient {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(2);
  private static final Map<String, String> ASK_FOR_CREDENTIALS =
      Map.of("X-Iceberg-Access-Delegation", "vended-credentials");

  private final CatalogOptions options;
  private final Duration limit;

  RestCatalogClient(Location location) {
    this(location, TIME_LIMIT);
  }

  RestCatalogClient(Location location, Duration limit) {
    this.options = new CatalogOptions(location);
    this.limit = limit;
  }

  @Override
  public Entry lookUp() {
    return RestCatalogSession.run(options, limit, this::lookUp);
  }

  /** The full names of the tables in the table's namespace, in order. */
  List<String> tablesInNamespace() {
    return RestCatalogSession.run(options, limit, this::tablesInNamespace);
  }

  private List<String> tablesInNamespace(RestCatalogSession session) {
    Set<String> names = new TreeSet<>();
    Map<String, String> query = Map.of();
    while (true) {
      ListTablesResponse page =
          session.get(
              session.paths().tables(name().namespace()),
              query,
              Map.of(),
              ListTablesResponse.class,
              session.errors("Check that it has a namespace of that name."));
      page.identifiers().forEach(table -> names.add(options.namespace() + "." + table.name()));
      String next = page.nextPageToken();
      if (next == null || next.isEmpty()) {
        return List.copyOf(names);
      }
      query = Map.of("pageToken", next);
    }
  }

  private Entry lookUp(RestCatalogSession session) {
    LoadTableResponseWithRestrictions reply = load(session);
    if (reply.restrictsReads()) {
      throw new ReadRefusedException(
          "the catalog requires its reader to filter rows or mask columns (read-restrictions),"
              + " which LakeSync cannot do. Use a principal that may read the whole table, or"
              + " mirror a copy that holds only what Pinot may show.");
    }
    LoadTableResponse table = reply.parsed();
    Map<String, String> properties = new HashMap<>(session.properties());
    properties.putAll(table.config());
    if ("server".equalsIgnoreCase(properties.get("scan-planning-mode"))) {
      throw new ReadRefusedException(
          "the catalog requires server-side scan planning, which LakeSync lacks. Let its"
              + " principal read the table's files.");
    }
    Map<String, Map<String, String>> vended = new HashMap<>(Map.of("", properties));
    table.credentials().forEach(credential -> vended.put(credential.prefix(), credential.config()));
    TableMetadata metadata = table.tableMetadata();
    return new Entry(metadata.location(), io -> metadata, new VendedCredentials(vended));
  }

  /** Asks for the table with credentials for its files, or without if the catalog vends none. */
  private LoadTableResponseWithRestrictions load(RestCatalogSession session) {
    String path = session.paths().table(name());
    RestStatusErrorHandler errors = session.errors("Check that it has a table of that name.");
    try {
      return session.get(
          path,
          Map.of(),
          ASK_FOR_CREDENTIALS,
          LoadTableResponseWithRestrictions.class,
          new VendingAbsentErrorHandler(errors));
    } catch (VendingAbsentException e) {
      return session.get(path, Map.of(), Map.of(), LoadTableResponseWithRestrictions.class, errors);
    }
  }

  private TableIdentifier name() {
    return TableIdentifier.parse(options.table());
  }
}
