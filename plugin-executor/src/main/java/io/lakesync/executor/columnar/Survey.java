package io.lakesync.executor.columnar;

import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** What one pass over a column's rows finds out, before any of it can be written. */
final class Survey {
  private final Dictionary dictionary;
  private final int[] ids;
  private final int nullEntry;
  private final BitSet nulls = new BitSet();
  private int rows;
  private int values;
  private boolean sorted;
  private int lastId;
  private int longestList;
  private long longestRowBytes;

  Survey(Entries.Ranked ranked, Codes codes, Codes.Pass pass) {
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

  int rows() {
    return rows;
  }

  int values() {
    return values;
  }

  boolean sorted() {
    return sorted;
  }

  /** 0 in a column of single values. */
  int longestList() {
    return longestList;
  }

  int longestRowBytes() {
    return Math.toIntExact(longestRowBytes);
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
