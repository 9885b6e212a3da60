package io.lakesync.lake.parquet.pages;

import org.jspecify.annotations.Nullable;

/**
 * A data page that is ready to be decoded. It stays valid until the next page of its column is
 * read. An entry is a repetition level, a definition level and perhaps a value.
 *
 * @param repetitions null if every level is zero, as are the {@code definitions}
 */
public record DecompressedPage(
    int entries,
    @Nullable RleHybridDecoder repetitions,
    @Nullable RleHybridDecoder definitions,
    PageValueDecoder values) {
  public boolean usesDictionary() {
    return values instanceof DictionaryEncodedValueDecoder;
  }
}
