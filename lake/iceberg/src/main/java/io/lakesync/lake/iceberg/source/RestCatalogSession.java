package io.lakesync.lake.iceberg.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.catalogs.client.CatalogTimeLimit;
import io.lakesync.lake.common.ReadRefusedException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.iceberg.rest.ErrorHandler;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.HTTPHeaders;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.ResourcePaths;
import org.apache.iceberg.rest.auth.AuthSession;
import org.apache.iceberg.rest.auth.DefaultAuthSession;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.OAuthTokenResponse;

/**
 * A connection to an Iceberg REST catalog that has logged in and read the catalog's config. It uses
 * only the HTTP client of Iceberg's library: {@code RESTCatalog} would load any class that the
 * server's properties name, and quote the server's text in its errors.
 */
final class RestCatalogSession {
  private static final Map<String, String> TIMEOUTS_AND_RETRIES =
      Map.of(
          "rest.client.connection-timeout-ms", "15000",
          "rest.client.socket-timeout-ms", "30000",
          "rest.client.max-retries", "2");

  private final CatalogOptions options;
  private final RESTClient client;
  private final Map<String, String> properties;
  private final String address;
  private final boolean movedElsewhere;

  private RestCatalogSession(CatalogOptions options, RESTClient anonymous) {
    this.options = options;
    this.client = anonymous.withAuthSession(logIn(options, anonymous));
    String configured = options.get("uri").orElseThrow();
    String ifAbsent = "Check catalog.uri, which ends before /v1, and catalog.warehouse.";
    this.properties =
        client
            .get(
                ResourcePaths.config(),
                options.get("warehouse").map(name -> Map.of("warehouse", name)).orElse(Map.of()),
                ConfigResponse.class,
                Map.of(),
                new RestStatusErrorHandler(status -> refusal(options, status, ifAbsent)))
            .merge(Map.of("uri", configured));
    // Nessie takes the branch off the path this way. Credentials go to no server but the one set.
    String override = properties.getOrDefault("uri", configured);
    Optional<String> path = pathOnSameServer(configured, override);
    this.movedElsewhere = path.isEmpty();
    this.address =
        RESTUtil.stripTrailingSlash(path.map(p -> server(configured) + p).orElse(configured));
  }

  /** Opens a session, and does the work in it, all within the time limit. */
  static <T> T run(CatalogOptions options, Duration limit, Function<RestCatalogSession, T> work) {
    try (RESTClient client =
        HTTPClient.builder(TIMEOUTS_AND_RETRIES)
            .uri(options.get("uri").orElseThrow())
            .withAuthSession(AuthSession.EMPTY)
            .build()) {
      return CatalogTimeLimit.within(
          limit, () -> work.apply(new RestCatalogSession(options, client)));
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

  /** The catalog's defaults and overrides. */
  Map<String, String> properties() {
    return properties;
  }

  ResourcePaths paths() {
    return ResourcePaths.forCatalogProperties(properties);
  }

  /** Gets one of the {@link #paths}, or throws what the handler makes of an error. */
  <T extends RESTResponse> T get(
      String path,
      Map<String, String> query,
      Map<String, String> headers,
      Class<T> type,
      ErrorHandler errors) {
    return client.get(address + "/" + path, query, type, headers, errors);
  }

  /** Words an error's status, with the given remedy if the thing asked for may not exist. */
  RestStatusErrorHandler errors(String ifAbsent) {
    String elsewhere =
        " Its /v1/config also gives a uri on another server, which LakeSync does not follow. If"
            + " that is right, set catalog.uri to it.";
    String remedy = movedElsewhere ? ifAbsent + elsewhere : ifAbsent;
    return new RestStatusErrorHandler(status -> refusal(options, status, remedy));
  }

  private static ReadRefusedException refusal(CatalogOptions options, int status, String ifAbsent) {
    String logIn =
        options.get("signingName").isPresent()
            ? "catalog.signingName, s3.region and the AWS identity"
            : "the token or the client's secret (AWS needs catalog.signingName)";
    return new ReadRefusedException(
        switch (status) {
          case 401, 403, 419 ->
              "the catalog denied access (%s). Check %s, and that it may read the table and its data."
                  .formatted(status, logIn);
          case 400, 404 -> "the catalog answered %s. %s".formatted(status, ifAbsent);
          default -> "the catalog answered %s. If that lasts, check the service.".formatted(status);
        });
  }

  /** The other address's path, if it has the same scheme, host and port. */
  private static Optional<String> pathOnSameServer(String configured, String other) {
    try {
      return Optional.ofNullable(URI.create(other).getRawPath())
          .filter(path -> comparable(server(other)).equals(comparable(server(configured))));
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  private static String server(String address) {
    URI uri = URI.create(address);
    return uri.getScheme() + "://" + uri.getRawAuthority();
  }

  private static String comparable(String server) {
    return server.toLowerCase(Locale.ROOT).replaceFirst("^(http:.*):80$|^(https:.*):443$", "$1$2");
  }

  private static AuthSession logIn(CatalogOptions options, RESTClient anonymous) {
    Optional<String> service = options.get("signingName");
    if (service.isPresent()) {
      return new SigV4RequestSigner(options.location(), service.get());
    }
    return options
        .get("token")
        .or(() -> options.get("clientSecret").map(secret -> token(options, anonymous, secret)))
        .map(token -> HTTPHeaders.of(Map.of("Authorization", "Bearer " + token)))
        .<AuthSession>map(DefaultAuthSession::of)
        .orElse(AuthSession.EMPTY);
  }

  private static String token(CatalogOptions options, RESTClient anonymous, String secret) {
    Map<String, String> form = new HashMap<>();
    form.put("grant_type", "client_credentials");
    form.put("client_secret", secret);
    form.put("scope", options.get("scope").orElse("catalog"));
    options.get("clientId").ifPresent(id -> form.put("client_id", id));
    return anonymous
        .postForm(
            options.get("tokenUri").orElseGet(ResourcePaths::tokens),
            form,
            OAuthTokenResponse.class,
            Map.of(),
            new RestStatusErrorHandler(
                status ->
                    new ReadRefusedException(
                        "no token was granted (%s). Check catalog.clientId, catalog.clientSecretFile, catalog.scope and catalog.tokenUri."
                            .formatted(status))))
        .token();
  }
}
