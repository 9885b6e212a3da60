package io.lakesync.lake.catalogs.unity;

import static io.lakesync.lake.catalogs.client.VendedCredentials.ACCESS_KEY;
import static io.lakesync.lake.catalogs.client.VendedCredentials.GCS_TOKEN;
import static io.lakesync.lake.catalogs.client.VendedCredentials.GCS_TOKEN_END;
import static io.lakesync.lake.catalogs.client.VendedCredentials.SAS_TOKEN;
import static io.lakesync.lake.catalogs.client.VendedCredentials.SAS_TOKEN_END;
import static io.lakesync.lake.catalogs.client.VendedCredentials.SECRET_KEY;
import static io.lakesync.lake.catalogs.client.VendedCredentials.SESSION_END;
import static io.lakesync.lake.catalogs.client.VendedCredentials.SESSION_TOKEN;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.lake.catalogs.client.VendedCredentials;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Asks for temporary credentials that read a table's files. There are none if the table is not in a
 * cloud's storage, or the server is not set up to vend any for it. A server that denies them is an
 * error, since that is how Databricks guards a table whose access rules other engines would ignore.
 */
record UnityCredentialsReader(
    AuthenticatedUnitySession session, UnityApiPaths name, UnityTableInfo table) {
  private static final String ACTION = "vend storage credentials";
  private static final String ADVICE =
      "On Databricks, enable external data access on the metastore, and grant EXTERNAL USE SCHEMA.";

  /** The open-source server's word for a bucket or an account that it has no settings for. */
  private static final String NOT_SET_UP = "FAILED_PRECONDITION";

  private static final String S3_COMPATIBLE = "/external_location_settings/s3_compatible/";

  /** Where each API's answer holds a property of {@link VendedCredentials}, as JSON pointers. */
  private record Property(String name, String inDeltaApi, String inGeneralApi) {}

  /** For a table that the Delta API serves, since a server may vend for those nowhere else. */
  VendedCredentials fromDeltaApi() {
    if (!isInCloud()) {
      return VendedCredentials.NONE;
    }
    UnityResponse response = session.get(name.deltaApiPath() + "/credentials?operation=READ");
    if (response.isUnsupported()) {
      // Only the general API tells a server that is not set up from one that denies.
      return fromGeneralApi();
    }
    Map<String, Map<String, String>> byPrefix = new HashMap<>();
    for (JsonNode grant : response.bodyOrRefuse(ACTION, ADVICE).path("storage-credentials")) {
      byPrefix.put(
          grant.path("prefix").asText("").replaceFirst("/$", ""),
          properties(grant, Property::inDeltaApi));
    }
    return new VendedCredentials(byPrefix);
  }

  VendedCredentials fromGeneralApi() {
    if (!isInCloud()) {
      return VendedCredentials.NONE;
    }
    UnityResponse response =
        session.send(
            "POST",
            "temporary-table-credentials",
            Map.of("table_id", table.id(), "operation", "READ"));
    if (response.errorCode().equals(NOT_SET_UP) || response.status() == 501) {
      return VendedCredentials.NONE;
    }
    return new VendedCredentials(
        Map.of("", properties(response.bodyOrRefuse(ACTION, ADVICE), Property::inGeneralApi)));
  }

  private boolean isInCloud() {
    return table.location().matches("(?i)(s3[an]?|abfss?|gs)://.*");
  }

  private Map<String, String> properties(JsonNode grant, Function<Property, String> pointer) {
    Map<String, String> properties = new HashMap<>();
    for (Property property : wanted()) {
      String value = grant.at(pointer.apply(property)).asText("");
      if (!value.isEmpty()) {
        properties.put(property.name(), value);
      }
    }
    return properties;
  }

  private List<Property> wanted() {
    String host = table.location().replaceFirst("^\\w+://(?:[^/@]*@)?([^/:]*).*", "$1");
    return List.of(
        new Property(ACCESS_KEY, "/config/s3.access-key-id", "/aws_temp_credentials/access_key_id"),
        new Property(
            SECRET_KEY, "/config/s3.secret-access-key", "/aws_temp_credentials/secret_access_key"),
        new Property(
            SESSION_TOKEN, "/config/s3.session-token", "/aws_temp_credentials/session_token"),
        new Property("s3.endpoint", "/config/s3.endpoint", S3_COMPATIBLE + "endpoint"),
        new Property("client.region", "/config/client.region", S3_COMPATIBLE + "region"),
        new Property(
            "s3.path-style-access",
            "/config/s3.path-style-access",
            S3_COMPATIBLE + "path_style_access"),
        new Property(
            SAS_TOKEN + host, "/config/azure.sas-token", "/azure_user_delegation_sas/sas_token"),
        new Property(GCS_TOKEN, "/config/gcs.oauth-token", "/gcp_oauth_token/oauth_token"),
        expiry(SESSION_END),
        expiry(SAS_TOKEN_END + host),
        expiry(GCS_TOKEN_END));
  }

  private static Property expiry(String name) {
    return new Property(name, "/expiration-time-ms", "/expiration_time");
  }
}
