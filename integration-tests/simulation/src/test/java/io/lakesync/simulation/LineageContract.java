package io.lakesync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.RecordedLayout;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.CommitResult;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.Lineage.Entry;
import io.lakesync.core.swap.Lineage.State;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SegmentPlacement;
import io.lakesync.core.swap.SwapCleanupDelays;
import io.lakesync.core.swap.SwapProtocol;
import io.lakesync.core.swap.SwapStore;
import io.lakesync.testing.Eventually;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the simulation assumes of Pinot. The model and the real controller must both pass. */
abstract class LineageContract {
  private static final long FAR_FUTURE = Instant.parse("3000-01-01T00:00:00Z").toEpochMilli();
  private static final long LONG_AGO = Instant.parse("2020-01-01T00:00:00Z").toEpochMilli();

  /** A new, empty {@code APPEND} table. */
  interface Table {
    SwapStore store();

    InstantSource clock();

    /** Uploads a one-row segment, through the fence or as another tool would. */
    boolean upload(String segment, Map<String, String> custom, boolean fenced);

    /** The time of a segment's upload, as brokers read it. */
    long pushTime(String segment);

    /** The segments that answer a query now. */
    Set<String> answering();

    Set<String> deepStore();

    void runRetention();

    /** Gives servers, brokers and deletions a moment. */
    void tick();
  }

  private Table table;
  private SwapStore store;

  abstract Table newTable() throws Exception;

  @BeforeEach
  void createTable() throws Exception {
    table = newTable();
    store = table.store();
  }

  @Test
  void aWriteSucceedsOnlyAtTheVersionThatItWasMadeFrom() {
    Lineage first = store.lineage();
    Map<String, Entry> entries = Map.of("e", open("a", "b", FAR_FUTURE));
    assertThat(first.entries()).isEmpty();
    assertThat(store.compareAndSet(new Lineage(first.version(), entries))).isTrue();
    assertThat(store.compareAndSet(first)).isFalse();
    assertThat(store.lineage()).isEqualTo(new Lineage(first.version() + 1, entries));
  }

  @Test
  void anUploadIsRecordedAssignedAndServed() {
    SegmentPlacement.Version version = store.placement().version();
    long before = table.clock().millis();
    uploadOnline("a");
    assertThat(store.recordedSegments()).containsExactly("a");
    assertThat(store.records(List.of("a", "absent"))).containsOnlyKeys("a");
    assertThat(store.records(List.of("a")).get("a").custom()).containsEntry("name", "a");
    assertThat(store.placement().assignedAt()).isGreaterThanOrEqualTo(before);
    assertThat(store.placement().version()).isNotEqualTo(version);
    assertThat(table.deepStore()).containsExactly("a");
    assertThat(table.upload("a", Map.of(), false)).as("a second upload of the name").isFalse();
    await(() -> table.answering().equals(Set.of("a")));
  }

  @Test
  void brokersHideWhatTheLineageSaysOnceTheyHaveAnsweredARebuild() {
    uploadOnline("a", "b");
    assertThat(store.rebuildRouting()).isTrue();
    assertThat(table.answering()).containsExactly("a", "b");
    for (State state : State.values()) {
      Set<String> before = table.answering();
      write(Map.of("e", new Entry(List.of("a"), List.of("b"), state, FAR_FUTURE)));
      assertThat(table.answering()).as("before the rebuild").isEqualTo(before);
      assertThat(store.rebuildRouting()).isTrue();
      assertThat(table.answering()).containsExactly(state == State.COMPLETED ? "b" : "a");
    }
  }

  @Test
  void aCommitNeedsTheSamePlacementAndReachesTheBrokersByItself() {
    uploadOnline("a");
    SegmentPlacement.Version earlier = store.placement().version();
    uploadOnline("b");
    await(() -> table.answering().equals(Set.of("a", "b")));
    Lineage before = store.lineage();
    Lineage after = new Lineage(before.version(), Map.of("e", open("x", "a", FAR_FUTURE)));

    assertThat(store.commit(after, earlier)).isFalse();
    assertThat(store.lineage()).isEqualTo(before);
    assertThat(store.commit(after, store.placement().version())).isTrue();
    await(() -> table.answering().equals(Set.of("b")));
    assertThat(store.commit(after, store.placement().version())).as("a second time").isFalse();
  }

  @Test
  void backdatingChangesNothingButTheTimeOfTheUpload() {
    long before = table.clock().millis();
    uploadOnline("a", "b");
    SegmentPlacement placement = store.placement();

    assertThat(store.backdate(List.of("a", "never-uploaded"))).isTrue();
    assertThat(store.backdate(List.of("a"))).isTrue();

    assertThat(table.pushTime("a")).isBetween(1L, LONG_AGO);
    assertThat(table.pushTime("b")).isGreaterThanOrEqualTo(before);
    assertThat(store.recordedSegments()).containsOnly("a", "b");
    assertThat(store.records(List.of("a")).get("a").custom()).containsEntry("name", "a");
    assertThat(store.placement()).isEqualTo(placement);
  }

  @Test
  void aChangeOfAssignmentAlsoBringsInTheLineage() {
    uploadOnline("a");
    await(() -> table.answering().equals(Set.of("a")));
    write(Map.of("e", open("x", "a", FAR_FUTURE)));
    uploadOnline("b");
    await(() -> table.answering().equals(Set.of("b")));
  }

  @Test
  void retentionSparesOnlyOpenEntriesThatAreDatedAhead() {
    uploadOnline("ahead", "stale", "replaced");
    Entry ahead = open("x", "ahead", FAR_FUTURE);
    Entry unborn = open("x", "unborn", FAR_FUTURE);
    Entry completed = new Entry(List.of("replaced"), List.of("y"), State.COMPLETED, FAR_FUTURE);
    write(Map.of("a", ahead, "u", unborn, "s", open("x", "stale", LONG_AGO), "c", completed));
    table.runRetention();
    await(() -> store.recordedSegments().equals(Set.of("ahead")));
    table.runRetention();
    await(() -> store.lineage().entries().equals(Map.of("a", ahead, "u", unborn)));
  }

  @Test
  void aDeletionUnassignsAtOnceAndLeavesNoCopy() {
    uploadOnline("a", "b", "c");
    store.delete(List.of("a", "never-uploaded"));
    assertThat(store.placement().segments()).containsOnly("b", "c");
    await(() -> table.deepStore().equals(Set.of("b", "c")));
    assertThat(store.recordedSegments()).containsOnly("b", "c");
    assertThat(store.placement().moving()).isFalse();
    store.erase(List.of("b", "never-uploaded"));
    assertThat(table.deepStore()).containsExactly("c");
  }

  @Test
  void aSwapShowsNothingUntilItsCommitAndIsFencedAfterIt() {
    SwapProtocol swaps = new SwapProtocol(store, SwapCleanupDelays.DEFAULT, table.clock());
    String id = SegmentNames.newSwapId(table.clock().millis(), new Random(1));
    List<String> adds = List.of(SegmentNames.data(id, 0), SegmentNames.head(id));
    Provenance head =
        new Provenance.Head(
            "r",
            new SnapshotStamp("1", "h", 0),
            Hashes.ofSegmentNames(Set.copyOf(adds)),
            RecordedLayout.NONE);
    uploadOnline("old");
    assertThat(table.upload(adds.get(0), Map.of(), true)).as("before the swap opens").isFalse();

    assertThat(swaps.open(LineageAndPlacement.of(store), id, List.of("old"), adds)).isTrue();
    assertThat(table.upload(adds.get(0), Map.of(), true)).isTrue();
    assertThat(swaps.commit(id)).isEqualTo(CommitResult.INCOMPLETE);
    assertThat(table.upload(adds.get(1), head.toMetadata(), true)).isTrue();
    store.rebuildRouting();
    assertThat(table.answering()).containsExactly("old");

    await(() -> swaps.commit(id) == CommitResult.COMMITTED);
    assertThat(table.answering()).containsExactlyInAnyOrderElementsOf(adds);
    assertThat(swaps.commit(id)).isEqualTo(CommitResult.ENDED);
    assertThat(table.upload(SegmentNames.data(id, 1), Map.of(), true)).isFalse();
  }

  private static Entry open(String from, String to, long timestamp) {
    return new Entry(List.of(from), List.of(to), State.IN_PROGRESS, timestamp);
  }

  private void write(Map<String, Entry> entries) {
    assertThat(store.compareAndSet(new Lineage(store.lineage().version(), entries))).isTrue();
  }

  private void uploadOnline(String... segments) {
    for (String segment : segments) {
      assertThat(table.upload(segment, Map.of("name", segment), false)).isTrue();
    }
    await(() -> Stream.of(segments).allMatch(s -> store.placement().of(s).online() == 2));
  }

  private void await(BooleanSupplier condition) {
    Eventually.holds(
        "Pinot has settled",
        () -> {
          table.tick();
          return condition.getAsBoolean();
        });
  }
}
