package io.lakesync.lake.hudi.merging;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.VariantValue;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillingLogMergerTest {
  /**
   * Joins the rows' first values, so that the result shows a lost, repeated or reordered change.
   */
  private static final MergeRule CONCATENATE =
      new MergeRule() {
        @Override
        public RecordChange toChange(Object[] row) {
          return new RecordChange.Row(row);
        }

        @Override
        public RecordChange mergeLogged(RecordChange earlier, RecordChange later) {
          return earlier instanceof RecordChange.Row first
                  && later instanceof RecordChange.Row second
              ? toChange(new Object[] {first.values()[0] + " " + second.values()[0]})
              : later;
        }

        @Override
        public RecordChange mergeWithBase(RecordChange.Row base, RecordChange logged) {
          return mergeLogged(base, logged);
        }

        @Override
        public RecordChange withoutBase(RecordChange logged) {
          return logged;
        }
      };

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {1, 1_000, 20_000, Long.MAX_VALUE})
  void theRowsAreTheSameInAnyAmountOfMemory(long memoryBytes) throws IOException {
    Random random = new Random(memoryBytes);
    Path scratch = folder.resolve("scratch");
    Map<Long, String> logged = new HashMap<>();
    List<Object> expected = new ArrayList<>();
    List<Object> merged = new ArrayList<>();
    try (SpillingLogMerger merge =
        new SpillingLogMerger(CONCATENATE, scratch, memoryBytes, row -> merged.add(row[0]))) {
      for (int change = 0; change < 1500; change++) {
        long key = random.nextInt(400);
        if (random.nextInt(5) == 0) {
          merge.addLogged(key, RecordChange.Deletion.UNCONDITIONAL);
          logged.put(key, "");
        } else {
          merge.addLogged(key, new RecordChange.Row(new Object[] {"c" + change}));
          logged.put(key, (logged.getOrDefault(key, "") + " c" + change).strip());
        }
      }
      for (int row = 0; row < 500; row++) {
        long key = 200L + random.nextInt(400);
        merge.addBase(key, new Object[] {"b" + row});
        String changes = logged.remove(key);
        if (!"".equals(changes)) {
          expected.add(changes == null ? "b" + row : "b" + row + " " + changes);
        }
      }
      merge.finish();
    }
    logged.values().stream().filter(changes -> !changes.isEmpty()).forEach(expected::add);
    assertThat(merged).containsExactlyInAnyOrderElementsOf(expected);
    if (memoryBytes == Long.MAX_VALUE) {
      assertThat(scratch).doesNotExist();
    } else {
      assertThat(scratch).isEmptyDirectory();
    }
  }

  @Test
  void valuesOfEveryKindComeBackFromDisk() throws IOException {
    Object[] row = {
      null,
      new VariantValue(Map.of("id", List.of(new UUID(1, 2), LocalTime.NOON))),
      true,
      1,
      2L,
      Float.NaN,
      -0.0,
      new BigDecimal("-1.500"),
      new BigDecimal("0.00"),
      LocalDate.of(1, 1, 1),
      Instant.parse("1969-12-31T23:59:59.999999Z"),
      "Zoë 😀",
      "",
      new byte[] {0, -1},
      Arrays.asList(null, List.of(1L), List.of()),
      List.of(new AbstractMap.SimpleImmutableEntry<>("key", null))
    };
    List<Object[]> merged = new ArrayList<>();
    try (SpillingLogMerger merge = new SpillingLogMerger(CONCATENATE, folder, 1, merged::add)) {
      merge.addLogged("in memory", RecordChange.Deletion.UNCONDITIONAL);
      merge.addLogged("on disk", new RecordChange.Row(row));
      merge.addLogged(
          "partial", new RecordChange.Row(new Object[] {RecordChange.Placeholder.UNCHANGED}));
      merge.finish();
    }
    assertThat(merged).containsExactlyInAnyOrder(row, new Object[] {null});
  }
}
