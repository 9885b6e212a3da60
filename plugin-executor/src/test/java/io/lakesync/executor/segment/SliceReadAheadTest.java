package io.lakesync.executor.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SliceReadAheadTest {
  private final List<Long> seen = new ArrayList<>();

  @Test
  void laterSlicesAreFetchedWhileTheFirstIsReadAndRowsKeepTheirOrder() throws Exception {
    CountDownLatch others = new CountDownLatch(2);
    new SliceReadAhead(
            (slice, sink) -> {
              if (slice.id().equals("0")) {
                await(others);
              }
              sink.accept(batch(Long.parseLong(slice.id()), 1));
              others.countDown();
            })
        .forEach(slices(9), slice -> this::see);

    assertThat(seen).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L);
  }

  @Test
  void aSmallSliceWithManyRowsIsReadInItsTurnAndGivesEachRowOnce() throws Exception {
    AtomicInteger reads = new AtomicInteger();
    new SliceReadAhead(
            (slice, sink) -> {
              reads.incrementAndGet();
              IntStream.range(0, 3)
                  .forEach(i -> sink.accept(batch(Long.parseLong(slice.id()) * 10 + i, 1 << 19)));
            })
        .forEach(slices(2), slice -> this::see);

    assertThat(seen).containsExactly(0L, 1L, 2L, 10L, 11L, 12L);
    assertThat(reads).hasValue(3);
  }

  @Test
  void aFetchThatFailsFailsTheRead() {
    SliceReadAhead slices =
        new SliceReadAhead(
            (slice, sink) -> {
              if (slice.id().equals("2")) {
                throw new LakeException("It is gone.");
              }
            });

    assertThatThrownBy(() -> slices.forEach(slices(4), slice -> this::see))
        .isInstanceOf(LakeException.class);
  }

  private void see(Batch batch) {
    seen.add(((Vector.Longs) batch.columns().get(0)).values()[0]);
  }

  private static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(1, TimeUnit.MINUTES)).isTrue();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Batch batch(long first, int rows) {
    long[] values = new long[rows];
    values[0] = first;
    return new Batch(rows, List.of(new Vector.Longs(values, new BitSet())));
  }

  private static List<Slice> slices(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Slice(Integer.toString(i), "", 100, false, ""))
        .toList();
  }
}
