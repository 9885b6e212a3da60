package io.lakesync.cli.mirror;

import io.lakesync.cli.columns.ColumnFlags;
import io.lakesync.cli.columns.FlagColumnNameMatcher;
import io.lakesync.cli.columns.SelectedColumns;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.SecretRedactor;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Snapshot;
import java.util.Optional;

/**
 * A source table whose format has been detected, with the snapshot that its mirror would start
 * from.
 */
public record DetectedSourceTable(
    CommandLineSettings entry, MirrorSettings settings, Snapshot snapshot) {
  /** Reads the table's metadata, detecting the format if none is given. */
  public static DetectedSourceTable read(CommandLineSettings entry, Optional<String> format) {
    SourceFormatDetector detector = new SourceFormatDetector(entry, format);
    try {
      MirrorSettings settings = entry.parse(detector.detect());
      try (LakeTable table =
          FormatAndCatalogServiceLoader.reader(settings.type()).open(settings.location())) {
        return new DetectedSourceTable(
            entry, settings, settings.pinnedSnapshot().map(table::at).orElseGet(table::latest));
      }
    } catch (LakeException e) {
      throw withoutSecrets(e, detector.location());
    }
  }

  public SelectedColumns selectColumns(ColumnFlags flags, FlagColumnNameMatcher matcher) {
    return new SelectedColumns(snapshot.columns(), settings, flags, matcher);
  }

  LakeTable open() {
    return FormatAndCatalogServiceLoader.reader(settings.type()).open(settings.location());
  }

  static Refusal withoutSecrets(LakeException failure, Location location) {
    return new Refusal(
        SecretRedactor.of(location).redact(String.valueOf(failure.getMessage())), failure);
  }
}
