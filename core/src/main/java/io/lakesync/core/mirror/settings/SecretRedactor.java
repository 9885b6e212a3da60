package io.lakesync.core.mirror.settings;

import io.lakesync.lake.api.Location;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Removes a source location's secrets from text, before that is logged, stored or shown. */
public final class SecretRedactor {
  public static final SecretRedactor NONE = new SecretRedactor(List.of());

  /** The names of secret Hadoop options. An Azure option may end in an account's host name. */
  private static final Pattern SECRET_OPTION =
      Pattern.compile(
          ".*(secret|password|token|[.-]key|\\.key\\..*|external\\.id)"
              + "|fs\\.azure\\..*(secret|password|-key|(fixed|refresh)\\.token(?!\\.endpoint))\\..*");

  /** A line of a private key, or the signature in a SAS token, which a message may quote alone. */
  private static final Pattern SECRET_PART = Pattern.compile("[A-Za-z0-9+/%]{32,}");

  private static final List<String> SECRET_SETTINGS =
      List.of(
          ".accesskey",
          ".secretkey",
          ".keycontentbase64",
          ".catalog.token",
          ".catalog.clientsecret");

  private final List<String> values;

  private SecretRedactor(List<String> values) {
    this.values = values;
  }

  public static SecretRedactor of(Location location) {
    return new SecretRedactor(
        location.options().entrySet().stream()
            .filter(option -> isSecret(option.getKey()))
            .map(Map.Entry::getValue)
            .flatMap(SecretRedactor::wholeAndParts)
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList());
  }

  /** Whether a setting or a Hadoop option of this name holds a secret. */
  public static boolean isSecret(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    return SettingKey.isHadoopOption(lower)
        ? SECRET_OPTION.matcher(lower).matches()
        : SECRET_SETTINGS.stream().anyMatch(lower::endsWith);
  }

  public String redact(String text) {
    String redacted = text;
    for (String value : values) {
      redacted = redacted.replace(value, "****");
    }
    return redacted;
  }

  private static Stream<String> wholeAndParts(String value) {
    return Stream.concat(
        Stream.of(value),
        SECRET_PART.matcher(value.replace("\\n", " ")).results().map(MatchResult::group));
  }
}
