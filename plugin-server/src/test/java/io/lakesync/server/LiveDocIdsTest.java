package io.lakesync.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

class LiveDocIdsTest {
  private static final int DOCS = 200_000;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 50, 99, 100})
  void itsIteratorStepsAndSkipsAsAPlainBitmapsDoes(int percentMasked) {
    Random random = new Random(percentMasked);
    MutableRoaringBitmap masked = new MutableRoaringBitmap();
    MutableRoaringBitmap live = new MutableRoaringBitmap();
    for (int doc = 0; doc < DOCS; doc++) {
      (random.nextInt(100) < percentMasked ? masked : live).add(doc);
    }
    PeekableIntIterator expected = live.getIntIterator();
    PeekableIntIterator actual = new LiveDocIds(DOCS, masked).getIntIterator();

    while (expected.hasNext()) {
      assertThat(actual.hasNext()).isTrue();
      assertThat(actual.peekNext()).isEqualTo(expected.peekNext());
      int doc = expected.next();
      assertThat(actual.next()).isEqualTo(doc);
      int target = Math.max(0, doc + random.nextInt(-200, 200));
      expected.advanceIfNeeded(target);
      actual.advanceIfNeeded(target);
    }
    assertThat(actual.hasNext()).isFalse();
  }

  @Test
  void aCopyShowsItsOwnChanges() {
    LiveDocIds live = new LiveDocIds(3, MutableRoaringBitmap.bitmapOf(1));

    for (MutableRoaringBitmap copy : List.of(live.clone(), live.toMutableRoaringBitmap())) {
      copy.remove(0);
      assertThat(copy.getIntIterator().next()).isEqualTo(2);
    }
    assertThat(live.toArray()).containsExactly(0, 2);
  }
}
