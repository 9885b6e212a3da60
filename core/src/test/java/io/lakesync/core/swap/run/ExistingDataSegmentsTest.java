package io.lakesync.core.swap.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.JsonObject;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.swap.SwapStore.SegmentRecord;
import io.lakesync.lake.api.Part;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExistingDataSegmentsTest {
  private static final SegmentPartitioning WANTED =
      new SegmentPartitioning("id", "murmur3", 4, Map.of("seed", "7"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          one partition            | false | 3 | id  | Murmur3 | 4 | 7 | [2]    | true
          one file of several      | false | 1 | id  | Murmur3 | 4 | 7 | [1, 2] | true
          some file has several    | false | 2 | id  | Murmur3 | 4 | 7 | [0, 1, 2] | true
          packed across partitions | false | 3 | id  | Murmur3 | 4 | 7 | [1, 2] | false
          packed so on purpose     | true  | 3 | id  | Murmur3 | 4 | 7 | [1, 2] | true
          no rows and no partition | false | 1 | id  | Murmur3 | 4 | 7 | []     | false
          another column           | false | 1 | key | Murmur3 | 4 | 7 | [2]    | false
          another function         | false | 1 | id  | Modulo  | 4 | 7 | [2]    | false
          another count            | false | 1 | id  | Murmur3 | 8 | 7 | [2]    | false
          another seed             | false | 1 | id  | Murmur3 | 4 | 9 | [2]    | false
          """)
  void onlyASegmentThatARebuildCouldFitForHintsIsGivenUp(
      String name,
      boolean plannedForIt,
      int slices,
      String column,
      String function,
      int count,
      int seed,
      String partitions,
      boolean kept) {
    List<String> listed =
        Pattern.compile("\\d+").matcher(partitions).results().map(match -> match.group()).toList();
    Map<String, Object> entry =
        new HashMap<>(
            Map.of(
                "functionName",
                function,
                "numPartitions",
                count,
                "functionConfig",
                Map.of("seed", "" + seed),
                "partitions",
                listed));
    JsonObject metadata = JsonObject.of(Map.of("columnPartitionMap", Map.of(column, entry)));
    String planned = SegmentPartitioning.hash(Optional.of(WANTED).filter(wanted -> plannedForIt));
    Provenance.Data data =
        new Provenance.Data("recipe", Collections.nCopies(slices, "hash"), Part.WHOLE, planned);
    ExistingDataSegments existing =
        new ExistingDataSegments(
            Map.of(name, data), Map.of(name, new SegmentRecord(Map.of(), metadata)));
    assertThat(existing.suitedTo(WANTED).segments().containsKey(name)).isEqualTo(kept);
  }
}
