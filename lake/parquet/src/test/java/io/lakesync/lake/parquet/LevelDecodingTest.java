package io.lakesync.lake.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesWriter;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.junit.jupiter.api.Test;

/** Tests the decoding of levels and dictionary ids against parquet-java's encoders. */
class LevelDecodingTest {
  private final Random random = new Random(1);

  @Test
  void runsOfEveryWidth() throws IOException {
    for (int bits = 0; bits < Integer.SIZE; bits++) {
      List<Integer> values = values(1L << bits);
      RleHybridDecoder runs = new RleHybridDecoder(ByteBuffer.wrap(encoded(values, bits)), bits);

      assertThat(Stream.generate(runs::next).limit(values.size()).toList()).isEqualTo(values);
    }
  }

  @Test
  void aLastGroupMayLackItsPaddingButNoValue() throws IOException {
    byte[] whole = encoded(List.of(1000, 2000, 3000), 12);
    RleHybridDecoder runs = new RleHybridDecoder(ByteBuffer.wrap(whole, 0, 1 + 5), 12);

    assertThat(Stream.generate(runs::next).limit(3)).containsExactly(1000, 2000, 3000);
    assertThatThrownBy(runs::next).hasMessageContaining("fewer values");
  }

  @Test
  @SuppressWarnings("deprecation")
  void levelsAsTheFirstWritersPackedThem() throws IOException {
    List<Integer> levels = values(3);
    ValuesWriter writer = new ByteBitPackingValuesWriter(3, Packer.BIG_ENDIAN);
    levels.forEach(writer::writeInteger);
    Deque<DataPage> pages = new ArrayDeque<>();
    pages.add(
        new DataPageV1(
            writer.getBytes(),
            levels.size(),
            0,
            null,
            Encoding.BIT_PACKED,
            Encoding.BIT_PACKED,
            Encoding.PLAIN));
    ColumnDescriptor column =
        new ColumnDescriptor(
            new String[] {"c"}, Types.optional(PrimitiveTypeName.INT32).named("c"), 0, 3);
    ColumnChunkCursor cursor =
        new ColumnChunkCursor(
            column,
            new PageReader() {
              @Override
              public DictionaryPage readDictionaryPage() {
                return null;
              }

              @Override
              public long getTotalValueCount() {
                return levels.size();
              }

              @Override
              public DataPage readPage() {
                return pages.poll();
              }
            });

    for (int level : levels) {
      assertThat(cursor.definition()).isEqualTo(level);
      cursor.advance();
    }
  }

  private List<Integer> values(long bound) {
    List<Integer> values = new ArrayList<>();
    while (values.size() < 5000) {
      int repeats = random.nextInt(200) == 0 ? random.nextInt(600) : 1;
      values.addAll(Collections.nCopies(repeats, (int) random.nextLong(bound)));
    }
    return values;
  }

  private static byte[] encoded(List<Integer> values, int bits) throws IOException {
    try (RunLengthBitPackingHybridEncoder encoder =
        new RunLengthBitPackingHybridEncoder(bits, 64, 1 << 20, new HeapByteBufferAllocator())) {
      for (int value : values) {
        encoder.writeInt(value);
      }
      return encoder.toBytes().toInputStream().readAllBytes();
    }
  }
}
