package io.lakesync.core.plan;

import static io.lakesync.core.plan.PlannedMirror.TARGET;
import static io.lakesync.core.plan.PlannedMirror.built;
import static io.lakesync.core.plan.PlannedMirror.file;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Slice;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Plans for servers without masks, of a file in four parts of a hundred rows each. */
class UnchangedPartFinderTest {
  private static final Slice LARGE = file("large", 4 * TARGET);

  private final PlannedMirror mirror = new PlannedMirror(false);

  @Test
  void onlyThePartsWhoseDeletesDifferAreRebuilt() {
    assertThat(rebuiltParts(LARGE)).containsExactly(0, 1, 2, 3);
    assertThat(rebuiltParts(mirror.deleting(LARGE, 199))).containsExactly(1);
    assertThat(rebuiltParts(mirror.deleting(LARGE, 0, 199, 300))).containsExactly(0, 3);
    assertThat(rebuiltParts(mirror.deleting(LARGE, 0, 198, 300))).containsExactly(1);
    assertThat(rebuiltParts(LARGE)).as("after a restore").containsExactly(0, 1, 3);
    assertThat(mirror.segments).hasSize(4);
  }

  @Test
  void theSourceIsAskedOnceForEachVersionOfAFile() {
    mirror.sync(LARGE);
    assertThat(mirror.asked).isEmpty();
    Slice changed = mirror.deleting(LARGE, 5);
    mirror.sync(changed);
    assertThat(mirror.asked).hasSize(4);

    Slice appended = file("appended", TARGET);
    assertThat(built(mirror.sync(changed, appended))).containsExactly(appended);
    assertThat(mirror.asked).hasSize(4);
  }

  @Test
  void aFileThatHasDeletesFromTheStartKeepsItsUntouchedPartsToo() {
    mirror.sync(mirror.deleting(LARGE, 5, 105));

    assertThat(rebuiltParts(mirror.deleting(LARGE, 5, 105, 205))).containsExactly(2);
  }

  @Test
  void theSourceIsNeverAskedAboutKeysOrAboutAFileThatIsNotSplit() {
    Slice small = file("small", TARGET);
    mirror.sync(LARGE, small);

    Plan plan =
        mirror.sync(
            mirror.changed(LARGE, DataFileWithDeletesOrLogs.Kind.KEY_DELETES, 5),
            mirror.deleting(small, 5));

    assertThat(plan.builds()).hasSize(5);
    assertThat(mirror.asked).isEmpty();
  }

  @Test
  void aFileBeyondTheMostPartsToAskAboutIsRebuiltWhole() {
    int filesAsked = UnchangedPartFinder.MOST_PARTS_ASKED / 4;
    List<Slice> files =
        IntStream.rangeClosed(0, filesAsked).mapToObj(i -> file("f" + i, 4 * TARGET)).toList();
    mirror.sync(files);

    Plan plan = mirror.sync(files.stream().map(file -> mirror.deleting(file, 5)).toList());

    assertThat(mirror.asked).hasSize(UnchangedPartFinder.MOST_PARTS_ASKED);
    assertThat(plan.builds()).hasSize(filesAsked + 4);
    assertThat(plan.builds())
        .filteredOn(spec -> !mirror.asked.contains(spec.slices().get(0).id()))
        .map(spec -> spec.part().index())
        .containsExactly(0, 1, 2, 3);
  }

  @Test
  void formatOnePartsOfAFileWithoutDeletesAreKept() {
    storeInFormatOne(LARGE);

    assertThat(rebuiltParts(mirror.deleting(LARGE, 250))).containsExactly(2);
  }

  @Test
  void formatOnePartsWithUnknownDeletesAreKeptUntilTheFileChanges() {
    storeInFormatOne(mirror.deleting(LARGE, 5));
    assertThat(rebuiltParts(mirror.deleting(LARGE, 5))).isEmpty();
    assertThat(mirror.asked).isEmpty();

    assertThat(rebuiltParts(mirror.deleting(LARGE, 250))).containsExactly(0, 1, 2, 3);
    assertThat(rebuiltParts(mirror.deleting(LARGE, 250, 251))).containsExactly(2);
  }

  private void storeInFormatOne(Slice slice) {
    for (int part = 0; part < 4; part++) {
      Map<String, String> metadata =
          Map.of(
              "lakesync.format", "1",
              "lakesync.recipe", TestPlanner.VERSION.recipe().hash(),
              "lakesync.slices", Hashes.ofSlice(slice),
              "lakesync.part", Integer.toString(part),
              "lakesync.parts", "4");
      mirror.segments.put(
          "old" + part, (Provenance.Data) Provenance.fromMetadata(metadata).orElseThrow());
    }
  }

  private List<Integer> rebuiltParts(Slice slice) {
    return mirror.sync(slice).builds().stream().map(spec -> spec.part().index()).toList();
  }
}
