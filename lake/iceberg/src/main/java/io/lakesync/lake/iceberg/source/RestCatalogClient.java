package io.lakesync.lake.iceberg.source;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.catalogs.client.VendedCredentials;
import io.lakesync.lake.catalogs.client.CatalogTimeLimit;
import io.lakesync.lake.api.Location;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.lakesync.lake.common.ReadRefusedException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.ErrorHandler;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.ResourcePaths;
import org.apache.iceberg.rest.auth.AuthSession;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.apache.iceberg.rest.responses.OAuthTokenResponse;

/**
 * Looks up a table in an Iceberg REST catalog. It uses only the HTTP client of Iceberg's library:
 * {@code RESTCatalog} would load any class that the server's properties name, and quote the
 * server's text in its errors.
 */
final class RestCatalogClient implements CatalogClient {
  private static final String PREFIX = Location.CATALOG_OPTION_PREFIX;
  private static final Map<String, String> TIMEOUTS_AND_RETRIES =
      Map.of(
          "rest.client.connection-timeout-ms", "15000",
          "rest.client.socket-timeout-ms", "30000",
          "rest.client.max-retries", "2");

  private final Map<String, String> options;
  private final Duration limit;

  RestCatalogClient(Map<String, String> options, Duration limit) {
    this.options = options;
    this.limit = limit;
  }

  @Override
  public Entry lookUp() {
    try (RESTClient client =
        HTTPClient.builder(TIMEOUTS_AND_RETRIES)
            .uri(option("uri").orElseThrow())
            .withAuthSession(AuthSession.EMPTY)
            .build()) {
      return CatalogTimeLimit.within(limit, () -> lookUp(client, headers(client)));
    } catch (ReadRefusedException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new ReadRefusedException(
          e.getCause() instanceof IOException io && !(io instanceof JsonProcessingException)
              ? "the catalog or its token server does not answer (%s). Check catalog.uri, the certificates and the network."
                  .formatted(io.getClass().getSimpleName())
              : "the catalog's answer is not that of an Iceberg REST catalog, or needs a newer LakeSync (%s). Check catalog.uri."
                  .formatted(e.getClass().getSimpleName()));
    }
  }

  private Entry lookUp(RESTClient client, Map<String, String> headers) {
    ConfigResponse config =
        client.get(
            ResourcePaths.config(),
            option("warehouse").map(name -> Map.of("warehouse", name)).orElse(Map.of()),
            ConfigResponse.class,
            headers,
            new StatusOnlyErrorHandler(
                status ->
                    describeStatus(
                        status,
                        "Check catalog.uri, which ends before /v1, and catalog.warehouse.")));
    Map<String, String> properties = new HashMap<>(config.merge(Map.of()));
    TableIdentifier name = TableIdentifier.parse(requireNonNull(options.get(PREFIX + "table")));
    RawLoadTableResponse reply =
        client.get(
            ResourcePaths.forCatalogProperties(properties).table(name),
            RawLoadTableResponse.class,
            headers,
            new StatusOnlyErrorHandler(
                status -> describeStatus(status, "Check that it has a table of that name.")));
    if (reply.restrictsReads()) {
      throw new ReadRefusedException(
          "the catalog requires its reader to filter rows or mask columns (read-restrictions),"
              + " which LakeSync cannot do. Use a principal that may read the whole table, or"
              + " mirror a copy that holds only what Pinot may show.");
    }
    LoadTableResponse table = reply.parsed();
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

  private Map<String, String> headers(RESTClient client) {
    Map<String, String> headers = new HashMap<>();
    headers.put("X-Iceberg-Access-Delegation", "vended-credentials");
    option("token")
        .or(() -> option("clientSecret").map(secret -> signIn(client, secret)))
        .ifPresent(token -> headers.put("Authorization", "Bearer " + token));
    return headers;
  }

  private String signIn(RESTClient client, String secret) {
    Map<String, String> form = new HashMap<>();
    form.put("grant_type", "client_credentials");
    form.put("client_secret", secret);
    form.put("scope", option("scope").orElse("catalog"));
    option("clientId").ifPresent(id -> form.put("client_id", id));
    return client
        .postForm(
            option("tokenUri").orElseGet(ResourcePaths::tokens),
            form,
            OAuthTokenResponse.class,
            Map.of(),
            new StatusOnlyErrorHandler(
                status ->
                    "no token was granted (%s). Check catalog.clientId, catalog.clientSecretFile, catalog.scope and catalog.tokenUri."
                        .formatted(status)))
        .token();
  }

  private static String describeStatus(int status, String ifAbsent) {
    return switch (status) {
      case 401, 403, 419 ->
          "the catalog denied access (%s). Check the token or the client's secret, and that it may read the table."
              .formatted(status);
      case 400, 404 -> "the catalog answered %s. %s".formatted(status, ifAbsent);
      default -> "the catalog answered %s. If that lasts, check the service.".formatted(status);
    };
  }

  private Optional<String> option(String name) {
    return Optional.ofNullable(options.get(PREFIX + name));
  }

  /**
   * Describes an error by its status code alone, since the response's text can quote the request.
   */
  private static final class StatusOnlyErrorHandler extends ErrorHandler {
    private final IntFunction<String> reason;

    StatusOnlyErrorHandler(IntFunction<String> reason) {
      this.reason = reason;
    }

    @Override
    public ErrorResponse parseResponse(int status, String body) {
      return ErrorResponse.builder().responseCode(status).build();
    }

    @Override
    public void accept(ErrorResponse error) {
      throw new ReadRefusedException(reason.apply(error.code()));
    }
  }
}
