package io.lakesync.core.mirror.settings;

import io.lakesync.core.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Reads the credential file that a setting names. No error quotes the path, which may be a secret
 * put under the wrong setting.
 */
final class CredentialFileReader {
  private CredentialFileReader() {}

  static Optional<String> text(ValidatedTaskEntry entry, SettingKey setting) {
    return entry
        .file(setting)
        .filter(path -> entry.readsKeyFiles())
        .map(path -> read(entry.name(setting), path));
  }

  static Optional<String> line(ValidatedTaskEntry entry, SettingKey setting) {
    if (!entry.readsKeyFiles()) {
      return entry.file(setting).map(path -> "unread");
    }
    Optional<String> key = text(entry, setting);
    if (key.filter(text -> text.lines().count() != 1).isPresent()) {
      throw new Refusal(
          "The file that " + entry.name(setting) + " names must hold the key alone, on one line.");
    }
    return key;
  }

  private static String read(String setting, String path) {
    try {
      return Files.readString(Path.of(path)).replace("\uFEFF", "").strip();
    } catch (IOException | InvalidPathException e) {
      throw new Refusal(
          "Cannot read the file that %s names (%s). Put it, as UTF-8 text, at that path on every"
                  .formatted(setting, e.getClass().getSimpleName())
              + " controller and minion.");
    }
  }
}
