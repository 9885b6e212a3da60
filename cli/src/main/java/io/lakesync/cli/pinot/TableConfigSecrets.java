package io.lakesync.cli.pinot;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.core.mirror.settings.SecretRedactor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the secrets in a table config, those of Pinot and of other tasks too, and hides them. */
public final class TableConfigSecrets {
  public static final String HIDDEN = "****";

  private static final Pattern OTHER_SECRET =
      Pattern.compile(
          "(?i).*(secret|password|token|credentials?|jaas\\.config|(secret|access|api|private)[._-]?key)");

  private static final Pattern URL_SECRET =
      Pattern.compile(
          "(?i)(?<=://)[^/@:\\s\"]*:[^/@\\s\"]*(?=@)|(?<=[?&](?:sig|token|password)=)[^&\\s\"]+");

  private TableConfigSecrets() {}

  /** Whether a key of this name holds a secret. */
  public static boolean isSecret(String key) {
    return SecretRedactor.isSecret(key) || OTHER_SECRET.matcher(key.strip()).matches();
  }

  /** Hides the config's secrets in a message, which may quote the config or a part of it. */
  public static String redact(String message, JsonNode config) {
    List<String> secrets = new ArrayList<>();
    collect(config, secrets);
    secrets.sort(Comparator.comparingInt(String::length).reversed());
    String redacted = message.replace(config.toString(), "{...}");
    for (String secret : secrets) {
      redacted = redacted.replace(secret, HIDDEN);
    }
    return redactUrls(redacted);
  }

  /** Hides the log-in and the signature of any URL in the text. */
  public static String redactUrls(String text) {
    return URL_SECRET.matcher(text).replaceAll(HIDDEN);
  }

  private static void collect(JsonNode node, List<String> secrets) {
    node.forEachEntry(
        (key, value) -> {
          if (isSecret(key) && value.isTextual() && !value.asText().isBlank()) {
            secrets.add(value.asText());
          }
        });
    node.forEach(child -> collect(child, secrets));
  }
}
