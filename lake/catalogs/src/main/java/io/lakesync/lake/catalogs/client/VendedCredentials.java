package io.lakesync.lake.catalogs.client;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.storage.TableStorage;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The storage credentials and settings that a catalog returns with a table, under Iceberg's
 * property names. Any property that this class does not name is ignored.
 *
 * @param byPrefix the properties for the paths that start with each prefix, which may be empty
 */
public record VendedCredentials(Map<String, Map<String, String>> byPrefix) {
  public static final VendedCredentials NONE = new VendedCredentials(Map.of());
  public static final String ACCESS_KEY = "s3.access-key-id";
  public static final String SECRET_KEY = "s3.secret-access-key";
  public static final String SESSION_TOKEN = "s3.session-token";
  public static final String SESSION_END = "s3.session-token-expires-at-ms";
  public static final String GCS_TOKEN = "gcs.oauth2.token";
  public static final String GCS_TOKEN_END = "gcs.oauth2.token-expires-at";

  /** Followed by the storage account's host, as is {@link #SAS_TOKEN_END}. */
  public static final String SAS_TOKEN = "adls.sas-token.";

  public static final String SAS_TOKEN_END = "adls.sas-token-expires-at-ms.";

  private static final Duration MAX_RENEWAL_INTERVAL = Duration.ofMinutes(10);
  private static final Pattern EXPIRY =
      Pattern.compile("(s3\\.session-token|gcs\\.oauth2\\.token|adls\\.sas-token)-expires-at.*");
  private static final Pattern S3_IDENTITY =
      Pattern.compile(
          "fs\\.s3a\\..*(access\\.key|secret\\.key|session\\.token|credentials\\.provider|assumed\\.role\\..*)");

  private static final Pattern REGION = Pattern.compile("[\\w-]*");
  private static final Pattern AZURE_HOST =
      Pattern.compile(
          "\\w+\\.(dfs|blob)\\.(core\\.(windows\\.net|usgovcloudapi\\.net|chinacloudapi\\.cn)|fabric\\.microsoft\\.com)");

  /**
   * The Hadoop options for a path: the table's own options, with the vended credentials in place of
   * the table's.
   */
  public Map<String, String> optionsFor(String path, Map<String, String> own) {
    Map<String, String> properties = new HashMap<>();
    byPrefix.entrySet().stream()
        .filter(grant -> withPlainScheme(path).startsWith(withPlainScheme(grant.getKey())))
        .sorted(Comparator.comparingInt(grant -> grant.getKey().length()))
        .forEach(grant -> properties.putAll(grant.getValue()));
    Map<String, String> options = new HashMap<>(own);
    addS3(properties, options);
    addAdls(properties, new Path(path).toUri().getHost(), options);
    putIfVended(properties, GCS_TOKEN, "fs.gs.access.token", options);
    return options;
  }

  /**
   * When to ask the catalog again: halfway to the earliest expiry, and at most ten minutes from
   * now.
   */
  public Instant renewal(Instant now) {
    return settings()
        .filter(s -> EXPIRY.matcher(s.getKey()).matches() && s.getValue().matches("\\d{1,15}"))
        .map(s -> Duration.between(now, Instant.ofEpochMilli(Long.parseLong(s.getValue()))))
        .map(life -> now.plus(life.dividedBy(2)))
        .reduce(now.plus(MAX_RENEWAL_INTERVAL), (one, other) -> one.isBefore(other) ? one : other);
  }

  /** Opens the storage at a location whose options came from {@link #optionsFor}. */
  public TableStorage openStorage(Location root) {
    return secrets().isEmpty() ? TableStorage.open(root) : TableStorage.openForSingleUse(root);
  }

  /** The failure without these {@link #secrets}, and without its causes, which may hold them. */
  public static LakeException redacted(LakeException failure, Collection<String> secrets) {
    if (secrets.isEmpty()) {
      return failure;
    }
    String message = String.valueOf(failure.getMessage());
    for (String secret : secrets) {
      message = message.replace(secret, "****");
    }
    return new LakeException(message);
  }

  public List<String> secrets() {
    return settings()
        .filter(
            setting ->
                List.of(ACCESS_KEY, SECRET_KEY, SESSION_TOKEN, GCS_TOKEN).contains(setting.getKey())
                    || setting.getKey().startsWith(SAS_TOKEN))
        .map(Map.Entry::getValue)
        .map(VendedCredentials::withoutQuestionMark)
        .filter(value -> !value.isEmpty())
        .toList();
  }

  /** Omits the credentials. */
  @Override
  public String toString() {
    return byPrefix.keySet().toString();
  }

  /**
   * The catalog's endpoint is used only with the catalog's own keys, and only if the table sets
   * none.
   */
  private static void addS3(Map<String, String> properties, Map<String, String> options) {
    for (String region : List.of("client.region", "s3.region")) {
      // The region becomes part of a host name, so it must not be able to name another host.
      if (!REGION.matcher(properties.getOrDefault(region, "")).matches()) {
        throw unusable(region);
      }
      putIfVended(properties, region, "fs.s3a.endpoint.region", options);
    }
    if (properties.getOrDefault(ACCESS_KEY, "").isBlank()) {
      return;
    }
    options.keySet().removeIf(S3_IDENTITY.asMatchPredicate());
    putIfVended(properties, ACCESS_KEY, "fs.s3a.access.key", options);
    putIfVended(properties, SECRET_KEY, "fs.s3a.secret.key", options);
    putIfVended(properties, SESSION_TOKEN, "fs.s3a.session.token", options);
    if (!options.containsKey("fs.s3a.endpoint")) {
      putIfVended(properties, "s3.endpoint", "fs.s3a.endpoint", options);
      putIfVended(properties, "s3.path-style-access", "fs.s3a.path.style.access", options);
    }
  }

  /**
   * Catalogs name an account by its full host or, for Azure's own hosts, by its DFS host or the
   * host's first label.
   */
  private static void addAdls(
      Map<String, String> properties, @Nullable String host, Map<String, String> options) {
    if (host == null) {
      return;
    }
    Stream<String> accounts =
        AZURE_HOST.matcher(host).matches()
            ? Stream.of(host, host.replace(".blob.", ".dfs."), host.split("\\.", 2)[0])
            : Stream.of(host);
    String token =
        accounts
            .map(account -> SAS_TOKEN + account)
            .filter(properties::containsKey)
            .findFirst()
            .map(name -> usable(properties, name))
            .orElse("");
    if (!token.isEmpty()) {
      options.put("fs.azure.account.auth.type." + host, "SAS");
      options.put("fs.azure.sas.fixed.token." + host, withoutQuestionMark(token));
    }
  }

  private static void putIfVended(
      Map<String, String> properties, String name, String option, Map<String, String> options) {
    String value = usable(properties, name);
    if (!value.isEmpty()) {
      options.putIfAbsent(option, value);
    }
  }

  /**
   * Refuses a value with a placeholder, which Hadoop would expand from the environment or from the
   * table's own secrets.
   */
  private static String usable(Map<String, String> properties, String name) {
    String value = properties.getOrDefault(name, "");
    if (value.contains("${")) {
      throw unusable(name);
    }
    return value;
  }

  private static ReadRefusedException unusable(String name) {
    return new ReadRefusedException(
        "the catalog gives a malformed %s. Correct it in the catalog.".formatted(name));
  }

  private static String withoutQuestionMark(String token) {
    return token.replaceFirst("^\\?", "");
  }

  /** One spelling for the schemes of a store, and for the two hosts of an Azure account. */
  private static String withPlainScheme(String path) {
    return path.replaceFirst("^s3[an]:", "s3:")
        .replaceFirst("^(abfs|wasb)s?:", "abfs:")
        .replaceFirst("^(abfs://[^/.]+)\\.blob\\.", "$1.dfs.");
  }

  private Stream<Map.Entry<String, String>> settings() {
    return byPrefix.values().stream().flatMap(settings -> settings.entrySet().stream());
  }
}
