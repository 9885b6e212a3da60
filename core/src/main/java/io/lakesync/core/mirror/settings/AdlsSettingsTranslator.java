package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Turns the ADLS credential files into Hadoop options. Each credential is tied to the table's
 * storage account, so that a path in the table's metadata cannot send it to another host.
 */
final class AdlsSettingsTranslator {
  static final String PROVIDER = "fs.azure.account.oauth.provider.type";

  private static final String AUTH_TYPE = "fs.azure.account.auth.type";
  private static final String CLIENT = "fs.azure.account.oauth2.client.";

  private AdlsSettingsTranslator() {}

  static Map<String, String> of(ValidatedTaskEntry entry, TableUri uri) {
    entry.requireAtMostOne(
        SettingKey.ADLS_ACCOUNT_KEY_FILE,
        SettingKey.ADLS_SAS_TOKEN_FILE,
        SettingKey.ADLS_CLIENT_SECRET_FILE);
    String account = "." + account(uri);
    Map<String, String> options = new HashMap<>();
    CredentialFileReader.line(entry, SettingKey.ADLS_ACCOUNT_KEY_FILE)
        .ifPresent(key -> options.put("fs.azure.account.key" + account, key));
    Optional<String> token = CredentialFileReader.line(entry, SettingKey.ADLS_SAS_TOKEN_FILE);
    if (token.isPresent()) {
      options.put(AUTH_TYPE + account, "SAS");
      options.put("fs.azure.sas.fixed.token" + account, token.get().replaceFirst("^\\?", ""));
    }
    Optional<String> secret = CredentialFileReader.line(entry, SettingKey.ADLS_CLIENT_SECRET_FILE);
    if (secret.isPresent()) {
      requireClient(entry, account);
      options.put(AUTH_TYPE + account, "OAuth");
      options.put(
          PROVIDER + account, "org.apache.hadoop.fs.azurebfs.oauth2.ClientCredsTokenProvider");
      options.put(CLIENT + "secret" + account, secret.get());
    }
    return options;
  }

  /** The host of the table's account, or empty for a table in another store. */
  static String account(TableUri uri) {
    return uri.store() == TableUri.Store.ADLS
        ? uri.host().substring(uri.host().indexOf('@') + 1)
        : "";
  }

  private static void requireClient(ValidatedTaskEntry entry, String account) {
    for (String option : List.of(CLIENT + "id", CLIENT + "endpoint")) {
      if (!entry.hadoop().containsKey(option) && !entry.hadoop().containsKey(option + account)) {
        throw new Refusal(
            "%s is set, but %s is not. Set that too, from the application's registration."
                .formatted(entry.name(SettingKey.ADLS_CLIENT_SECRET_FILE), option));
      }
    }
  }
}
