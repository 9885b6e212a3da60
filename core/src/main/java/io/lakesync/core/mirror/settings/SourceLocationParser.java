package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Location;
import java.util.Map;
import java.util.Optional;

/**
 * Reads the source table's location from a task entry: its URI, and the options to open it with.
 */
final class SourceLocationParser {
  private SourceLocationParser() {}

  static Location parse(ValidatedTaskEntry entry) {
    Map<String, String> options = HadoopOptionAllowlist.of(entry);
    entry.file(SettingKey.PAYLOAD_JAR).ifPresent(jar -> options.put("hudi.payloadJar", jar));
    entry.get(SettingKey.REF).ifPresent(ref -> options.put("iceberg.ref", ref));
    Optional<Location> named = CatalogSettingsTranslator.of(entry);
    if (named.isPresent()) {
      options.putAll(named.get().options());
      add(TableUri.Store.S3, S3SettingsTranslator.of(entry), options);
      add(TableUri.Store.GCS, GcsSettingsTranslator.of(entry), options);
      return new Location(named.get().uri(), confined(entry, options, ""));
    }
    TableUri uri = TableUri.of(entry);
    Map<String, String> storeOptions =
        switch (uri.store()) {
          case S3 -> S3SettingsTranslator.of(entry);
          case GCS -> GcsSettingsTranslator.of(entry);
          case ADLS -> AdlsSettingsTranslator.of(entry, uri);
          case LOCAL, HDFS -> Map.of();
        };
    add(uri.store(), storeOptions, options);
    return new Location(uri.text(), confined(entry, options, AdlsSettingsTranslator.account(uri)));
  }

  private static Map<String, String> confined(
      ValidatedTaskEntry entry, Map<String, String> options, String azureAccount) {
    S3AccessPointValidator.check(entry, options);
    if (entry.folders().allowsEverything()) {
      return options;
    }
    HadoopOptionAllowlist.refusePlaceholders(options);
    return MachineTokenHostAllowlist.confined(entry, options, azureAccount);
  }

  private static void add(
      TableUri.Store store, Map<String, String> storeOptions, Map<String, String> options) {
    storeOptions.forEach(
        (key, value) -> {
          String direct = options.put(key, value);
          if (direct != null && !direct.replaceAll("/+$", "").equalsIgnoreCase(value)) {
            throw new Refusal(
                "%s disagrees with the table's own %s setting for it. Remove one."
                    .formatted(key, store));
          }
        });
  }
}
