package io.lakesync.cli.mirror;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.lake.api.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds out a source table's format, from its catalog or from the metadata in its folder. */
final class SourceFormatDetector {
  private final CommandLineSettings entry;
  private final Optional<TaskType> asked;

  /** The format is the value of {@code --format}, if that was given. */
  SourceFormatDetector(CommandLineSettings entry, Optional<String> format) {
    this.entry = entry;
    this.asked = format.map(SourceFormatDetector::named);
  }

  /** The source's location, which is the same in every format. */
  Location location() {
    return asked.map(entry::parse).orElseGet(entry::parseAsAny).location();
  }

  /** The formats that {@code --format} and the settings leave open. */
  List<TaskType> candidates() {
    return asked.map(List::of).orElseGet(entry::types);
  }

  TaskType detect() {
    Location location = location();
    if (location.catalogType().isPresent()) {
      return asked.orElseGet(() -> inCatalog(location));
    }
    List<TaskType> found = inFolder();
    if (found.isEmpty()) {
      throw new Refusal(
          "There is no table at %s: no %s metadata was found. Give the table's root folder. For a folder of tables, run init without --name."
              .formatted(location, names(candidates(), " or ")));
    }
    if (found.size() > 1) {
      throw new Refusal(
          "%s holds both %s metadata. Choose one with --format."
              .formatted(location, names(found, " and ")));
    }
    return found.get(0);
  }

  /** The candidates whose metadata the source's folder holds. */
  List<TaskType> inFolder() {
    Location location = location();
    List<TaskType> found = new ArrayList<>(candidates());
    found.removeIf(type -> !FormatAndCatalogServiceLoader.reader(type).holdsTable(location));
    if (found.size() > 1) {
      // UniForm and XTable keep Iceberg metadata beside a table's own, as a copy that lags.
      found.remove(TaskType.ICEBERG);
    }
    return found;
  }

  static String names(List<TaskType> types, String conjunction) {
    return types.stream().map(TaskType::format).collect(Collectors.joining(conjunction));
  }

  private static TaskType inCatalog(Location location) {
    String kind = FormatAndCatalogServiceLoader.browser(location).describe(location).kind();
    return TaskType.ofFormat(kind)
        .orElseThrow(
            () ->
                new Refusal(
                    "%s is %s. Name a Delta, Hudi or Iceberg table.".formatted(location, kind)));
  }

  private static TaskType named(String format) {
    return TaskType.ofFormat(format.strip())
        .orElseThrow(
            () ->
                new Refusal(
                    "--format takes %s, not \"%s\"."
                        .formatted(names(List.of(TaskType.values()), " or "), format)));
  }
}
