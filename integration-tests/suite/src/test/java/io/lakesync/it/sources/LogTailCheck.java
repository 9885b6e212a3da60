package io.lakesync.it.sources;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows a table from snapshot to snapshot, and checks that the earlier slices with {@link
 * LakeTable#changedSlices} make the later ones, bounds included.
 */
public final class LogTailCheck {
  private final Map<Slice, String> boundsBySlice = new HashMap<>();
  private @Nullable Snapshot last;

  /** Moves on to the latest snapshot. False if the tail told nothing, as at the first call. */
  public boolean follow(LakeTable table) {
    Snapshot latest = table.latest();
    List<Field> columns = latest.columns();
    Map<Slice, String> expected = new HashMap<>();
    Optional<Set<String>> removed =
        Optional.ofNullable(last)
            .flatMap(from -> table.changedSlices(from, latest, columns, into(expected)));
    if (removed.isPresent()) {
      boundsBySlice.keySet().removeIf(slice -> removed.get().contains(table.keyOf(slice)));
      assertThat(expected.keySet()).noneMatch(boundsBySlice::containsKey);
      expected.putAll(boundsBySlice);
    }
    boundsBySlice.clear();
    table.slices(latest, columns, into(boundsBySlice));
    assertThat(expected).isEqualTo(removed.isPresent() ? boundsBySlice : Map.of());
    last = latest;
    return removed.isPresent();
  }

  /** As {@link #follow(LakeTable)}, for a table in a local folder. */
  public boolean follow(String format, String uri) {
    String root = uri.startsWith("file:") ? uri : "file:" + uri;
    try (LakeTable table = LakeRows.format(format).open(new Location(root, Map.of()))) {
      return follow(table);
    }
  }

  private static BiConsumer<Slice, List<Bounds>> into(Map<Slice, String> slices) {
    return (slice, bounds) -> slices.put(slice, bounds.toString());
  }
}
