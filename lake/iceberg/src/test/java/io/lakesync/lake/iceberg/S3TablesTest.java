package io.lakesync.lake.iceberg;

import static io.lakesync.lake.iceberg.IcebergTestTable.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Reads a table from a stand-in for Amazon S3 Tables. There, a table is the root of a bucket of its
 * own, the bucket answers only requests for objects, and the catalog vends no credentials.
 */
class S3TablesTest {
  private static final String ROOT = "s3://0a1b2c3d-made-up--table-s3";
  private static final String KEY = "MADEUPKEY";

  @AutoClose private final InMemoryCatalog writer = new InMemoryCatalog();
  private final List<String> refused = new CopyOnWriteArrayList<>();

  @Test
  void aTableIsReadWithTheMirrorsOwnKeysAndWithoutListingItsBucket() throws IOException {
    TableIdentifier name = TableIdentifier.of("sales", "orders");
    writer.initialize("writer", Map.of());
    writer.createNamespace(name.namespace());
    Schema schema = new Schema(optional(1, "id", Types.IntegerType.get()));
    Table table = writer.buildTable(name, schema).withLocation(ROOT).create();
    IcebergTestTable written = new IcebergTestTable(Path.of("unused"), FileFormat.PARQUET, table);
    DataFile file = written.append(row(1), row(2), row(3));
    written.commit(written.positions(0, file));
    written.deleteKeys(List.of("id"), row(3));

    HttpServer aws =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    String metadata = TableMetadataParser.toJson(((BaseTable) table).operations().refresh());
    serve(aws, "/iceberg/v1/config", "{\"defaults\": {\"prefix\": \"lake\"}, \"overrides\": {}}");
    serve(
        aws, "/iceberg/v1/lake/namespaces/sales/tables/orders", "{\"metadata\": " + metadata + "}");
    aws.createContext("/", exchange -> answerAsBucket(exchange, table));
    aws.start();
    try (LakeTable lake = new IcebergFormat().open(location(aws))) {
      assertThat(IcebergTestTable.rows(lake, lake.latest())).containsExactly("2");
    } finally {
      aws.stop(0);
    }
    assertThat(refused).isEmpty();
  }

  private static Location location(HttpServer aws) {
    String address = "http://127.0.0.1:" + aws.getAddress().getPort();
    return new Location(
        address + "/iceberg#sales.orders",
        Map.of(
            "lakesync.catalog.type", "rest",
            "lakesync.catalog.uri", address + "/iceberg",
            "lakesync.catalog.table", "sales.orders",
            "lakesync.catalog.signingName", "s3tables",
            "fs.s3a.endpoint", address,
            "fs.s3a.endpoint.region", "eu-west-1",
            "fs.s3a.access.key", KEY,
            "fs.s3a.secret.key", "made-up"));
  }

  private static void serve(HttpServer aws, String path, String json) {
    aws.createContext(
        path,
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(json.getBytes(UTF_8));
          }
        });
  }

  private void answerAsBucket(HttpExchange exchange, Table table) throws IOException {
    try (exchange) {
      String path = "s3:/" + exchange.getRequestURI().getPath();
      if (!((InMemoryFileIO) table.io()).fileExists(path)
          || !exchange.getRequestHeaders().getFirst("Authorization").contains(KEY)) {
        refused.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
        exchange.sendResponseHeaders(405, -1);
        return;
      }
      byte[] bytes;
      try (InputStream in = table.io().newInputFile(path).newStream()) {
        bytes = in.readAllBytes();
      }
      exchange.getResponseHeaders().add("ETag", "\"1\"");
      exchange.getResponseHeaders().add("Last-Modified", "Thu, 01 Jan 2026 00:00:00 GMT");
      if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.getResponseHeaders().add("Content-Length", "" + bytes.length);
        exchange.sendResponseHeaders(200, -1);
        return;
      }
      String[] range = exchange.getRequestHeaders().getFirst("Range").split("[=-]", -1);
      int start = Integer.parseInt(range[1]);
      int length = Math.min(Integer.parseInt(range[2]) + 1, bytes.length) - start;
      exchange.sendResponseHeaders(206, length);
      exchange.getResponseBody().write(bytes, start, length);
    }
  }
}
