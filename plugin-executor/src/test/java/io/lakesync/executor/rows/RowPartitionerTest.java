package io.lakesync.executor.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.pinot.segment.spi.partition.MurmurPartitionFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RowPartitionerTest {
  private static final int MANY = 251;
  private static final StoredValueConverter TEXT =
      PlainColumn.of(PinotType.STRING, Type.of(Kind.STRING), "null");

  @Test
  void everyTypeIsHashedAsTheTextOfItsStoredValue() {
    assertHashedAs("1", PinotType.BOOLEAN, Type.of(Kind.BOOLEAN), true);
    assertHashedAs("-7", PinotType.INT, Type.of(Kind.INT), -7);
    assertHashedAs("7", PinotType.LONG, Type.of(Kind.INT), 7);
    assertHashedAs("7.0", PinotType.DOUBLE, Type.of(Kind.INT), 7);
    assertHashedAs("0.1", PinotType.FLOAT, Type.of(Kind.FLOAT), 0.1f);
    assertHashedAs("1.50", PinotType.BIG_DECIMAL, Type.decimal(5, 2), new BigDecimal("1.50"));
    assertHashedAs("2000", PinotType.TIMESTAMP, Type.of(Kind.TIMESTAMP), Instant.ofEpochSecond(2));
    assertHashedAs("é😀", PinotType.STRING, Type.of(Kind.STRING), "é😀");
    assertHashedAs("0aff", PinotType.BYTES, Type.of(Kind.BINARY), new byte[] {10, -1});
    assertHashedAs("the default", PinotType.STRING, Type.of(Kind.STRING), null);
  }

  @Test
  void rowsKeepTheirOrderAndNumbersAndEachDictionaryHasItsOwnPartitions() {
    RowPartitioner partitioner =
        partitioner("modulo", 3, Map.of(), PlainColumn.of(PinotType.LONG, Type.of(Kind.LONG), 2L));

    assertThat(split(partitioner, coded(new long[] {4, 9}, 0, 1, -1, 0)))
        .isEqualTo(Map.of(1, List.of(10L, 13L), 0, List.of(11L), 2, List.of(12L)));
    assertThat(split(partitioner, coded(new long[] {5, -1}, 0, 1, 1, 0)))
        .isEqualTo(Map.of(2, List.of(10L, 11L, 12L, 13L)));
  }

  @Test
  void theFunctionGetsItsConfig() {
    Map<String, String> options = Map.of("columnValues", "a|b", "columnValuesDelimiter", "|");
    RowPartitioner partitioner = partitioner("boundedcolumnvalue", 3, options, TEXT);

    assertThat(List.of("a", "b", "other"))
        .map(key -> partitioner.partitionOf(boxed(key), 0))
        .containsExactly(1, 2, 0);
  }

  @Test
  void aValueThatTheFunctionCannotTakeIsRefusedAndNotQuoted() {
    RowPartitioner partitioner = partitioner("modulo", 3, Map.of(), TEXT);

    assertThatThrownBy(() -> partitioner.partitionOf(boxed("secret"), 0))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("Use Murmur")
        .hasMessageNotContaining("secret")
        .hasNoCause();
  }

  private static void assertHashedAs(
      String text, PinotType type, Type source, @Nullable Object value) {
    StoredValueConverter column = PlainColumn.of(type, source, "the default");
    assertThat(partitioner("murmur", MANY, Map.of(), column).partitionOf(boxed(value), 0))
        .as(text)
        .isEqualTo(new MurmurPartitionFunction(MANY).getPartition(text));
  }

  private static RowPartitioner partitioner(
      String function, int count, Map<String, String> options, StoredValueConverter column) {
    SegmentPartitioning key = new SegmentPartitioning("c", function, count, options);
    return new RowPartitioner(new SegmentLayout("", List.of(key)), List.of(column));
  }

  /** The row numbers in each partition, of four rows that are numbered from 10. */
  private static Map<Integer, List<Long>> split(RowPartitioner partitioner, Batch batch) {
    Map<Integer, List<Long>> numbers = new HashMap<>();
    partitioner.split(
        new NumberedBatch(0, batch, new long[] {10, 11, 12, 13}),
        (rows, partition) ->
            numbers.put(partition, LongStream.of(rows.rowNumbers()).boxed().toList()));
    return numbers;
  }

  private static Batch coded(long[] entries, int... codes) {
    Vector dictionary = new Vector.Longs(entries, new BitSet());
    return new Batch(codes.length, List.of(new Vector.Coded(codes, dictionary)));
  }

  private static Batch boxed(@Nullable Object value) {
    @Nullable Object[] values = new Object[1];
    values[0] = value;
    return new Batch(1, List.of(new Vector.Boxed(values)));
  }
}
