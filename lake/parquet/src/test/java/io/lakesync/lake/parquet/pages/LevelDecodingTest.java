package io.lakesync.lake.parquet.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesWriter;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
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

      runs = new RleHybridDecoder(ByteBuffer.wrap(encoded(values, bits)), bits);
      int[] blocks = new int[values.size()];
      for (int from = 0; from < blocks.length; from += 77) {
        runs.read(blocks, from, Math.min(blocks.length, from + 77));
      }
      assertThat(Arrays.stream(blocks).boxed().toList()).isEqualTo(values);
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
    ByteBuffer body = ByteBuffer.wrap(writer.getBytes().toInputStream().readAllBytes());
    PageHeader header =
        new PageHeader(PageType.DATA_PAGE, body.limit(), body.limit())
            .setData_page_header(
                new DataPageHeader(
                    levels.size(), Encoding.PLAIN, Encoding.BIT_PACKED, Encoding.BIT_PACKED));
    ColumnDescriptor column =
        new ColumnDescriptor(
            new String[] {"c"}, Types.optional(PrimitiveTypeName.INT32).named("c"), 0, 3);

    DecompressedPage page =
        new DataPageParser(column, new PageDecompressor(CompressionCodecName.UNCOMPRESSED), null)
            .parse(header, body);

    assertThat(Stream.generate(page.definitions()::next).limit(levels.size()).toList())
        .isEqualTo(levels);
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
