package io.lakesync.executor.columnar;

import io.lakesync.executor.pinot.SegmentVersions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.io.util.PinotDataBitSet;
import org.apache.pinot.segment.spi.creator.ColumnIndexCreationInfo;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.creator.ForwardIndexCreator;
import org.apache.pinot.spi.data.FieldSpec;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * Writes one column's dictionary, forward index and nulls. The layouts that table configs can vary,
 * the raw and the multi-value ones, are left to Pinot's creators.
 */
final class ColumnWriter {
  private final FieldSpec column;
  private final SegmentGeneratorConfig config;
  private final Dictionary dictionary;
  private final int[] ids;
  private final Codes.Pass rows;
  private final Survey survey;

  ColumnWriter(
      FieldSpec column,
      SegmentGeneratorConfig config,
      SpooledColumn spooled,
      int @Nullable [] order) {
    Entries.Ranked ranked = spooled.rank();
    Codes codes = spooled.codes();
    this.column = column;
    this.config = config;
    this.dictionary = ranked.dictionary();
    this.ids = ranked.ids();
    this.rows = order == null ? codes.inTurn() : codes.inOrder(order);
    this.survey = new Survey(ranked, codes, rows);
  }

  Survey survey() {
    return survey;
  }

  /** Writes into a new folder. */
  WrittenColumn write(Path folder, boolean rangeIndex) throws Exception {
    ColumnFacts statistics = new ColumnFacts(column, dictionary, survey, config);
    ColumnIndexCreationInfo facts = statistics.info();
    Map<String, Path> buffers = new LinkedHashMap<>();
    if (survey.rows() == 0) {
      return new WrittenColumn(column, facts, false, buffers);
    }
    Files.createDirectory(folder);
    boolean coded = SegmentVersions.wantsDictionary(facts, config, column);
    if (rangeIndex && !coded) {
      // Pinot adds no range index to a sorted column, yet scans one that has no dictionary.
      statistics.disownOrder();
    }
    buffers.put("forward_index", forwardIndex(folder, facts, coded));
    if (coded) {
      buffers.put("dictionary", dictionary.writeTo(folder.resolve("dictionary")));
    }
    if (!survey.nulls().isEmpty()) {
      buffers.put("nullvalue_vector", nulls(folder.resolve("nulls")));
    }
    return new WrittenColumn(column, facts, coded, buffers);
  }

  private Path forwardIndex(Path folder, ColumnIndexCreationInfo facts, boolean coded)
      throws Exception {
    if (coded && column.isSingleValueField()) {
      Path file = folder.resolve("forward");
      long size = (long) Integer.BYTES * survey.rows();
      return Output.toFile(file, size, survey.sorted() ? this::writeRanges : this::writePacked);
    }
    try (ForwardIndexCreator index =
        SegmentVersions.forwardIndex(folder, facts, config, column, survey.rows(), coded)) {
      rows.run(
          column.isSingleValueField()
              ? (codes, count) -> putSingles(index, codes, count)
              : (codes, count) -> putLists(index, codes, count));
      SegmentVersions.seal(index);
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".fwd")).findAny().orElseThrow();
    }
  }

  private void putSingles(ForwardIndexCreator index, int[] codes, int count) {
    for (int i = 0; i < count; i++) {
      dictionary.put(index, ids[codes[i]]);
    }
  }

  private void putLists(ForwardIndexCreator index, int[] codes, int count) {
    for (int at = 0; at < count; at += 1 + codes[at]) {
      int first = at + 1;
      int[] list = new int[codes[at]];
      Arrays.setAll(list, i -> ids[codes[first + i]]);
      if (index.isDictionaryEncoded()) {
        index.putDictIdMV(list);
      } else {
        dictionary.putAll(index, list);
      }
    }
  }

  /** Each id's first and last row. */
  private void writeRanges(Output out) {
    int[] counts = new int[dictionary.size()];
    rows.run(
        (codes, count) -> {
          for (int i = 0; i < count; i++) {
            counts[ids[codes[i]]]++;
          }
        });
    int row = 0;
    for (int count : counts) {
      out.putInt(row);
      row += count;
      out.putInt(row - 1);
    }
  }

  private void writePacked(Output out) {
    Packer packer = new Packer(out, PinotDataBitSet.getNumBitsPerValue(dictionary.size() - 1));
    rows.run((codes, count) -> packer.pack(ids, codes, count));
    packer.finish();
  }

  private Path nulls(Path file) throws IOException {
    RoaringBitmap bitmap = BitSetUtil.bitmapOf(survey.nulls());
    bitmap.runOptimize();
    ByteBuffer bytes = ByteBuffer.allocate(bitmap.serializedSizeInBytes());
    bitmap.serialize(bytes);
    return Files.write(file, bytes.array());
  }

  /** Ids of a fixed number of bits, the most significant first. */
  private static final class Packer {
    private final Output out;
    private final int bits;
    private long pending;
    private int pendingBits;

    Packer(Output out, int bits) {
      this.out = out;
      this.bits = bits;
    }

    void pack(int[] ids, int[] codes, int count) {
      long word = pending;
      int held = pendingBits;
      for (int i = 0; i < count; i++) {
        word = word << bits | ids[codes[i]];
        held += bits;
        if (held >= Integer.SIZE) {
          held -= Integer.SIZE;
          out.putInt((int) (word >>> held));
        }
      }
      pending = word;
      pendingBits = held;
    }

    void finish() {
      long rest = pending << (Long.SIZE - pendingBits);
      for (int done = 0; done < pendingBits; done += Byte.SIZE) {
        out.putByte((int) (rest >>> (Long.SIZE - Byte.SIZE - done)));
      }
    }
  }
}
