package io.lakesync.cli.mirror;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.lake.api.Location;
import java.text.Normalizer;
import java.util.Optional;

/**
 * One entry of a catalog's namespace, or of a folder of tables.
 *
 * @param name its name within the namespace or the folder
 * @param kind its format, or a phrase that says what else it is
 * @param skipped whether it is known not to be a table of the wanted formats
 */
public record ListedSourceTable(
    String name, String kind, boolean skipped, CommandLineSettings entry) {

  public Location location() {
    return entry.parseAsAny().location();
  }

  /** Empty if a Pinot name cannot spell the table's letters, even without their accents. */
  public Optional<PinotTableName> pinotName(String prefix) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
    String letters = plain.replaceAll("[^\\p{L}\\p{N}]", "");
    return letters.matches("[A-Za-z0-9]+")
        ? Optional.of(new PinotTableName(prefix + PinotTableName.after(plain).text()))
        : Optional.empty();
  }

  /** Reads the table's metadata. If the listing found no one format, this says why. */
  public DetectedSourceTable read() {
    Optional<String> format = TaskType.ofFormat(kind).map(TaskType::format);
    return DetectedSourceTable.read(entry, format);
  }
}
