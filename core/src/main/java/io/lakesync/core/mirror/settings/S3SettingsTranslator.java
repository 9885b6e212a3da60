package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns the S3 settings into Hadoop options, reading any credential files. */
final class S3SettingsTranslator {
  private S3SettingsTranslator() {}

  static Map<String, String> of(ValidatedTaskEntry entry) {
    Map<String, String> options = new HashMap<>();
    entry
        .get(SettingKey.S3_REGION)
        .ifPresent(r -> options.put("fs.s3a.endpoint.region", r.toLowerCase(Locale.ROOT)));
    entry.endpoint(SettingKey.S3_ENDPOINT).ifPresent(e -> options.put("fs.s3a.endpoint", e));
    entry.get(SettingKey.S3_ROLE).ifPresent(role -> options.put("fs.s3a.assumed.role.arn", role));
    Optional<String> access =
        credential(entry, SettingKey.S3_ACCESS_KEY, SettingKey.S3_ACCESS_KEY_FILE);
    Optional<String> secret =
        credential(entry, SettingKey.S3_SECRET_KEY, SettingKey.S3_SECRET_KEY_FILE);
    if (access.isPresent() != secret.isPresent()) {
      SettingKey missing =
          access.isPresent() ? SettingKey.S3_SECRET_KEY_FILE : SettingKey.S3_ACCESS_KEY_FILE;
      throw new Refusal(
          "Only one of the S3 access key and secret key is set. Set %s too, or set neither to use"
                  .formatted(entry.name(missing))
              + " the AWS default chain.");
    }
    access.ifPresent(key -> options.put("fs.s3a.access.key", key));
    secret.ifPresent(key -> options.put("fs.s3a.secret.key", key));
    return options;
  }

  private static Optional<String> credential(
      ValidatedTaskEntry entry, SettingKey literal, SettingKey file) {
    entry.requireAtMostOne(literal, file);
    return entry.get(literal).or(() -> CredentialFileReader.line(entry, file));
  }
}
