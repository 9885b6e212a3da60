package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A source table's root URI, normalized as {@link io.lakesync.lake.api.Location} requires.
 *
 * @param host the bucket, the container at its account, or the name node
 */
record TableUri(Store store, String host, String text) {
  private static final Pattern PARTS =
      Pattern.compile("(?:([A-Za-z][A-Za-z0-9+.-]*):(?://([^/]*))?)?(.*)", Pattern.DOTALL);
  private static final Pattern CONTAINER = Pattern.compile("[^@:]+@[^@.]+\\.[^@]+");
  private static final Pattern SIGNATURE = Pattern.compile("[?&]sig=");

  /** The values of the {@code fs} setting. */
  enum Store {
    LOCAL,
    S3,
    GCS,
    ADLS,
    HDFS
  }

  static TableUri of(ValidatedTaskEntry entry) {
    String key = entry.name(SettingKey.URI);
    String typed =
        entry
            .get(SettingKey.URI)
            .orElseThrow(
                () -> new Refusal(key + " is not set. Set it to the root of the source table."));
    Matcher parts = PARTS.matcher(typed);
    if (!parts.matches()) {
      throw new IllegalStateException("The pattern matches any text");
    }
    String scheme = Objects.requireNonNullElse(parts.group(1), "file").toLowerCase(Locale.ROOT);
    Store store = store(entry, scheme);
    String host = Objects.requireNonNullElse(parts.group(2), "");
    if (holdsCredentials(store, host, typed)) {
      throw new Refusal(key + " holds credentials. Move them to the key settings.");
    }
    String path = parts.group(3).replaceAll("/+", "/").replaceAll("/$", "");
    String root = path.isEmpty() ? "/" : path;
    String text =
        switch (store) {
          case LOCAL -> local(entry, host, path);
          case S3 -> "s3a://" + requireHost(entry, host, "bucket", "s3a://bucket/path") + root;
          case GCS -> "gs://" + requireHost(entry, host, "bucket", "gs://bucket/path") + root;
          case ADLS -> scheme + "://" + container(entry, host) + root;
          case HDFS ->
              "hdfs://"
                  + requireHost(
                      entry, host, "name node", "hdfs://host:8020/path or hdfs://nameservice/path")
                  + root;
        };
    TableUri uri = new TableUri(store, host, text);
    entry.get(SettingKey.FS).ifPresent(declared -> uri.requireStore(entry, declared));
    return uri;
  }

  private static Store store(ValidatedTaskEntry entry, String scheme) {
    return switch (scheme) {
      case "file" -> Store.LOCAL;
      case "s3", "s3a", "s3n" -> Store.S3;
      case "gs" -> Store.GCS;
      case "abfs", "abfss", "wasb", "wasbs" -> Store.ADLS;
      case "hdfs" -> Store.HDFS;
      default ->
          throw new Refusal(
              "%s starts with \"%s:\". Give an s3a://, gs://, abfss:// or hdfs:// URI, or an absolute local path."
                  .formatted(entry.name(SettingKey.URI), scheme));
    };
  }

  /**
   * Whether the URI has credentials in it. A slash in a password makes the parsed host end early.
   */
  private static boolean holdsCredentials(Store store, String host, String typed) {
    if (store == Store.ADLS) {
      return SIGNATURE.matcher(typed).find()
          || (host.contains(":") && typed.contains("@") && !CONTAINER.matcher(host).matches());
    }
    boolean endsInPort = store == Store.HDFS && host.matches("[^:]*:\\d+");
    return host.contains("@") || (host.contains(":") && typed.contains("@") && !endsInPort);
  }

  private static String requireHost(
      ValidatedTaskEntry entry, String host, String what, String form) {
    if (host.isEmpty()) {
      throw entry.invalid(SettingKey.URI, "It names no %s. Write it as %s.".formatted(what, form));
    }
    return host;
  }

  private static String container(ValidatedTaskEntry entry, String host) {
    if (!CONTAINER.matcher(host).matches()) {
      throw entry.invalid(
          SettingKey.URI, "Write it as abfss://container@account.dfs.core.windows.net/path.");
    }
    return host;
  }

  private static String local(ValidatedTaskEntry entry, String host, String path) {
    if (!path.startsWith("/") || !(host.isEmpty() || host.equalsIgnoreCase("localhost"))) {
      throw entry.invalid(
          SettingKey.URI,
          "Controllers and minions could each take that for a different folder. Give an absolute"
              + " path, such as /data/orders, or an s3a:// URI.");
    }
    return "file:" + path;
  }

  private void requireStore(ValidatedTaskEntry entry, String declared) {
    if (!store.name().equalsIgnoreCase(declared)) {
      throw entry.invalid(
          SettingKey.FS, "The URI %s calls for %s. Correct one of the two.".formatted(text, store));
    }
  }
}
