package io.lakesync.it.sources;

import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Unchecked;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.rest.HTTPRequest;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.credentials.ImmutableCredential;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.apache.iceberg.rest.responses.OAuthTokenResponse;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;

/**
 * Iceberg's own REST catalog server, with its tables on the S3 server under {@code s3://} paths.
 * Around it are a check of the token, and keys for whoever asks for them.
 */
public final class RestCatalogServer implements AutoCloseable {
  public final String clientSecret = "client-secret-" + UUID.randomUUID();
  public final String token = "token-" + UUID.randomUUID();
  public final String sessionToken = "session-" + UUID.randomUUID();
  public final S3Server.Account vended = S3Server.shared().newAccount();

  /** Where the vended settings lead. */
  public final S3Front readers = S3Server.shared().front();

  private final S3Front writers = S3Server.shared().front();
  private final String warehouse = S3Server.shared().newBucket().replace("s3a:", "s3:") + "/tables";
  private final HadoopCatalog tables;
  private final Server server =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

  public RestCatalogServer() {
    Configuration hadoop = new Configuration();
    writers.options(S3Server.WRITER).forEach(hadoop::set);
    hadoop.set("fs.s3.impl", S3AFileSystem.class.getName());
    hadoop.set("fs.s3a.path.style.access", "true");
    hadoop.set("fs.s3a.input.stream.type", "classic");
    hadoop.set("fs.s3a.fast.upload.buffer", "array");
    tables = new HadoopCatalog(hadoop, warehouse);
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(new RESTCatalogServlet(new Guarded()), "/*");
    server.setHandler(context);
    Unchecked.run(server::start);
  }

  public String uri() {
    return "http://127.0.0.1:" + server.getURI().getPort();
  }

  /** A place for a table that Spark writes through this server. */
  public IcebergSource source(String name) {
    Map<String, String> properties =
        Map.of(
            "type",
            "rest",
            "uri",
            uri(),
            "token",
            token,
            "io-impl",
            "org.apache.iceberg.hadoop.HadoopFileIO",
            "hadoop.fs.s3.impl",
            S3AFileSystem.class.getName());
    return new IcebergSource("", IcebergSource.catalog(properties), name);
  }

  public Table load(String name) {
    return tables.loadTable(TableIdentifier.parse(name));
  }

  @Override
  public void close() {
    Unchecked.run(server::stop);
    readers.close();
    writers.close();
  }

  private final class Guarded extends RESTCatalogAdapter {
    Guarded() {
      super(tables);
    }

    @Override
    protected <T extends RESTResponse> T execute(
        HTTPRequest request,
        Class<T> type,
        Consumer<ErrorResponse> errors,
        Consumer<Map<String, String>> headers) {
      if (request.body() instanceof Map<?, ?> form
          && clientSecret.equals(form.get("client_secret"))) {
        return type.cast(
            OAuthTokenResponse.builder().withToken(token).withTokenType("Bearer").build());
      }
      if (!header(request, "Authorization").equals("Bearer " + token)) {
        String quoted = header(request, "Authorization") + " " + request.body();
        errors.accept(
            ErrorResponse.builder()
                .responseCode(401)
                .withType("NotAuthorizedException")
                .withMessage(quoted)
                .build());
        throw new RESTException("Not authorized");
      }
      T answer = super.execute(request, type, errors, headers);
      return answer instanceof LoadTableResponse table
              && header(request, "X-Iceberg-Access-Delegation").equals("vended-credentials")
          ? type.cast(withKeys(table))
          : answer;
    }

    private LoadTableResponse withKeys(LoadTableResponse table) {
      return LoadTableResponse.builder()
          .withTableMetadata(table.tableMetadata())
          .addConfig("io-impl", "no.such.FileIO")
          .addConfig("s3.endpoint", readers.endpoint())
          .addConfig("client.region", S3Server.REGION)
          .addCredential(
              ImmutableCredential.builder()
                  .prefix(table.tableMetadata().location())
                  .putConfig("s3.access-key-id", vended.accessKey())
                  .putConfig("s3.secret-access-key", vended.secretKey())
                  .putConfig("s3.session-token", sessionToken)
                  .build())
          .build();
    }

    private static String header(HTTPRequest request, String name) {
      return request.headers().firstEntry(name).map(header -> header.value()).orElse("");
    }
  }
}
