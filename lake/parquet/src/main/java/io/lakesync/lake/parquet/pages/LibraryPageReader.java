package io.lakesync.lake.parquet.pages;

import io.lakesync.lake.parquet.fetching.PrefetchedStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Hands the pages of a column chunk to Parquet's library one at a time, decompressed but not
 * decoded. The library's own page reader holds a whole row group.
 */
public final class LibraryPageReader implements PageReader {
  private final ColumnChunkMetaData chunk;
  private final PrefetchedStream in;
  private final PageDecompressor decompressor;
  private @Nullable DictionaryPage dictionary;
  private @Nullable DataPage next;
  private long unreadEntries;

  /** The stream has the whole chunk. */
  public LibraryPageReader(ColumnChunkMetaData chunk, PrefetchedStream in) throws IOException {
    this.chunk = chunk;
    this.in = in;
    this.decompressor = new PageDecompressor(chunk.getCodec());
    this.unreadEntries = chunk.getValueCount();
    this.next = readToNextDataPage();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    return dictionary;
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getValueCount();
  }

  @Override
  public @Nullable DataPage readPage() {
    DataPage page = next;
    next = null;
    try {
      return page == null ? readToNextDataPage() : page;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable DataPage readToNextDataPage() throws IOException {
    while (unreadEntries > 0) {
      PageHeader header = Util.readPageHeader(in);
      ByteBuffer body = in.next(header.getCompressed_page_size());
      int size = header.getUncompressed_page_size();
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        DictionaryPageHeader entries = header.getDictionary_page_header();
        dictionary =
            new DictionaryPage(
                copy(decompressor.decompress(body, size)),
                entries.getNum_values(),
                encoding(entries.getEncoding()));
      } else if (header.getType() != PageType.INDEX_PAGE) {
        DataPage page =
            header.getType() == PageType.DATA_PAGE
                ? version1(header.getData_page_header(), body, size)
                : version2(header.getData_page_header_v2(), body, size);
        unreadEntries -= page.getValueCount();
        return page;
      }
    }
    return null;
  }

  private DataPage version1(DataPageHeader header, ByteBuffer body, int size) throws IOException {
    return new DataPageV1(
        copy(decompressor.decompress(body, size)),
        header.getNum_values(),
        size,
        null,
        encoding(header.getRepetition_level_encoding()),
        encoding(header.getDefinition_level_encoding()),
        encoding(header.getEncoding()));
  }

  private DataPage version2(DataPageHeaderV2 header, ByteBuffer body, int size) throws IOException {
    int repetitions = header.getRepetition_levels_byte_length();
    int levels = repetitions + header.getDefinition_levels_byte_length();
    ByteBuffer values = body.slice(levels, body.remaining() - levels);
    return DataPageV2.uncompressed(
        header.getNum_rows(),
        header.getNum_nulls(),
        header.getNum_values(),
        copy(body.slice(0, repetitions)),
        copy(body.slice(repetitions, levels - repetitions)),
        encoding(header.getEncoding()),
        copy(header.isIs_compressed() ? decompressor.decompress(values, size - levels) : values),
        null);
  }

  /** The library's values point into their page, so it needs an array of its own. */
  private static BytesInput copy(ByteBuffer page) {
    byte[] bytes = new byte[page.remaining()];
    page.get(bytes);
    return BytesInput.from(bytes);
  }

  private static Encoding encoding(Enum<?> stored) {
    return Encoding.valueOf(stored.name());
  }
}
