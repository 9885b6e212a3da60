package io.lakesync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Fails if the model's metadata, deep store or lineage lacks what a masked segment needs, or keeps
 * what nothing needs.
 *
 * @param deletedByHand what a user has deleted, which is Pinot's to remove
 */
record StorageChecker(
    PinotModel pinot, Map<String, SegmentContent> contents, Set<String> deletedByHand) {
  /** Holds at every instant. */
  void requireNeededBases() {
    Lineage lineage = pinot.peek();
    Set<String> needing = lineage.visible(pinot.assigned);
    lineage.open().ifPresent(swap -> needing.addAll(swap.hidden()));
    for (String base : SegmentNames.basesOf(needing)) {
      if (!deletedByHand.contains(base) && !isWhole(base)) {
        throw new AssertionError("The base " + base + " is deleted under one of " + needing);
      }
    }
  }

  /** Whether the lineage names just the bases in use, and all of those have their metadata. */
  boolean isTidy() {
    Set<String> bases = SegmentNames.basesOf(pinot.assigned);
    return namesInLineage().equals(bases)
        && pinot.metadata.keySet().containsAll(bases)
        && pinot.peek().entries().values().stream().noneMatch(entry -> entry.to().isEmpty());
  }

  /** Holds once the tombstones have expired. */
  void requireOnly(Set<String> live) {
    Set<String> bases = SegmentNames.basesOf(live);
    Set<String> needed = new HashSet<>(live);
    needed.addAll(bases);
    assertThat(namesInLineage()).as("names left in the lineage").isEqualTo(bases);
    assertThat(isTidy()).as("a tidy lineage").isTrue();
    assertThat(pinot.assigned).as("segments left on servers").isEqualTo(live);
    assertThat(pinot.metadata.keySet()).as("metadata left behind").isEqualTo(needed);
    assertThat(pinot.deepStore).as("files that are needed").containsAll(needed);
    assertThat(ours(pinot.deepStore)).as("files left behind").isSubsetOf(needed);
    assertThat(ours(pinot.rowMaps.keySet())).as("row maps left behind").isSubsetOf(needed);
  }

  /** When the row that a visible segment has hidden for the longest was masked. */
  Optional<Long> oldestMaskedRow() {
    return pinot.peek().visible(pinot.assigned).stream()
        .flatMap(segment -> contents.get(segment).hiddenSince().values().stream())
        .min(Long::compare);
  }

  /** Fails if a file in the deep store holds any other row. */
  void requireErasedAllBut(BitSet rows) {
    for (String file : ours(pinot.deepStore)) {
      if (!contents.get(file).stored().stream().allMatch(rows::get)) {
        throw new AssertionError("A deleted row is still stored for " + file);
      }
    }
  }

  private boolean isWhole(String base) {
    return pinot.metadata.containsKey(base)
        && pinot.deepStore.contains(base)
        && pinot.rowMaps.containsKey(base)
        && !pinot.deleting.contains(base);
  }

  private Set<String> namesInLineage() {
    Set<String> names = new HashSet<>();
    pinot.peek().entries().values().forEach(entry -> names.addAll(entry.to()));
    return names;
  }

  private List<String> ours(Set<String> names) {
    return names.stream().filter(name -> !deletedByHand.contains(name)).toList();
  }
}
