package io.lakesync.core.mirror.settings;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Restricts a machine's own Google or Azure identity to that cloud's hosts. Every request carries
 * the identity's token, so any other host that received one could act as the machine. Its AWS
 * identity signs a REST catalog's requests only for AWS's own catalogs.
 */
final class MachineTokenHostAllowlist {
  private static final Pattern GOOGLE =
      Pattern.compile("https://[\\w.-]+\\.googleapis\\.com(:443)?(/.*)?");
  private static final Pattern AZURE =
      Pattern.compile(
          "[\\w.-]+\\.(core\\.(windows\\.net|usgovcloudapi\\.net|chinacloudapi\\.cn)|fabric\\.microsoft\\.com)");
  private static final Pattern AWS_CATALOG =
      Pattern.compile(
          "(?i)https://(s3tables|glue)(-fips)?\\.[a-z]{2,4}(-[a-z]+){1,3}-\\d+\\.(amazonaws\\.com(\\.cn)?|api\\.aws)(:443)?(/.*)?");
  private static final Pattern AZURE_IDENTITY =
      Pattern.compile(".*(Msi|WorkloadIdentity)TokenProvider.*", Pattern.DOTALL);

  private MachineTokenHostAllowlist() {}

  /**
   * Checks the options, and returns them with any Azure identity tied to one storage account, so
   * that a path in the table's metadata cannot send the token to another host.
   *
   * @param account the host of the table's Azure account, or empty if its URI has none
   */
  static Map<String, String> confined(
      ValidatedTaskEntry entry, Map<String, String> options, String account) {
    String endpoint = options.get(GcsSettingsTranslator.ENDPOINT_OPTION);
    if (endpoint != null
        && !GOOGLE.matcher(endpoint).matches()
        && entry.get(SettingKey.GCS_KEY).or(() -> entry.get(SettingKey.GCS_KEY_FILE)).isEmpty()) {
      throw AllowedFolders.needsEverything(
          "%s is not under googleapis.com, and would get the machine's Google token. Set %s"
              .formatted(entry.name(SettingKey.GCS_ENDPOINT), entry.name(SettingKey.GCS_KEY_FILE)));
    }
    requireOwnKeysOutsideAws(entry, options);
    Map<String, String> confined = new HashMap<>(options);
    options.forEach(
        (name, value) -> {
          if (name.startsWith(AdlsSettingsTranslator.PROVIDER)
              && AZURE_IDENTITY.matcher(value).matches()) {
            String named =
                name.substring(AdlsSettingsTranslator.PROVIDER.length()).replaceFirst("^\\.", "");
            String host = named.isEmpty() ? account : named;
            if (!AZURE.matcher(host).matches()) {
              throw AllowedFolders.needsEverything(
                  "%s could send the machine's token to a host that is not Azure's. Name the account, as in %s.ACCOUNT.dfs.core.windows.net"
                      .formatted(name, AdlsSettingsTranslator.PROVIDER));
            }
            confined.remove(name);
            confined.putIfAbsent(AdlsSettingsTranslator.PROVIDER + "." + host, value);
          }
        });
    return confined;
  }

  private static void requireOwnKeysOutsideAws(
      ValidatedTaskEntry entry, Map<String, String> options) {
    boolean ownKeysAlone =
        (entry.get(SettingKey.S3_ACCESS_KEY).isPresent()
                || entry.get(SettingKey.S3_ACCESS_KEY_FILE).isPresent())
            && options.keySet().stream().noneMatch(name -> name.endsWith("credentials.provider"));
    if (entry.get(SettingKey.CATALOG_SIGNING_NAME).isPresent()
        && !ownKeysAlone
        && !AWS_CATALOG.matcher(entry.endpoint(SettingKey.CATALOG_URI).orElse("")).matches()) {
      throw AllowedFolders.needsEverything(
          "%s is neither S3 Tables nor Glue, and would get requests signed with the machine's AWS identity. Set %s and its secret, and no credentials provider"
              .formatted(
                  entry.name(SettingKey.CATALOG_URI), entry.name(SettingKey.S3_ACCESS_KEY_FILE)));
    }
  }
}
