package io.lakesync.core.plan.provenance;

import io.lakesync.core.Hashes;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The weights of highly compressed files. A file's <i>weight</i> is its rows and decoded bytes as
 * one number, which can be compared with the target size: 128 MB stands for 10 million rows, for
 * 256 MB in one column, or for 1 GB in all. Ordinary files weigh less than their size, and are left
 * out.
 *
 * @param byFile by the hash of the file id
 */
public record FileWeights(Map<String, Long> byFile) {
  public static final FileWeights NONE = new FileWeights(Map.of());

  private static final long WEIGHT_OF_TEN_MILLION_ROWS = 128L << 20;
  private static final int COLUMN_BYTES_PER_WEIGHT = 2;
  private static final int DECODED_BYTES_PER_WEIGHT = 8;

  /** A stored weight is its logarithm, in two digits of base 36, which is right to 5%. */
  private static final int STEPS_PER_DOUBLING = 16;

  private static final int DIGITS = 2;

  public static long weightOf(SliceSize size) {
    return Math.max(
        (long) ((double) size.rows() * WEIGHT_OF_TEN_MILLION_ROWS / 10_000_000),
        Math.max(
            size.largestColumnBytes() / COLUMN_BYTES_PER_WEIGHT,
            size.decodedBytes() / DECODED_BYTES_PER_WEIGHT));
  }

  /** What all these segments have recorded. */
  public static FileWeights recordedBy(Collection<Provenance.Data> segments) {
    return highestOf(segments.stream().map(Provenance.Data::weights).toList());
  }

  /** For each file, the highest weight that any of these give it. */
  public static FileWeights highestOf(List<FileWeights> several) {
    Map<String, Long> all = new HashMap<>();
    several.forEach(
        one -> one.byFile.forEach((file, weight) -> all.merge(file, weight, Math::max)));
    return new FileWeights(all);
  }

  /** Those of the slices whose size says too little: they weigh more, or have lost rows. */
  public FileWeights worthRecording(List<Slice> slices) {
    Map<String, Long> worth = new HashMap<>();
    for (Slice slice : slices) {
      long weight = of(slice);
      if (weight > (slice.hasDeletes() ? 0 : slice.bytes())) {
        worth.put(Hashes.ofFile(slice), weight);
      }
    }
    return new FileWeights(worth);
  }

  /** 0 for a file that is left out. */
  public long of(Slice slice) {
    return byFile.isEmpty() ? 0 : byFile.getOrDefault(Hashes.ofFile(slice), 0L);
  }

  /** Two digits for each of these files, 00 for one that is left out; or "" if all are. */
  String toDigits(List<String> files) {
    return files.stream().noneMatch(byFile::containsKey)
        ? ""
        : files.stream()
            .map(file -> digits(byFile.getOrDefault(file, 1L)))
            .collect(Collectors.joining());
  }

  static FileWeights fromDigits(String digits, List<String> files) {
    if (digits.isEmpty()) {
      return NONE;
    }
    if (digits.length() != DIGITS * files.size()) {
      throw new IllegalArgumentException("The weights do not fit the files");
    }
    Map<String, Long> byFile = new HashMap<>();
    for (int i = 0; i < files.size(); i++) {
      int steps = Integer.parseInt(digits, DIGITS * i, DIGITS * (i + 1), Character.MAX_RADIX);
      if (steps > 0) {
        byFile.put(
            files.get(i), (long) Math.ceil(Math.pow(2, (double) steps / STEPS_PER_DOUBLING)));
      }
    }
    return new FileWeights(byFile);
  }

  /** Rounds down, so that a file which just fitted its parts needs no more of them next time. */
  private static String digits(long weight) {
    double doublings = Math.log((double) Math.max(1, weight)) / Math.log(2);
    int steps = (int) (doublings * STEPS_PER_DOUBLING + 1e-9);
    return (steps < Character.MAX_RADIX ? "0" : "") + Integer.toString(steps, Character.MAX_RADIX);
  }
}
