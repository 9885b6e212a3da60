package io.lakesync.generator.run;

import io.lakesync.common.Listed;
import io.lakesync.common.Refusal;
import io.lakesync.common.provenance.Provenance;
import io.lakesync.common.provenance.SegmentNames;
import io.lakesync.common.swap.MirrorStore;
import io.lakesync.common.swap.View;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The data segments at hand: an interrupted swap's uploads first, then the live ones. */
record Stock(Map<String, Provenance.Data> segments) {
  private static final int NAMES_SHOWN = 3;

  /**
   * Reads their provenance.
   *
   * @throws Refusal if the table has foreign segments that may not be replaced
   */
  static Stock take(MirrorStore store, View view, boolean replaceForeign) {
    refuseForeign(view.visible(), replaceForeign);
    List<String> names =
        Stream.concat(
                view.uploaded().stream().filter(name -> !view.placement().of(name).allFailed()),
                view.visible().stream().filter(SegmentNames::isOurs).sorted())
            .toList();
    Map<String, MirrorStore.SegmentRecord> records = store.records(names);
    Map<String, Provenance.Data> segments = new LinkedHashMap<>();
    for (String name : names) {
      MirrorStore.SegmentRecord record = records.get(name);
      if (record != null && record.provenance().orElse(null) instanceof Provenance.Data data) {
        segments.put(name, data);
      }
    }
    return new Stock(segments);
  }

  Stock without(Set<String> names) {
    Map<String, Provenance.Data> rest = new LinkedHashMap<>(segments);
    rest.keySet().removeAll(names);
    return new Stock(rest);
  }

  Map<String, Provenance.Data> madeBy(String recipe) {
    Map<String, Provenance.Data> matching = new LinkedHashMap<>(segments);
    matching.values().removeIf(data -> !data.recipe().equals(recipe));
    return matching;
  }

  private static void refuseForeign(Set<String> visible, boolean replaceForeign) {
    List<String> foreign = visible.stream().filter(s -> !SegmentNames.isOurs(s)).sorted().toList();
    boolean firstSwap = foreign.size() == visible.size();
    if (foreign.isEmpty() || (firstSwap && replaceForeign)) {
      return;
    }
    throw new Refusal(
        "The table has foreign segments, which LakeSync did not make: %s. %s"
            .formatted(
                Listed.of(foreign, NAMES_SHOWN),
                firstSwap
                    ? "Delete them, or set lakesync.replaceForeignSegments to true to let the first"
                        + " swap replace them."
                    : "Delete them, and stop whatever uploads them;"
                        + " lakesync.replaceForeignSegments covers only the first swap."));
  }
}
