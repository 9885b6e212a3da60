package io.lakesync.core.swap.run;

import io.lakesync.core.Refusal;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SwapStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * The data segments that a plan could keep: an interrupted swap's uploads first, then the live
 * ones.
 */
record ExistingDataSegments(Map<String, Provenance.Data> segments) {
  /**
   * Reads their provenance. A masked segment whose base someone has deleted is left out.
   *
   * @throws Refusal if the table has foreign segments that may not be replaced
   */
  static ExistingDataSegments read(
      SwapStore store, LineageAndPlacement view, boolean replaceForeign) {
    ForeignSegmentValidator.check(view.visible(), replaceForeign);
    List<String> names =
        Stream.concat(
                view.uploaded().stream().filter(name -> !view.placement().of(name).allFailed()),
                view.visible().stream().filter(SegmentNames::isOurs).sorted())
            .toList();
    Map<String, SwapStore.SegmentRecord> records = store.records(names);
    Map<String, Provenance.Data> segments = new LinkedHashMap<>();
    for (String name : names) {
      SwapStore.SegmentRecord record = records.get(name);
      if (record != null && record.provenance().orElse(null) instanceof Provenance.Data data) {
        segments.put(name, data);
      }
    }
    ExistingDataSegments all = new ExistingDataSegments(segments);
    if (names.stream().noneMatch(SegmentNames::isMasked)) {
      return all;
    }
    Set<String> recorded = store.recordedSegments();
    return all.only((name, data) -> recorded.contains(SegmentNames.baseOf(name)));
  }

  /** Those that have what a mask needs: a row map, in which each file appears once. */
  Set<String> withRowMaps() {
    return only((name, data) ->
            !data.rowMap().isEmpty() && Set.copyOf(data.files()).size() == data.files().size())
        .segments()
        .keySet();
  }

  ExistingDataSegments without(Set<String> names) {
    return only((name, data) -> !names.contains(name));
  }

  /** Those that have the version's recipe, sort and partitioning. */
  ExistingDataSegments madeFor(SnapshotWithRecipe version) {
    String recipe = version.recipe().hash();
    return only(
        (name, data) -> data.recipe().equals(recipe) && data.layout().equals(version.layout()));
  }

  private ExistingDataSegments only(BiPredicate<String, Provenance.Data> wanted) {
    Map<String, Provenance.Data> rest = new LinkedHashMap<>(segments);
    rest.entrySet().removeIf(segment -> !wanted.test(segment.getKey(), segment.getValue()));
    return new ExistingDataSegments(rest);
  }
}
