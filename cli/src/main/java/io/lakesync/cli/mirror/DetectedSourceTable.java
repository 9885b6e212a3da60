package io.lakesync.cli.mirror;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.SecretRedactor;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeFormat;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/**
 * A source table whose format has been detected, with the snapshot that its mirror would start
 * from.
 */
public record DetectedSourceTable(
    CommandLineSettings entry, MirrorSettings settings, Snapshot snapshot) {
  /** Reads the table's metadata, detecting the format if none is given. */
  public static DetectedSourceTable read(CommandLineSettings entry, Optional<String> format) {
    List<LakeFormat> candidates =
        format
            .map(name -> List.of(named(name)))
            .orElseGet(
                () -> installed().stream().filter(f -> entry.types().contains(type(f))).toList());
    Location location =
        (format.isPresent() ? entry.parse(type(candidates.get(0))) : entry.parseAsAny()).location();
    try {
      LakeFormat found = detect(candidates, location);
      MirrorSettings settings = entry.parse(type(found));
      try (LakeTable table = found.open(settings.location())) {
        return new DetectedSourceTable(
            entry, settings, settings.pinnedSnapshot().map(table::at).orElseGet(table::latest));
      }
    } catch (LakeException e) {
      throw new Refusal(SecretRedactor.of(location).redact(String.valueOf(e.getMessage())), e);
    }
  }

  private static LakeFormat detect(List<LakeFormat> candidates, Location location) {
    List<LakeFormat> found =
        new ArrayList<>(candidates.stream().filter(f -> f.holdsTable(location)).toList());
    if (found.size() > 1) {
      // UniForm and XTable keep Iceberg metadata beside a table's own, as a copy that lags.
      found.removeIf(format -> type(format) == TaskType.ICEBERG);
    }
    if (found.isEmpty()) {
      throw new Refusal(
          "There is no table at %s: no %s metadata was found. Give the table's root folder."
              .formatted(location, names(candidates, " or ")));
    }
    if (found.size() > 1) {
      throw new Refusal(
          "%s holds both %s metadata. Choose one with --format."
              .formatted(location, names(found, " and ")));
    }
    return found.get(0);
  }

  private static LakeFormat named(String name) {
    return installed().stream()
        .filter(format -> format.name().equalsIgnoreCase(name.strip()))
        .findAny()
        .orElseThrow(
            () ->
                new Refusal(
                    "--format takes %s, not \"%s\".".formatted(names(installed(), " or "), name)));
  }

  private static List<LakeFormat> installed() {
    return ServiceLoader.load(LakeFormat.class).stream()
        .map(ServiceLoader.Provider::get)
        .sorted(Comparator.comparing(LakeFormat::name))
        .toList();
  }

  private static TaskType type(LakeFormat format) {
    return TaskType.ofFormat(format.name()).orElseThrow();
  }

  private static String names(List<LakeFormat> formats, String conjunction) {
    return formats.stream().map(LakeFormat::name).collect(Collectors.joining(conjunction));
  }
}
