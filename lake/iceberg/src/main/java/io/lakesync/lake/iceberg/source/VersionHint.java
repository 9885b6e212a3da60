package io.lakesync.lake.iceberg.source;

import io.lakesync.lake.common.ReadRefusedException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The content of a table's {@code version-hint.text}. Spark writes a number there. Other writers
 * name the metadata file, with or without its ending and its folder.
 *
 * @param stem the text without a folder or an ending, such as {@code 3} or {@code 00003-<uuid>}
 */
record VersionHint(String stem, long version) {
  static final String FILE = "version-hint.text";

  private static final Pattern FORM =
      Pattern.compile(
          "(v?([0-9]{1,18})(-[\\p{XDigit}-]{32,36})?)((\\.gz)?\\.metadata\\.json(\\.gz)?)?");

  /** Drops any folder, so that a hint can lead only to a file beside it. */
  static VersionHint parse(String text) {
    Matcher form = FORM.matcher(text.substring(text.lastIndexOf('/') + 1).strip());
    if (!form.matches()) {
      throw new ReadRefusedException(
          "its %s holds neither a version number nor a metadata file's name. Write the current one there."
              .formatted(FILE));
    }
    return new VersionHint(form.group(1), Long.parseLong(form.group(2)));
  }

  /** Whether the file's name has a random part, so that the next one's cannot be guessed. */
  boolean hasUuid() {
    return stem.contains("-");
  }
}
