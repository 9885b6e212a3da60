package io.lakesync.core.plan.provenance;

import io.lakesync.core.Hashes;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * For each of a segment's files, the share of its rows that were not yet deleted when the segment
 * was built. A file keeps its size while its rows are deleted, so its size alone overrates it.
 *
 * @param sixteenths by the hash of the file id, from 1 to 15; a file with more is left out
 */
public record LiveRowShares(Map<String, Integer> sixteenths) {
  public static final LiveRowShares ALL = new LiveRowShares(Map.of());
  private static final int WHOLE = 16;

  public LiveRowShares {
    sixteenths =
        sixteenths.entrySet().stream()
            .filter(file -> file.getValue() < WHOLE)
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** What all these segments have recorded. */
  public static LiveRowShares recordedBy(Collection<Provenance.Data> segments) {
    Map<String, Integer> all = new HashMap<>();
    segments.stream()
        .filter(segment -> segment.part().equals(Part.WHOLE))
        .forEach(segment -> all.putAll(segment.liveRows().sixteenths()));
    return new LiveRowShares(all);
  }

  /** Rounds up, and to at least one, so that a segment never reads over 16 times its target. */
  public static int sixteenthsOf(long liveRows, long deletedRows) {
    return deletedRows == 0
        ? WHOLE
        : Math.max(1, (int) Math.ceil((double) WHOLE * liveRows / (liveRows + deletedRows)));
  }

  /** About how many of the slice's bytes belong to rows that are not deleted. */
  public long liveBytes(Slice slice) {
    return slice.hasDeletes()
        ? slice.bytes() * sixteenths.getOrDefault(Hashes.ofFile(slice), WHOLE) / WHOLE
        : slice.bytes();
  }

  /** For each of these files a hex digit, which is one less than its share; or "" if all are f. */
  String toDigits(List<String> files) {
    return files.stream().noneMatch(sixteenths::containsKey)
        ? ""
        : files.stream()
            .map(file -> Integer.toHexString(sixteenths.getOrDefault(file, WHOLE) - 1))
            .collect(Collectors.joining());
  }

  static LiveRowShares fromDigits(String digits, List<String> files) {
    if (!digits.isEmpty() && digits.length() != files.size()) {
      throw new IllegalArgumentException("The shares do not fit the files");
    }
    Map<String, Integer> sixteenths = new HashMap<>();
    for (int i = 0; i < digits.length(); i++) {
      sixteenths.put(files.get(i), HexFormat.fromHexDigit(digits.charAt(i)) + 1);
    }
    return new LiveRowShares(sixteenths);
  }
}
