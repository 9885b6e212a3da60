package io.lakesync.lake.catalogs.metastore;

import io.lakesync.lake.api.ListedTable;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.catalogs.client.CatalogTable;
import io.lakesync.lake.catalogs.client.CatalogTimeLimit;
import io.lakesync.lake.catalogs.client.DottedNameParser;
import io.lakesync.lake.catalogs.client.TableCatalog;
import io.lakesync.lake.common.ReadRefusedException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;

/**
 * Looks up tables in a Hive Metastore of version 2.3 or newer, trying its addresses in turn. The
 * methods and field numbers are those of Hive's {@code hive_metastore.thrift}.
 *
 * @param limit for a whole look-up or listing. An address that is silent for a third of it is given
 *     up for the next
 */
public record HiveMetastoreCatalog(CatalogOptions options, String preferredFormat, Duration limit)
    implements TableCatalog {
  private static final int TABLES_PER_REQUEST = 100;
  private static final int RETURNED = 0;
  private static final int NO_SUCH_TABLE = 2;
  private static final int NO_SUCH_DATABASE = 1;

  /** Without the capability INSERT_ONLY_TABLES, one such table would fail a whole listing. */
  private static final ThriftStruct CAPABILITIES = new ThriftStruct(Map.of(1, List.of(2)));

  private interface Requests<T> {
    T send(ThriftConnection metastore) throws IOException, TException;
  }

  public HiveMetastoreCatalog(CatalogOptions options, String preferredFormat) {
    this(options, preferredFormat, Duration.ofSeconds(60));
  }

  @Override
  public CatalogTable lookUp(String name) {
    List<String> parts = DottedNameParser.parts(name);
    ThriftStruct result =
        ask(metastore -> metastore.call("get_table_req", tableRequest(parts.get(0), parts.get(1))));
    if (result.has(NO_SUCH_TABLE)) {
      throw new ReadRefusedException("the metastore has no table of that name. Check the name.");
    }
    return interpret(succeeded(result).struct(RETURNED).struct(1));
  }

  @Override
  public List<ListedTable> tablesIn(String namespace) {
    return ask(metastore -> list(metastore, namespace));
  }

  private List<ListedTable> list(ThriftConnection metastore, String namespace)
      throws IOException, TException {
    String database = DottedNameParser.parts(namespace).get(0);
    ThriftStruct named = new ThriftStruct(Map.of(1, database));
    if (metastore.call("get_database", named).has(NO_SUCH_DATABASE)) {
      throw new ReadRefusedException("the metastore has no database of that name. Check the name.");
    }
    List<String> names =
        succeeded(metastore.call("get_all_tables", named)).list(RETURNED, String.class);
    List<ListedTable> tables = new ArrayList<>();
    for (int from = 0; from < names.size(); from += TABLES_PER_REQUEST) {
      List<String> some = names.subList(from, Math.min(names.size(), from + TABLES_PER_REQUEST));
      ThriftStruct result =
          metastore.call("get_table_objects_by_name_req", tableRequest(database, some));
      for (ThriftStruct table : succeeded(result).struct(RETURNED).list(1, ThriftStruct.class)) {
        tables.add(new ListedTable(namespace + "." + table.text(1), interpret(table).kind()));
      }
    }
    return tables;
  }

  /** The arguments for one table's name or a list of names, whose requests have the same fields. */
  private static ThriftStruct tableRequest(String database, Object tables) {
    return new ThriftStruct(
        Map.of(1, new ThriftStruct(Map.of(1, database, 2, tables, 3, CAPABILITIES))));
  }

  private CatalogTable interpret(ThriftStruct table) {
    ThriftStruct storage = table.struct(7);
    ThriftStruct serde = storage.struct(7);
    return new MetastoreTableRecord(
            /* name= */ table.text(1),
            /* tableType= */ table.text(12),
            /* parameters= */ table.textMap(9),
            /* location= */ storage.text(2),
            /* inputFormat= */ storage.text(3),
            /* serdeParameters= */ serde.textMap(3))
        .interpret(preferredFormat);
  }

  /** Omits the metastore's own message, which can quote its database's connection string. */
  private static ThriftStruct succeeded(ThriftStruct result) {
    if (!result.has(RETURNED)) {
      throw new ReadRefusedException(
          "the metastore refused the request or failed. Its log says why.");
    }
    return result;
  }

  private <T> T ask(Requests<T> requests) {
    List<ThriftConnection> connections =
        Stream.of(options.get("uri").orElseThrow().split(",", -1))
            .map(address -> new ThriftConnection(address, limit.dividedBy(3)))
            .toList();
    try {
      return CatalogTimeLimit.within(limit, () -> firstAnswer(connections, requests));
    } finally {
      connections.forEach(ThriftConnection::close);
    }
  }

  private static <T> T firstAnswer(List<ThriftConnection> connections, Requests<T> requests) {
    List<String> failures = new ArrayList<>();
    for (ThriftConnection metastore : connections) {
      try {
        return requests.send(metastore);
      } catch (IOException e) {
        failures.add(
            "%s cannot be reached (%s)".formatted(metastore, e.getClass().getSimpleName()));
      } catch (TException e) {
        failures.add(metastore + " " + describe(e));
      }
    }
    throw new ReadRefusedException(
        String.join(", and ", failures) + ". Check catalog.uri, the metastore and the network.");
  }

  private static String describe(TException failure) {
    if (failure instanceof TApplicationException refusal) {
      return refusal.getType() == TApplicationException.UNKNOWN_METHOD
          ? "is not a Hive Metastore of version 2.3 or newer"
          : "failed, and its log says why";
    }
    return failure.getCause() instanceof SocketTimeoutException
        ? "does not answer"
        : "hung up, or does not speak plain Thrift (LakeSync supports no Kerberos, TLS or HTTP"
            + " for a metastore)";
  }
}
