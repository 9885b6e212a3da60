package io.lakesync.core.mirror.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.core.Refusal;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/**
 * Turns the GCS settings into storage options. The project id is unused, since reading needs none.
 */
final class GcsSettingsTranslator {
  static final String ENDPOINT_OPTION = "fs.gs.endpoint";

  private static final String KEY_OPTION = "fs.gs.service.account.key";

  private GcsSettingsTranslator() {}

  static Map<String, String> of(ValidatedTaskEntry entry) {
    for (String name : entry.hadoop().keySet()) {
      if (name.startsWith("fs.gs.")) {
        throw new Refusal(
            "%s is for Hadoop's GCS connector, which LakeSync does not use. Remove it; the key goes in %s and another address in %s."
                .formatted(
                    name,
                    entry.name(SettingKey.GCS_KEY_FILE),
                    entry.name(SettingKey.GCS_ENDPOINT)));
      }
    }
    entry.requireAtMostOne(SettingKey.GCS_KEY, SettingKey.GCS_KEY_FILE);
    Map<String, String> options = new HashMap<>();
    entry
        .endpoint(SettingKey.GCS_ENDPOINT)
        .ifPresent(e -> options.put(ENDPOINT_OPTION, e.contains("://") ? e : "https://" + e));
    entry
        .get(SettingKey.GCS_KEY)
        .ifPresent(
            key ->
                options.put(KEY_OPTION, checked(entry, SettingKey.GCS_KEY, decoded(entry, key))));
    CredentialFileReader.text(entry, SettingKey.GCS_KEY_FILE)
        .ifPresent(key -> options.put(KEY_OPTION, checked(entry, SettingKey.GCS_KEY_FILE, key)));
    return options;
  }

  private static String decoded(ValidatedTaskEntry entry, String base64) {
    try {
      return new String(Base64.getMimeDecoder().decode(base64), UTF_8).strip();
    } catch (IllegalArgumentException e) {
      throw notAKey(entry, SettingKey.GCS_KEY);
    }
  }

  private static String checked(ValidatedTaskEntry entry, SettingKey setting, String json) {
    if (!json.contains("\"private_key\"")) {
      throw notAKey(entry, setting);
    }
    return json;
  }

  private static Refusal notAKey(ValidatedTaskEntry entry, SettingKey setting) {
    return new Refusal(
        "%s does not give a service account's key. Give the %s of the whole JSON key file that Google issued."
            .formatted(entry.name(setting), setting == SettingKey.GCS_KEY ? "Base64" : "path"));
  }
}
