package io.lakesync.core.plan.provenance;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Hashes;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.ResolvedIngestionFunctions;
import io.lakesync.core.mirror.columns.SourceFieldMapping;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The formats are spelled out here, so that a change to stored data cannot pass unnoticed. */
class ProvenanceTest {
  private static final String A = "cv9rApSdrZUAbDQ-PbMVAA";
  private static final String B = "HAY7zDEAii_DBWf6eIxqwA";

  @Test
  void hashesAreTheFirstHalfOfSha256OverLengthsAndTexts() {
    assertThat(Hashes.ofSlice(new Slice("a", "p", 1, true, "x"))).isEqualTo(A);
    assertThat(Hashes.ofSegmentNames(Set.of("é", "a"))).isEqualTo(B);
  }

  @Test
  void aRecipeHashesItsFactsInAFixedOrder() {
    Field source = new Field("n", "col-1", Type.decimal(9, 2), false);
    PinotColumn column =
        new PinotColumn("n", PinotType.DOUBLE, false, 0, "", "0.0", TRIM_LENGTH, false);
    assertThat(
            new Recipe(
                    "table",
                    List.of(new SourceFieldMapping(column, List.of(source))),
                    TimeColumnAndPruning.NONE,
                    ResolvedIngestionFunctions.NONE,
                    RecordedFilter.ALL)
                .hash())
        .isEqualTo("ePElZrWUMIuCbqnGqxDEbQ");
  }

  @Test
  void aDataSegmentOfFormatOneOpens() {
    Map<String, String> stored =
        Map.of(
            "lakesync.format",
            "1",
            "lakesync.recipe",
            A,
            "lakesync.slices",
            A + B,
            "lakesync.part",
            "0",
            "lakesync.parts",
            "1");
    Provenance data = new Provenance.Data(A, List.of(A, B), Part.WHOLE, RecordedLayout.NONE);
    assertThat(Provenance.fromMetadata(stored)).contains(data);
    assertThat(data.toMetadata()).isEqualTo(inFormatThree(stored));
  }

  @Test
  void aHeadOfFormatOneOpensWithWhatPinotWouldCutOrExpand() {
    Map<String, String> stored =
        Map.of(
            "lakesync.format",
            "1",
            "lakesync.recipe",
            A,
            "lakesync.snapshot",
            "1%2C%24%7Bx%7D",
            "lakesync.snapshotHash",
            B,
            "lakesync.asOf",
            "7",
            "lakesync.shape",
            A);
    Provenance head =
        new Provenance.Head(A, new SnapshotStamp("1,${x}", B, 7), A, RecordedLayout.NONE);
    assertThat(Provenance.fromMetadata(stored)).contains(head);
    assertThat(head.toMetadata()).isEqualTo(inFormatThree(stored));
  }

  @Test
  void aLayoutIsStoredAsHashes() {
    SegmentPartitioning key = new SegmentPartitioning("id", "murmur3", 4, Map.of("seed", "7"));
    RecordedLayout layout = RecordedLayout.of(new SegmentLayout("a", List.of(key)));
    assertThat(layout).isEqualTo(new RecordedLayout(A, "EeJ_cszZWjv979eKRA_DKA", 4));
    Provenance head = new Provenance.Head(A, new SnapshotStamp("1", B, 7), A, layout);
    assertThat(head.toMetadata())
        .containsEntry("lakesync.sortedBy", A)
        .containsEntry("lakesync.partitionedBy", layout.partitioning())
        .containsEntry("lakesync.partitions", "4");
    assertThat(Provenance.fromMetadata(head.toMetadata())).contains(head);
  }

  @Test
  void onePartitionOfAPartByRowsOfFormatThreeOpens() {
    Map<String, String> stored = new HashMap<>();
    stored.putAll(Map.of("lakesync.format", "3", "lakesync.recipe", A, "lakesync.slices", A));
    stored.putAll(Map.of("lakesync.part", "1", "lakesync.parts", "2", "lakesync.partsBy", "rows"));
    stored.putAll(Map.of("lakesync.sortedBy", A, "lakesync.partitionedBy", B));
    stored.putAll(Map.of("lakesync.partition", "5", "lakesync.partitions", "8"));
    Provenance data =
        new Provenance.Data(A, List.of(A), Part.ofRows(1, 2), new RecordedLayout(A, B, 8))
            .inPartition(5);
    assertThat(Provenance.fromMetadata(stored)).contains(data);
    assertThat(data.toMetadata()).isEqualTo(stored);

    stored.put("lakesync.partition", "8");
    assertThat(Provenance.fromMetadata(stored)).isEmpty();
  }

  @Test
  void aSegmentOfFormatTwoHasAllPartitionsWhateverItWasPlannedFor() {
    Map<String, String> stored = new HashMap<>();
    stored.putAll(Map.of("lakesync.format", "2", "lakesync.recipe", A, "lakesync.slices", A));
    stored.putAll(Map.of("lakesync.part", "0", "lakesync.parts", "1", "lakesync.partitioning", B));
    assertThat(Provenance.fromMetadata(stored).map(Provenance::layout))
        .contains(RecordedLayout.NONE);
  }

  @Test
  void eachFilesWeightIsTwoDigitsOfItsLogarithm() {
    Provenance.Data data = new Provenance.Data(A, List.of(A, B), Part.WHOLE, RecordedLayout.NONE);
    Provenance exact = data.withWeights(new FileWeights(Map.of(B, 1L << 30)));
    assertThat(exact.toMetadata()).containsEntry("lakesync.weights", "00dc");
    assertThat(Provenance.fromMetadata(exact.toMetadata())).contains(exact);
    for (long weight = 2; weight < 1L << 50; weight += weight / 2) {
      Map<String, String> stored =
          data.withWeights(new FileWeights(Map.of(A, weight))).toMetadata();
      Provenance.Data read = (Provenance.Data) Provenance.fromMetadata(stored).orElseThrow();
      assertThat(read.weights().byFile().get(A)).isBetween(weight * 95 / 100, weight);
      assertThat(read.toMetadata())
          .as("a mask stores it again")
          .satisfies(again -> assertThat(Provenance.fromMetadata(again)).contains(read));
    }
  }

  @Test
  void aPartHoldsTheSameRowGroupsAsEver() {
    assertThat(IntStream.range(0, 7).filter(group -> new Part(1, 3).holds(group, 7)))
        .containsExactly(3, 4);
  }

  @Test
  void damageMeansARebuildAndANewerFormatARefusal() {
    assertThat(Provenance.fromMetadata(Map.of())).isEmpty();
    assertThat(Provenance.fromMetadata(Map.of("lakesync.format", "1", "lakesync.slices", "cut")))
        .isEmpty();
    assertThatThrownBy(() -> Provenance.fromMetadata(Map.of("lakesync.format", "4")))
        .hasMessageContaining("Upgrade the plugin jar");
  }

  @Test
  void aMaskedPartOfFormatTwoOpens() {
    Map<String, String> stored = new HashMap<>();
    stored.putAll(Map.of("lakesync.format", "2", "lakesync.recipe", A, "lakesync.slices", A));
    stored.putAll(Map.of("lakesync.part", "1", "lakesync.parts", "2", "lakesync.files", B));
    stored.putAll(Map.of("lakesync.partDeletes", A + B, "lakesync.rowMap", B));
    stored.putAll(
        Map.of("lakesync.maskedRows", "3", "lakesync.baseRows", "9", "lakesync.maskedSince", "7"));
    Provenance data =
        new Provenance.Data(
            A,
            List.of(A),
            new Part(1, 2),
            RecordedLayout.NONE,
            0,
            List.of(B),
            List.of(A, B),
            B,
            LiveRowShares.ALL,
            FileWeights.NONE,
            Optional.of(new Provenance.Mask(3, 9, 7)));
    assertThat(Provenance.fromMetadata(stored)).contains(data);
    assertThat(data.toMetadata()).isEqualTo(inFormatThree(stored));
  }

  @Test
  void eachFilesShareOfLiveRowsIsOneDigit() {
    Provenance data =
        new Provenance.Data(A, List.of(A, B), Part.WHOLE, RecordedLayout.NONE)
            .withLiveRows(
                new LiveRowShares(
                    Map.of(
                        A,
                        LiveRowShares.sixteenthsOf(99, 1),
                        B,
                        LiveRowShares.sixteenthsOf(1, 3))));
    assertThat(data.toMetadata()).containsEntry("lakesync.liveRows", "f3");
    assertThat(Provenance.fromMetadata(data.toMetadata())).contains(data);
    assertThat(LiveRowShares.sixteenthsOf(0, 1000)).isOne();
  }

  private static Map<String, String> inFormatThree(Map<String, String> older) {
    Map<String, String> stored = new HashMap<>(older);
    stored.put("lakesync.format", "3");
    return stored;
  }
}
