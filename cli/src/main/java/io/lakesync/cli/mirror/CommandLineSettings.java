package io.lakesync.cli.mirror;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.AllowedFolders;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.SecretRedactor;
import io.lakesync.core.mirror.settings.SettingKey;
import io.lakesync.core.mirror.settings.TaskType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A mirror's settings as given by a URI and {@code --set} options, before the source's format is
 * known.
 */
public final class CommandLineSettings {
  private static final String EVERY_MINUTE = "0 * * * * ?";
  private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:");
  private static final Pattern SOURCE_PREFIX = Pattern.compile("(?i)^\\w+\\.ingestion\\.table\\.");
  private static final Pattern SOURCE_KEY =
      Pattern.compile("(?i)(s3|gcs|adls|catalog)\\..*|fs|uri|name|ref|payloadJar");
  private static final Pattern CATALOG_KEY = Pattern.compile("(?i)catalog\\..*");
  private static final List<SettingKey> FILES =
      List.of(
          SettingKey.S3_ACCESS_KEY_FILE,
          SettingKey.S3_SECRET_KEY_FILE,
          SettingKey.GCS_KEY_FILE,
          SettingKey.ADLS_ACCOUNT_KEY_FILE,
          SettingKey.ADLS_SAS_TOKEN_FILE,
          SettingKey.ADLS_CLIENT_SECRET_FILE,
          SettingKey.CATALOG_TOKEN_FILE,
          SettingKey.CATALOG_CLIENT_SECRET_FILE,
          SettingKey.PAYLOAD_JAR);
  private static final Map<SettingKey, SettingKey> FILE_OF_LITERAL =
      Map.of(
          SettingKey.S3_ACCESS_KEY,
          SettingKey.S3_ACCESS_KEY_FILE,
          SettingKey.S3_SECRET_KEY,
          SettingKey.S3_SECRET_KEY_FILE,
          SettingKey.GCS_KEY,
          SettingKey.GCS_KEY_FILE);

  private final String uri;
  private final Map<String, String> typed;

  private CommandLineSettings(String uri, Map<String, String> typed) {
    // A setting's value is trimmed, so without the slash it would name another folder.
    boolean endsInSpace = !hasKeyMatching(typed, CATALOG_KEY) && !uri.equals(uri.stripTrailing());
    this.uri = endsInSpace ? uri + "/" : uri;
    this.typed = typed;
  }

  /**
   * Takes the source's URI or local path, or its name in the catalog that is set, and settings of
   * the form {@code KEY=VALUE}.
   */
  public static CommandLineSettings of(String uri, List<String> settings) {
    String root = uri.strip();
    if (root.isEmpty()) {
      throw new Refusal("The URI is empty. Give the root of the source table.");
    }
    Map<String, String> typed = new LinkedHashMap<>();
    for (String setting : settings) {
      int equals = setting.indexOf('=');
      if (equals < 1) {
        throw new Refusal("--set takes KEY=VALUE, with no space around the equals sign.");
      }
      typed.put(setting.substring(0, equals).strip(), setting.substring(equals + 1).strip());
    }
    boolean local = !hasKeyMatching(typed, CATALOG_KEY) && !SCHEME.matcher(root).lookingAt();
    return new CommandLineSettings(local ? absolute(root) : root, typed);
  }

  public String uri() {
    return uri;
  }

  public boolean hasSecrets() {
    return types().stream().anyMatch(type -> !secretKeys(type).isEmpty());
  }

  /** The formats that the source can have, as far as its settings tell. */
  List<TaskType> types() {
    String catalog = namesCatalog() ? value("catalog.type").orElse("rest") : "";
    if (catalog.equalsIgnoreCase("rest") || value("ref").isPresent()) {
      return List.of(TaskType.ICEBERG);
    }
    return List.of(TaskType.values());
  }

  boolean namesCatalog() {
    return hasKeyMatching(typed, CATALOG_KEY);
  }

  /** The same settings for a table in this folder or namespace. */
  CommandLineSettings child(String name) {
    String parent = namesCatalog() ? uri + "." : uri.replaceFirst("/*$", "/");
    return new CommandLineSettings(parent + name, typed);
  }

  /** The settings that would hold this source's keys in files. */
  List<SettingKey> keyFiles() {
    if (uri.regionMatches(true, 0, "gs:", 0, 3)) {
      return List.of(SettingKey.GCS_KEY_FILE);
    }
    return uri.matches("(?is)(abfs|wasb).*")
        ? List.of(
            SettingKey.ADLS_ACCOUNT_KEY_FILE,
            SettingKey.ADLS_SAS_TOKEN_FILE,
            SettingKey.ADLS_CLIENT_SECRET_FILE)
        : List.of(SettingKey.S3_ACCESS_KEY_FILE, SettingKey.S3_SECRET_KEY_FILE);
  }

  /** The settings that {@link #stored} leaves out. */
  List<String> secretKeys(TaskType type) {
    return entry(type).keySet().stream().filter(SecretRedactor::isSecret).toList();
  }

  /** The task entry to store, without secrets, since Pinot shows and logs table configs. */
  Map<String, String> stored(TaskType type) {
    Map<String, String> entry = entry(type);
    entry.keySet().removeIf(SecretRedactor::isSecret);
    return entry;
  }

  /**
   * The settings with which this command reads the source. A literal key replaces its key file,
   * which may exist only on Pinot's machines.
   */
  MirrorSettings parse(TaskType type) {
    Map<String, String> entry = entry(type);
    FILE_OF_LITERAL.forEach(
        (literal, file) -> {
          if (entry.containsKey(literal.in(type))) {
            entry.remove(file.in(type));
          }
        });
    return MirrorSettings.parse(type, entry, AllowedFolders.ANY);
  }

  /** Why a cluster with the default allowed folders would refuse the stored entry, if it would. */
  Optional<String> refusalByDefault(TaskType type) {
    try {
      MirrorSettings.withoutKeyFiles(type, stored(type), AllowedFolders.DEFAULT);
      return Optional.empty();
    } catch (Refusal refusal) {
      return Optional.of(
          "Unless the cluster allows more than the default, it will refuse this table: "
              + refusal.getMessage());
    }
  }

  /** Parses the settings as the first task type that accepts them, to detect the format with. */
  MirrorSettings parseAsAny() {
    List<Refusal> refusals = new ArrayList<>();
    for (TaskType type : types()) {
      try {
        return parse(type);
      } catch (Refusal refusal) {
        refusals.add(refusal);
      }
    }
    throw refusals.get(0);
  }

  private Map<String, String> entry(TaskType type) {
    Map<String, String> entry = new LinkedHashMap<>();
    String source = (namesCatalog() ? SettingKey.NAME : SettingKey.URI).in(type);
    entry.put(source, uri);
    entry.put(SettingKey.SCHEDULE.in(type), EVERY_MINUTE);
    typed.forEach((key, value) -> entry.put(fullKeyName(key, type), value));
    if (!uri.equals(entry.get(source))) {
      throw new Refusal(
          "The source's URI or name is an argument of its own. Remove it from --set.");
    }
    entry.values().removeIf(String::isEmpty);
    FILES.forEach(file -> entry.computeIfPresent(file.in(type), (key, path) -> absolute(path)));
    return entry;
  }

  private Optional<String> value(String sourceKey) {
    return typed.entrySet().stream()
        .filter(setting -> withoutPrefix(setting.getKey()).equalsIgnoreCase(sourceKey))
        .map(Map.Entry::getValue)
        .filter(value -> !value.isEmpty())
        .findAny();
  }

  private static boolean hasKeyMatching(Map<String, String> typed, Pattern sourceKey) {
    return typed.keySet().stream()
        .map(CommandLineSettings::withoutPrefix)
        .anyMatch(sourceKey.asMatchPredicate());
  }

  private static String withoutPrefix(String key) {
    return SOURCE_PREFIX.matcher(key).replaceFirst("");
  }

  private static String fullKeyName(String key, TaskType type) {
    String withoutPrefix = withoutPrefix(key);
    String full = SOURCE_KEY.matcher(withoutPrefix).matches() ? type.key(withoutPrefix) : key;
    return SettingKey.of(type).stream()
        .map(known -> known.in(type))
        .filter(full::equalsIgnoreCase)
        .findAny()
        .orElse(full);
  }

  /** Makes a path absolute, since controllers and minions have other working folders. */
  private static String absolute(String path) {
    return Path.of(path).toAbsolutePath().normalize().toString();
  }
}
