package io.lakesync.core.mask;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

class MaskFileTest {
  @TempDir Path segment;

  @Test
  void inASortedSegmentTheHiddenDocumentsAreWhereSortingMovedTheRows() throws IOException {
    Random random = new Random(1);
    List<Integer> rowOfDocument = new ArrayList<>(IntStream.range(0, 70_000).boxed().toList());
    Collections.shuffle(rowOfDocument, random);
    rowOfDocument.forEach(new SortOrderFile(segment, rowOfDocument.size())::add);
    RoaringBitmap rows = RoaringBitmap.bitmapOf(0, 69_999);
    random.ints(500, 0, rowOfDocument.size()).forEach(rows::add);

    MaskFile.write(segment, rows);

    assertThat(MaskFile.readRows(segment).toArray()).isEqualTo(rows.toArray());
    assertThat(MaskFile.readDocuments(segment).toArray())
        .isEqualTo(
            IntStream.range(0, rowOfDocument.size())
                .filter(document -> rows.contains(rowOfDocument.get(document)))
                .toArray());
  }

  @Test
  void inAnUnsortedSegmentTheDocumentsAreTheRows() throws IOException {
    SortOrderFile.writeUnsorted(segment);
    assertThat(MaskFile.isIn(segment)).isFalse();

    MaskFile.write(segment, RoaringBitmap.bitmapOf(3, 5));

    assertThat(MaskFile.isIn(segment)).isTrue();
    assertThat(MaskFile.readDocuments(segment).toArray()).containsExactly(3, 5);
  }

  @Test
  void aNewMaskReplacesTheOldAndLeavesNoOtherFile() throws IOException {
    MaskFile.write(segment, RoaringBitmap.bitmapOf(3, 5));
    MaskFile.write(segment, new RoaringBitmap());

    assertThat(MaskFile.readRows(segment).toArray()).isEmpty();
    assertThat(segment.toFile().list()).containsExactly(MaskFile.NAME);
  }

  @Test
  void noMaskLoadsOnABaseWhoseOrderIsUnknown() throws IOException {
    MaskFile.write(segment, RoaringBitmap.bitmapOf(3));

    assertThatThrownBy(() -> MaskFile.readDocuments(segment))
        .isInstanceOf(NoSuchFileException.class);
  }
}
