package io.lakesync.lake.iceberg.source;

import io.lakesync.lake.common.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The storage settings and keys that a catalog gives with a table, under Iceberg's names. Only
 * those that are named here are ever used.
 *
 * @param byPrefix those for the paths that start with each prefix, which may be empty
 */
record Grants(Map<String, Map<String, String>> byPrefix) {
  static final Grants NONE = new Grants(Map.of());
  static final String ACCESS_KEY = "s3.access-key-id";
  static final String SECRET_KEY = "s3.secret-access-key";
  static final String SESSION_TOKEN = "s3.session-token";
  static final String SESSION_END = "s3.session-token-expires-at-ms";

  private static final String GCS_TOKEN = "gcs.oauth2.token";
  private static final String SAS_TOKEN = "adls.sas-token.";
  private static final Duration LONGEST_USE = Duration.ofMinutes(10);
  private static final Pattern EXPIRY =
      Pattern.compile("(s3\\.session-token|gcs\\.oauth2\\.token|adls\\.sas-token)-expires-at.*");
  private static final Pattern S3_IDENTITY =
      Pattern.compile(
          "fs\\.s3a\\..*(access\\.key|secret\\.key|session\\.token|credentials\\.provider|assumed\\.role\\..*)");

  private static final Pattern REGION = Pattern.compile("[\\w-]*");
  private static final Pattern AZURE_HOST =
      Pattern.compile(
          "\\w+\\.(dfs|blob)\\.(core\\.(windows\\.net|usgovcloudapi\\.net|chinacloudapi\\.cn)|fabric\\.microsoft\\.com)");

  /** The table's own options, with the issued keys in place of its identity. */
  Map<String, String> optionsFor(String path, Map<String, String> own) {
    Map<String, String> granted = new HashMap<>();
    byPrefix.entrySet().stream()
        .filter(grant -> withPlainScheme(path).startsWith(withPlainScheme(grant.getKey())))
        .sorted(Comparator.comparingInt(grant -> grant.getKey().length()))
        .forEach(grant -> granted.putAll(grant.getValue()));
    Map<String, String> options = new HashMap<>(own);
    addS3(granted, options);
    addAdls(granted, new Path(path).toUri().getHost(), options);
    offer(granted, GCS_TOKEN, "fs.gs.access.token", options);
    return options;
  }

  /** When to ask again: halfway to the first expiry, and soon enough if none is given. */
  Instant renewal(Instant now) {
    return settings()
        .filter(s -> EXPIRY.matcher(s.getKey()).matches() && s.getValue().matches("\\d{1,15}"))
        .map(s -> Duration.between(now, Instant.ofEpochMilli(Long.parseLong(s.getValue()))))
        .map(life -> now.plus(life.dividedBy(2)))
        .reduce(now.plus(LONGEST_USE), (one, other) -> one.isBefore(other) ? one : other);
  }

  List<String> secrets() {
    return settings()
        .filter(
            setting ->
                List.of(ACCESS_KEY, SECRET_KEY, SESSION_TOKEN, GCS_TOKEN).contains(setting.getKey())
                    || setting.getKey().startsWith(SAS_TOKEN))
        .map(Map.Entry::getValue)
        .map(Grants::withoutQuestionMark)
        .filter(value -> !value.isEmpty())
        .toList();
  }

  /** Leaves the keys out. */
  @Override
  public String toString() {
    return byPrefix.keySet().toString();
  }

  /**
   * A catalog chooses the endpoint only for keys of its own, and never over the table's setting.
   */
  private static void addS3(Map<String, String> granted, Map<String, String> options) {
    for (String region : List.of("client.region", "s3.region")) {
      // A region becomes part of a host's name.
      if (!REGION.matcher(granted.getOrDefault(region, "")).matches()) {
        throw unusable(region);
      }
      offer(granted, region, "fs.s3a.endpoint.region", options);
    }
    if (granted.getOrDefault(ACCESS_KEY, "").isBlank()) {
      return;
    }
    options.keySet().removeIf(S3_IDENTITY.asMatchPredicate());
    offer(granted, ACCESS_KEY, "fs.s3a.access.key", options);
    offer(granted, SECRET_KEY, "fs.s3a.secret.key", options);
    offer(granted, SESSION_TOKEN, "fs.s3a.session.token", options);
    if (!options.containsKey("fs.s3a.endpoint")) {
      offer(granted, "s3.endpoint", "fs.s3a.endpoint", options);
      offer(granted, "s3.path-style-access", "fs.s3a.path.style.access", options);
    }
  }

  /** Catalogs name an account by its host, or by the first part of a host of Azure's own. */
  private static void addAdls(
      Map<String, String> granted, @Nullable String host, Map<String, String> options) {
    if (host == null) {
      return;
    }
    String name =
        granted.containsKey(SAS_TOKEN + host) || !AZURE_HOST.matcher(host).matches()
            ? SAS_TOKEN + host
            : SAS_TOKEN + host.split("\\.", 2)[0];
    String token = usable(granted, name);
    if (!token.isEmpty()) {
      options.put("fs.azure.account.auth.type." + host, "SAS");
      options.put("fs.azure.sas.fixed.token." + host, withoutQuestionMark(token));
    }
  }

  private static void offer(
      Map<String, String> granted, String name, String option, Map<String, String> options) {
    String value = usable(granted, name);
    if (!value.isEmpty()) {
      options.putIfAbsent(option, value);
    }
  }

  /** Hadoop would fill in a placeholder from the environment or from the table's own secrets. */
  private static String usable(Map<String, String> granted, String name) {
    String value = granted.getOrDefault(name, "");
    if (value.contains("${")) {
      throw unusable(name);
    }
    return value;
  }

  private static Refusal unusable(String name) {
    return new Refusal(
        "the catalog gives a malformed %s. Correct it in the catalog.".formatted(name));
  }

  private static String withoutQuestionMark(String token) {
    return token.replaceFirst("^\\?", "");
  }

  private static String withPlainScheme(String path) {
    return path.replaceFirst("^s3[an]:", "s3:").replaceFirst("^abfss:", "abfs:");
  }

  private Stream<Map.Entry<String, String>> settings() {
    return byPrefix.values().stream().flatMap(settings -> settings.entrySet().stream());
  }
}
