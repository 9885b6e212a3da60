package io.lakesync.lake.parquet.pages;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.common.ReadRefusedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Splits the data pages of one column chunk into levels and values, and chooses their decoders. */
final class DataPageParser {
  private final ColumnDescriptor column;
  private final PageDecompressor decompressor;
  private final @Nullable ColumnDictionary dictionary;
  private @Nullable DeltaByteArrayDecoder lastDelta;

  DataPageParser(
      ColumnDescriptor column,
      PageDecompressor decompressor,
      @Nullable ColumnDictionary dictionary) {
    this.column = column;
    this.decompressor = decompressor;
    this.dictionary = dictionary;
  }

  DecompressedPage parse(PageHeader header, ByteBuffer body) throws IOException {
    int size = header.getUncompressed_page_size();
    if (header.getType() == PageType.DATA_PAGE) {
      DataPageHeader v1 = header.getData_page_header();
      int entries = v1.getNum_values();
      ByteBuffer in = decompressor.decompress(body, size);
      return new DecompressedPage(
          entries,
          levels(column.getMaxRepetitionLevel(), v1.getRepetition_level_encoding(), entries, in),
          levels(column.getMaxDefinitionLevel(), v1.getDefinition_level_encoding(), entries, in),
          values(v1.getEncoding(), in.slice()));
    }
    // Version 2 leaves its levels uncompressed, and has their lengths in the header.
    DataPageHeaderV2 v2 = header.getData_page_header_v2();
    ByteBuffer repetitions = take(body, v2.getRepetition_levels_byte_length());
    ByteBuffer definitions = take(body, v2.getDefinition_levels_byte_length());
    ByteBuffer values =
        v2.isIs_compressed()
            ? decompressor.decompress(body.slice(), size - body.position())
            : body.slice();
    return new DecompressedPage(
        v2.getNum_values(),
        runs(column.getMaxRepetitionLevel(), repetitions),
        runs(column.getMaxDefinitionLevel(), definitions),
        values(v2.getEncoding(), values));
  }

  private static @Nullable RleHybridDecoder levels(
      int max, Encoding encoding, int entries, ByteBuffer in) {
    if (max == 0) {
      return null;
    }
    return runs(max, encoding == Encoding.RLE ? takeWithLength(in) : asRuns(max, entries, in));
  }

  /**
   * Rewrites levels in the deprecated BIT_PACKED encoding of early writers as one bit-packed run.
   * The two differ in the order of the bits, both in a byte and in a level.
   */
  private static ByteBuffer asRuns(int max, int entries, ByteBuffer in) {
    int width = BytesUtils.getWidthFromMaxInt(max);
    int bits = Math.multiplyExact(entries, width);
    ByteBuffer old = take(in, BytesUtils.paddedByteCountFromBits(bits));
    ByteBuffer run = ByteBuffer.allocate(Long.BYTES + old.remaining());
    int header = 2 * ((entries + 7) / Byte.SIZE) + 1;
    for (; header > 0x7F; header >>>= 7) {
      run.put((byte) (header | 0x80));
    }
    int start = run.put((byte) header).position();
    for (int from = 0; from < bits; from++) {
      int to = from - from % width + width - 1 - from % width;
      int bit = old.get(from >>> 3) >> (7 - (from & 7)) & 1;
      run.put(start + (to >>> 3), (byte) (run.get(start + (to >>> 3)) | bit << (to & 7)));
    }
    return run.limit(start + old.remaining()).position(0);
  }

  private static @Nullable RleHybridDecoder runs(int max, ByteBuffer levels) {
    return max == 0 ? null : new RleHybridDecoder(levels, BytesUtils.getWidthFromMaxInt(max));
  }

  private PageValueDecoder values(Encoding encoding, ByteBuffer in) {
    PrimitiveType type = column.getPrimitiveType();
    // If a page has only nulls, some writers omit even the encoding's header.
    return switch (in.hasRemaining() ? encoding : Encoding.PLAIN) {
      case PLAIN -> new PlainValueDecoder(type, in);
      case PLAIN_DICTIONARY, RLE_DICTIONARY ->
          new DictionaryEncodedValueDecoder(
              requireNonNull(dictionary, "a dictionary is missing"), in);
      case BYTE_STREAM_SPLIT -> PlainValueDecoder.ofSplitBytes(type, in);
      case RLE -> new RleBooleanDecoder(new RleHybridDecoder(takeWithLength(in), 1));
      case DELTA_BINARY_PACKED ->
          new DeltaIntegerDecoder(
              in,
              type.getPrimitiveTypeName() == PrimitiveTypeName.INT32 ? Integer.SIZE : Long.SIZE);
      case DELTA_LENGTH_BYTE_ARRAY -> new DeltaByteArrayDecoder(in, false, null);
      case DELTA_BYTE_ARRAY -> {
        lastDelta = new DeltaByteArrayDecoder(in, true, lastDelta);
        yield lastDelta;
      }
      default ->
          throw new ReadRefusedException(
              "it has values in the encoding " + encoding + ". Rewrite it with another encoding.");
    };
  }

  private static ByteBuffer takeWithLength(ByteBuffer in) {
    return take(in, in.order(ByteOrder.LITTLE_ENDIAN).getInt());
  }

  private static ByteBuffer take(ByteBuffer in, int length) {
    ByteBuffer taken = in.slice(in.position(), length);
    in.position(in.position() + length);
    return taken;
  }
}
