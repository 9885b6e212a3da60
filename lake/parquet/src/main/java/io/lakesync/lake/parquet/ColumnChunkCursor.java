package io.lakesync.lake.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesReader;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the entries of one column chunk, page by page. An entry is a repetition level, a
 * definition level and perhaps a value. If {@link #hasValue} is true, the caller must read the
 * value from {@link #values} before advancing.
 */
final class ColumnChunkCursor {
  private static final int ENDED = -1;

  private final ColumnDescriptor column;
  private final int maxDefinition;
  private final PageReader pages;
  private final @Nullable Dictionary dictionary;
  private @Nullable RleHybridDecoder repetitions;
  private @Nullable RleHybridDecoder definitions;
  private @Nullable ValuesReader values;
  private int unreadInPage;
  private int repetition;
  private int definition;

  ColumnChunkCursor(ColumnDescriptor column, PageReader pages) throws IOException {
    this.column = column;
    this.maxDefinition = column.getMaxDefinitionLevel();
    this.pages = pages;
    DictionaryPage page = pages.readDictionaryPage();
    this.dictionary = page == null ? null : page.getEncoding().initDictionary(column, page);
    advance();
  }

  @Nullable Dictionary dictionary() {
    return dictionary;
  }

  int repetition() {
    return repetition;
  }

  int definition() {
    return definition;
  }

  boolean hasValue() {
    return definition == maxDefinition;
  }

  ValuesReader values() {
    return requireNonNull(values);
  }

  void advance() throws IOException {
    if (definition == ENDED) {
      throw new IOException("a column has fewer rows than its row group");
    }
    if (unreadInPage == 0 && !nextPage()) {
      repetition = 0;
      definition = ENDED;
      return;
    }
    unreadInPage--;
    repetition = repetitions == null ? 0 : repetitions.next();
    definition = definitions == null ? 0 : definitions.next();
  }

  void skipRow() throws IOException {
    skipValue(0);
  }

  /** Skips this entry, and all following entries whose repetition level is above {@code level}. */
  void skipValue(int level) throws IOException {
    do {
      if (hasValue()) {
        values().skip();
      }
      advance();
    } while (repetition > level);
  }

  private boolean nextPage() throws IOException {
    while (unreadInPage == 0) {
      DataPage page = pages.readPage();
      if (page == null) {
        return false;
      }
      open(page);
    }
    return true;
  }

  private void open(DataPage page) throws IOException {
    unreadInPage = page.getValueCount();
    if (page instanceof DataPageV1 v1) {
      ByteBufferInputStream in = v1.getBytes().toInputStream();
      repetitions = levels(column.getMaxRepetitionLevel(), v1.getRlEncoding(), in);
      definitions = levels(maxDefinition, v1.getDlEncoding(), in);
      openValues(v1.getValueEncoding(), in);
    } else {
      DataPageV2 v2 = (DataPageV2) page;
      repetitions = levelsWithoutLength(column.getMaxRepetitionLevel(), v2.getRepetitionLevels());
      definitions = levelsWithoutLength(maxDefinition, v2.getDefinitionLevels());
      openValues(v2.getDataEncoding(), v2.getData().toInputStream());
    }
  }

  /** The decoder for a version 1 page's levels, or null if every level is zero. */
  private @Nullable RleHybridDecoder levels(int max, Encoding encoding, ByteBufferInputStream in)
      throws IOException {
    if (max == 0) {
      return null;
    }
    int bits = BytesUtils.getWidthFromMaxInt(max);
    if (encoding == Encoding.RLE) {
      return new RleHybridDecoder(in.slice(BytesUtils.readIntLittleEndian(in)), bits);
    }
    // The deprecated BIT_PACKED encoding of early writers, which is converted to RLE here.
    ValuesReader old = new ByteBitPackingValuesReader(max, Packer.BIG_ENDIAN);
    old.initFromPage(unreadInPage, in);
    try (RunLengthBitPackingHybridEncoder runs =
        new RunLengthBitPackingHybridEncoder(
            bits, 64, Integer.MAX_VALUE, new HeapByteBufferAllocator())) {
      for (int i = 0; i < unreadInPage; i++) {
        runs.writeInt(old.readInteger());
      }
      return levelsWithoutLength(
          max, BytesInput.from(runs.toBytes().toInputStream().readAllBytes()));
    }
  }

  /** Version 2 pages store levels as version 1 does, but without their length in front. */
  private static @Nullable RleHybridDecoder levelsWithoutLength(int max, BytesInput bytes)
      throws IOException {
    return max == 0
        ? null
        : new RleHybridDecoder(rest(bytes.toInputStream()), BytesUtils.getWidthFromMaxInt(max));
  }

  private static ByteBuffer rest(ByteBufferInputStream in) throws IOException {
    return in.slice(in.available());
  }

  private void openValues(Encoding encoding, ByteBufferInputStream in) throws IOException {
    if (in.available() == 0) {
      // The page has only nulls. Some writers then omit even the encoding's header.
      values = null;
      return;
    }
    if (encoding.usesDictionary()) {
      int bits = in.read();
      values =
          new DictionaryLookupValuesReader(
              requireNonNull(dictionary, "a dictionary is missing"),
              new RleHybridDecoder(rest(in), bits)::next);
      return;
    }
    PrimitiveTypeName type = column.getPrimitiveType().getPrimitiveTypeName();
    if (encoding == Encoding.PLAIN && InPlacePlainValuesReader.reads(type)) {
      values = new InPlacePlainValuesReader(type, rest(in));
      return;
    }
    ValuesReader next = encoding.getValuesReader(column, ValuesType.VALUES);
    next.initFromPage(unreadInPage, in);
    // Writers before parquet-mr 1.8 carried a prefix over from the page before (PARQUET-246).
    if (next instanceof RequiresPreviousReader chained
        && values instanceof RequiresPreviousReader) {
      chained.setPreviousReader(values);
    }
    values = next;
  }
}
