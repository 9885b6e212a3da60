package io.lakesync.it.stores;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import io.lakesync.it.scheduling.Locks;
import io.lakesync.testing.Mirror;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.TableDefinition;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * A Delta table behind an S3 access point. No emulator has those, and Hadoop takes no endpoint for
 * one. So a loopback HTTP proxy answers in its place, for a cluster that resolves no outside name.
 */
@ResourceLock(Locks.CLOUD_CLUSTER)
@Tag("extended")
class S3AccessPointIT {
  private static final String ARN = "arn:aws:s3:eu-west-1:123456789012:accesspoint/reader";
  private static final String HOST = "reader-123456789012.s3-accesspoint.eu-west-1.amazonaws.com";
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d+)");

  private final PortableTable table = PortableTable.DELTA.get();
  private final Map<String, byte[]> objects = new TreeMap<>();
  private final Set<String> hosts = ConcurrentHashMap.newKeySet();

  @Test
  void theLogIsListedAndReadThroughTheAccessPoint() {
    table.copy((name, content) -> objects.put("orders/" + name, content));
    URI proxy = URI.create(new StubHttpServer(this::serve).url());
    TableDefinition definition =
        table
            .at("s3a://sales/orders")
            .source("s3.accessKey", S3Server.READER.accessKey())
            .source("s3.secretKey", S3Server.READER.secretKey())
            .set("fs.s3a.bucket.sales.accesspoint.arn", ARN)
            .set("fs.s3a.connection.ssl.enabled", "false")
            .set("fs.s3a.proxy.host", proxy.getHost())
            .set("fs.s3a.proxy.port", Integer.toString(proxy.getPort()));

    try (Mirror mirror = CloudCluster.pinot().create(definition)) {
      mirror.sync().assertHolds(table.rows());
    }
    assertThat(hosts).containsExactly(HOST);
  }

  private void serve(HttpExchange exchange) throws IOException {
    URI target = exchange.getRequestURI();
    hosts.add(target.getHost());
    if (target.getPath().equals("/")) {
      StubHttpServer.answer(exchange, 200, logListing());
      return;
    }
    exchange.getResponseHeaders().set("ETag", "\"1\"");
    exchange.getResponseHeaders().set("Last-Modified", "Mon, 01 Jan 2024 00:00:00 GMT");
    byte[] content = objects.get(target.getPath().substring(1));
    if (content == null || exchange.getRequestMethod().equals("HEAD")) {
      try (exchange) {
        exchange
            .getResponseHeaders()
            .set("Content-Length", Integer.toString(content == null ? 0 : content.length));
        exchange.sendResponseHeaders(content == null ? 404 : 200, -1);
      }
      return;
    }
    Matcher range = RANGE.matcher(exchange.getRequestHeaders().getFirst("Range"));
    assertThat(range.matches()).isTrue();
    int end = Math.min(content.length, Integer.parseInt(range.group(2)) + 1);
    StubHttpServer.answer(
        exchange, 206, Arrays.copyOfRange(content, Integer.parseInt(range.group(1)), end));
  }

  private String logListing() {
    return objects.entrySet().stream()
        .filter(object -> object.getKey().startsWith("orders/_delta_log/"))
        .map(
            object ->
                "<Contents><Key>%s</Key><Size>%s</Size><LastModified>2024-01-01T00:00:00Z</LastModified></Contents>"
                    .formatted(object.getKey(), object.getValue().length))
        .collect(joining("", "<ListBucketResult>", "</ListBucketResult>"));
  }
}
