package io.lakesync.core.segment;

import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** One pass over a column's rows, which finds its nulls and what its metadata must say. */
final class ColumnScan {
  private final SortedDictionary dictionary;
  private final int[] ids;
  private final int nullEntry;
  private final BitSet nulls = new BitSet();
  private int rows;
  private int values;
  private boolean sorted;
  private int lastId;
  private int longestList;
  private long longestRowBytes;

  ColumnScan(
      DictionaryBuilder.Ranked ranked,
      SpooledRowEntryNumbers codes,
      SpooledRowEntryNumbers.Pass pass) {
    this.dictionary = ranked.dictionary();
    this.ids = ranked.ids();
    this.nullEntry = codes.nullEntry();
    this.sorted = !codes.multiValue();
    this.longestRowBytes = dictionary.longest();
    pass.run(codes.multiValue() ? this::lists : this::singles);
  }

  BitSet nulls() {
    return nulls;
  }

  ColumnCountsAndLengths summary() {
    return new ColumnCountsAndLengths(
        rows,
        values,
        dictionary.size(),
        sorted,
        dictionary.longest(),
        longestList,
        Math.toIntExact(longestRowBytes));
  }

  /** The least and the greatest value of the rows that are not null, if there are any. */
  List<Object> extremes() {
    IntSummaryStatistics range =
        IntStream.range(0, ids.length)
            .filter(entry -> entry != nullEntry)
            .map(entry -> ids[entry])
            .summaryStatistics();
    return range.getCount() == 0
        ? List.of()
        : List.of(dictionary.value(range.getMin()), dictionary.value(range.getMax()));
  }

  private void singles(int[] codes, int count) {
    for (int i = 0; sorted && i < count; i++) {
      sorted = ids[codes[i]] >= lastId;
      lastId = ids[codes[i]];
    }
    for (int i = 0; nullEntry >= 0 && i < count; i++) {
      if (codes[i] == nullEntry) {
        nulls.set(rows + i);
      }
    }
    rows += count;
    values += count;
  }

  private void lists(int[] codes, int count) {
    for (int at = 0; at < count; at += 1 + codes[at]) {
      long bytes = 0;
      for (int i = 1; i <= codes[at]; i++) {
        bytes += dictionary.length(ids[codes[at + i]]);
      }
      nulls.set(rows++, codes[at + 1] == nullEntry);
      values += codes[at];
      longestList = Math.max(longestList, codes[at]);
      longestRowBytes = Math.max(longestRowBytes, bytes);
    }
  }
}
