package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Vector;
import io.lakesync.lake.parquet.pages.ColumnPageReader;
import io.lakesync.lake.parquet.pages.DecompressedPage;
import io.lakesync.lake.parquet.pages.RleHybridDecoder;
import io.lakesync.lake.parquet.pages.ValueBuffer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over the entries of one column chunk, page by page. An entry is a repetition level, a
 * definition level and perhaps a value.
 */
final class ColumnChunkCursor {
  private static final int ENDED = -1;

  private final ColumnPageReader pages;
  private final int maxDefinition;
  private final ValueBuffer value;
  private @Nullable DecompressedPage page;
  private int unreadInPage;
  private int repetition;
  private int definition;

  /** Starts at a row of the row group. */
  ColumnChunkCursor(ColumnPageReader pages, long start) throws IOException {
    this.pages = pages;
    this.maxDefinition = pages.column().getMaxDefinitionLevel();
    this.value = ValueBuffer.of(pages.column().getPrimitiveType(), 1, 0);
    long before = start - pages.firstRow();
    before -= pages.skipPagesWithin(before);
    readEntry();
    skipRows(before);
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

  /** The entry's value in its physical type, as a vector of one row. */
  Vector value() {
    return value.first(1);
  }

  void advance() throws IOException {
    if (definition == ENDED) {
      throw new IOException("a column has fewer rows than its row group");
    }
    if (hasValue()) {
      value.drop(1);
    }
    readEntry();
  }

  void skipRows(long rows) throws IOException {
    long left = rows;
    while (left > 0) {
      left -= 1 + (unreadInPage == 0 ? pages.skipPagesWithin(left - 1) : 0);
      skipValue(0);
    }
  }

  /** Skips this entry, and all following entries whose repetition level is above {@code level}. */
  void skipValue(int level) throws IOException {
    do {
      advance();
    } while (repetition > level);
  }

  private void readEntry() throws IOException {
    if (page == null || unreadInPage == 0) {
      page = pages.nextPage();
      if (page == null) {
        repetition = 0;
        definition = ENDED;
        return;
      }
      unreadInPage = page.entries();
    }
    unreadInPage--;
    repetition = level(page.repetitions());
    definition = level(page.definitions());
    if (hasValue()) {
      value.append(page.values(), 1);
    }
  }

  private static int level(@Nullable RleHybridDecoder levels) {
    return levels == null ? 0 : levels.next();
  }
}
