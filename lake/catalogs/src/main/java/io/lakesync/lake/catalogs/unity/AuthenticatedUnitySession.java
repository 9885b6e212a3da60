package io.lakesync.lake.catalogs.unity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import io.lakesync.lake.catalogs.client.CatalogOptions;
import io.lakesync.lake.common.ReadRefusedException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/** Signs in to Unity Catalog, and makes requests to its API with the token. */
final class AuthenticatedUnitySession {
  private static final String API_PATH = "/api/2.1/unity-catalog";
  private static final String DATABRICKS_TOKEN_PATH = "/oidc/v1/token";
  private static final String DATABRICKS_SCOPE = "all-apis";
  private static final JsonMapper JSON = new JsonMapper();

  private final UnityHttpClient http;
  private final String server;
  private final Optional<String> token;

  private AuthenticatedUnitySession(UnityHttpClient http, String server, Optional<String> token) {
    this.http = http;
    this.server = server;
    this.token = token;
  }

  /**
   * Takes the token from the settings, or has one granted to their OAuth client. With neither, the
   * requests are anonymous.
   *
   * @param limit how long the caller waits in all
   */
  static AuthenticatedUnitySession signIn(CatalogOptions options, Duration limit) {
    UnityHttpClient http = new UnityHttpClient(limit);
    String server = options.get("uri").orElseThrow().replaceFirst("(" + API_PATH + ")?/*$", "");
    Optional<String> token =
        options
            .get("token")
            .or(() -> options.get("clientSecret").map(s -> grant(http, server, options, s)));
    // The HTTP client would quote a malformed header in its exception.
    if (token.isPresent() && !token.get().matches("\\p{Graph}+")) {
      throw new ReadRefusedException(
          "the catalog's token is empty, or has a space, a line break or a character outside ASCII."
              + " Check catalog.tokenFile, or the token server.");
    }
    return new AuthenticatedUnitySession(http, server, token);
  }

  /** The path is relative to the API's root, and encoded. */
  UnityResponse get(String path) {
    return http.send(request(path).GET());
  }

  UnityResponse send(String method, String path, Map<String, ?> body) {
    return http.send(
        request(path)
            .header("Content-Type", "application/json")
            .method(method, BodyPublishers.ofString(JSON.valueToTree(body).toString())));
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request = requestTo(server + API_PATH + "/" + path);
    token.ifPresent(value -> request.header("Authorization", "Bearer " + value));
    return request;
  }

  /** OAuth's client credentials grant: RFC 6749, sections 4.4 and 2.3.1. */
  private static String grant(
      UnityHttpClient http, String server, CatalogOptions options, String secret) {
    String client =
        UnityApiPaths.encode(options.get("clientId").orElse(""))
            + ":"
            + UnityApiPaths.encode(secret);
    String scope = UnityApiPaths.encode(options.get("scope").orElse(DATABRICKS_SCOPE));
    UnityResponse response =
        http.send(
            requestTo(options.get("tokenUri").orElse(server + DATABRICKS_TOKEN_PATH))
                .header(
                    "Authorization",
                    "Basic " + Base64.getEncoder().encodeToString(client.getBytes(UTF_8)))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString("grant_type=client_credentials&scope=" + scope)));
    String token = response.body().path("access_token").asText("");
    if (response.status() != 200 || token.isEmpty()) {
      throw new ReadRefusedException(
          "no token was granted (%s). Check catalog.clientId, catalog.clientSecretFile, catalog.scope and catalog.tokenUri."
              .formatted(response.status()));
    }
    return token;
  }

  private static HttpRequest.Builder requestTo(String address) {
    try {
      return HttpRequest.newBuilder(URI.create(address));
    } catch (IllegalArgumentException e) {
      throw new ReadRefusedException(
          "catalog.uri or catalog.tokenUri is not a valid address. Its host may have only letters,"
              + " digits, hyphens and dots.");
    }
  }
}
