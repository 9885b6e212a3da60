package io.lakesync.core.swap.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.core.plan.TestPlanner;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.plan.provenance.RecordedLayout;
import io.lakesync.lake.api.Part;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExistingDataSegmentsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          the same         | day | id  | murmur3 | 4 | 7 | true
          another sort     | id  | id  | murmur3 | 4 | 7 | false
          no sort          | ''  | id  | murmur3 | 4 | 7 | false
          no partitioning  | day | ''  | murmur3 | 4 | 7 | false
          another column   | day | key | murmur3 | 4 | 7 | false
          another function | day | id  | modulo  | 4 | 7 | false
          another count    | day | id  | murmur3 | 8 | 7 | false
          another seed     | day | id  | murmur3 | 4 | 9 | false
          """)
  void aSegmentIsKeptOnlyWhileTheTableHasItsLayout(
      String name, String sort, String column, String function, int count, int seed, boolean kept) {
    RecordedLayout first = layout("day", "id", "murmur3", 4, 7);
    RecordedLayout second = layout(sort, column, function, count, seed);
    assertThat(isKept(first, second)).as(name).isEqualTo(kept);
    assertThat(isKept(second, first)).as(name).isEqualTo(kept);
  }

  private static boolean isKept(RecordedLayout built, RecordedLayout wanted) {
    SnapshotWithRecipe any = TestPlanner.VERSION;
    Provenance.Data data =
        new Provenance.Data(any.recipe().hash(), List.of("hash"), Part.WHOLE, built);
    return new ExistingDataSegments(Map.of("segment", data))
        .madeFor(new SnapshotWithRecipe(any.snapshot(), any.stamp(), any.recipe(), wanted))
        .segments()
        .containsKey("segment");
  }

  private static RecordedLayout layout(
      String sort, String column, String function, int count, int seed) {
    SegmentPartitioning key =
        new SegmentPartitioning(column, function, count, Map.of("seed", "" + seed));
    return RecordedLayout.of(new SegmentLayout(sort, column.isEmpty() ? List.of() : List.of(key)));
  }
}
