package io.lakesync.lake.parquet.pages;

import io.lakesync.lake.parquet.fetching.PrefetchedStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.zip.CRC32;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pages of a column chunk one at a time, and checks their checksums. Parquet's library
 * would hold all the pages of a row group at once.
 */
public final class ColumnPageReader {
  private final ColumnDescriptor column;
  private final ColumnChunkSelection selection;
  private final PrefetchedStream in;
  private final @Nullable ColumnDictionary dictionary;
  private final DataPageParser parser;
  private long unreadEntries;
  private @Nullable PageHeader next;

  /** Reads the dictionary, if there is one. The stream has the selection's ranges. */
  public ColumnPageReader(
      ColumnDescriptor column, ColumnChunkSelection selection, PrefetchedStream in)
      throws IOException {
    this.column = column;
    this.selection = selection;
    this.in = in;
    this.unreadEntries = selection.chunk().getValueCount();
    this.dictionary = readDictionary();
    this.parser =
        new DataPageParser(column, new PageDecompressor(selection.chunk().getCodec()), dictionary);
  }

  public ColumnDescriptor column() {
    return column;
  }

  public @Nullable ColumnDictionary dictionary() {
    return dictionary;
  }

  /** The row of the row group with which the first page starts. */
  public long firstRow() {
    return selection.firstRow();
  }

  /** The next data page that is not empty, or null after the last. */
  public @Nullable DecompressedPage nextPage() throws IOException {
    skipPagesWithin(0);
    PageHeader header = peek();
    return header == null ? null : parser.parse(header, body(header));
  }

  /**
   * Passes over the pages that lie wholly within the next rows, without decompressing them, and
   * returns their rows. A header does not reliably tell the rows of a repeated column.
   */
  public long skipPagesWithin(long rows) throws IOException {
    long limit = selection.skipsPages() && column.getMaxRepetitionLevel() == 0 ? rows : 0;
    long skipped = 0;
    for (PageHeader header = peek();
        header != null && skipped + entries(header) <= limit;
        header = peek()) {
      in.skipNBytes(header.getCompressed_page_size());
      skipped += pass(header);
    }
    return skipped;
  }

  /** Reads a page, and returns the average length of its entries if it has shared prefixes. */
  public OptionalDouble averageLengthWithPrefixes() throws IOException {
    DecompressedPage page = nextPage();
    return page != null && page.values() instanceof DeltaByteArrayDecoder delta
        ? OptionalDouble.of((double) delta.totalBytes() / page.entries())
        : OptionalDouble.empty();
  }

  private @Nullable ColumnDictionary readDictionary() throws IOException {
    PageHeader header = peek();
    if (header == null || header.getType() != PageType.DICTIONARY_PAGE) {
      return null;
    }
    ByteBuffer page =
        new PageDecompressor(selection.chunk().getCodec())
            .decompress(body(header), header.getUncompressed_page_size());
    return ColumnDictionary.decode(
        column.getPrimitiveType(), page, header.getDictionary_page_header().getNum_values());
  }

  private @Nullable PageHeader peek() throws IOException {
    if (next == null && (selection.indexed() ? in.hasRemaining() : unreadEntries > 0)) {
      next = Util.readPageHeader(in);
    }
    return next;
  }

  private ByteBuffer body(PageHeader header) throws IOException {
    ByteBuffer body = in.next(header.getCompressed_page_size());
    pass(header);
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(body.duplicate());
      if ((int) checksum.getValue() != header.getCrc()) {
        throw new IOException("a page does not match its checksum");
      }
    }
    return body;
  }

  private int pass(PageHeader header) {
    next = null;
    unreadEntries -= entries(header);
    return entries(header);
  }

  private static int entries(PageHeader header) {
    int entries =
        switch (header.getType()) {
          case DATA_PAGE -> header.getData_page_header().getNum_values();
          case DATA_PAGE_V2 -> header.getData_page_header_v2().getNum_values();
          case DICTIONARY_PAGE, INDEX_PAGE -> 0;
        };
    return Objects.checkIndex(entries, Integer.MAX_VALUE);
  }
}
