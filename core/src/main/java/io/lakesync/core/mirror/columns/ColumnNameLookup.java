package io.lakesync.core.mirror.columns;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.settings.SettingKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Finds a column by its exact name, or else by the one name that differs only in letter case. */
final class ColumnNameLookup<T> {
  private final Function<T, String> nameOf;
  private final Map<String, List<T>> ignoringCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  ColumnNameLookup(List<T> columns, Function<T, String> nameOf) {
    this.nameOf = nameOf;
    for (T column : columns) {
      ignoringCase.computeIfAbsent(nameOf.apply(column), name -> new ArrayList<>()).add(column);
    }
  }

  Optional<T> find(String name) {
    List<T> candidates = ignoringCase.getOrDefault(name, List.of());
    Optional<T> exact = candidates.stream().filter(c -> nameOf.apply(c).equals(name)).findAny();
    if (exact.isEmpty() && candidates.size() > 1) {
      throw new Refusal(
          "\"%s\" could mean any of %s. Name one exactly, with a %s* setting."
              .formatted(name, candidates.stream().map(nameOf).toList(), SettingKey.COLUMN_PREFIX));
    }
    return exact.or(() -> candidates.stream().findAny());
  }
}
