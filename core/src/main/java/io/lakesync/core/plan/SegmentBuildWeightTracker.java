package io.lakesync.core.plan;

import io.lakesync.core.Hashes;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Finds the true {@link FileWeights weights} of a spec's files, from the rows that a minion builds
 * of them. Unlike the planner's estimate, they include transforms, unnesting and uneven partitions.
 */
public final class SegmentBuildWeightTracker {
  /**
   * Parts have equal numbers of rows. If one of this many is still too heavy, the weight lies in a
   * few rows, and cutting on would only multiply the light parts until the mirror is refused.
   */
  private static final int PARTS_THAT_ARE_CUT_NO_FINER = 256;

  private final SegmentSpec spec;
  private final int targetsPerRead;
  private final Map<Slice, Tally> bySlice = new HashMap<>();
  private final Map<Integer, Tally> byPartition = new HashMap<>();
  private long heaviestPartition;
  private long rowsInAll;

  private static final class Tally {
    private final long[] columnBytes;
    private long rows;

    Tally(int columns) {
      columnBytes = new long[columns];
    }

    void add(int moreRows, long[] moreBytes) {
      rows += moreRows;
      for (int i = 0; i < columnBytes.length; i++) {
        columnBytes[i] += moreBytes[i];
      }
    }

    long weight() {
      long largest = LongStream.of(columnBytes).max().orElse(0);
      return FileWeights.weightOf(new SliceSize(rows, LongStream.of(columnBytes).sum(), largest));
    }
  }

  public SegmentBuildWeightTracker(SegmentSpec spec, SegmentLayout layout) {
    this.spec = spec;
    this.targetsPerRead = SegmentSizeLimits.targetsPerRead(layout.partitions());
  }

  /** Counts rows of one slice and one partition, which have the Pinot table's columns. */
  public void add(Slice slice, int partition, Batch batch) {
    if (spec.mostWeight() == 0) {
      return;
    }
    long[] bytes =
        batch.columns().stream()
            .mapToLong(c -> DecodedByteCounter.bytesOf(c, batch.rows()))
            .toArray();
    bySlice.computeIfAbsent(slice, first -> new Tally(bytes.length)).add(batch.rows(), bytes);
    Tally segment = byPartition.computeIfAbsent(partition, first -> new Tally(bytes.length));
    segment.add(batch.rows(), bytes);
    heaviestPartition = Math.max(heaviestPartition, segment.weight());
    rowsInAll += batch.rows();
  }

  /** Whether another plan could divide these rows among more segments. */
  public boolean canBeCut() {
    return spec.mostWeight() > 0
        && rowsInAll > 1
        && spec.part().count() < PARTS_THAT_ARE_CUT_NO_FINER
        && (spec.slices().size() > 1 || spec.slices().get(0).splittable());
  }

  /** Whether a segment has grown far beyond the plan, and another plan could make it smaller. */
  public boolean isOverweight() {
    return heaviestPartition * targetsPerRead > spec.mostWeight() && canBeCut();
  }

  /**
   * The weights, once all rows are counted. A part stands for its whole file. Where one partition
   * has more than its share, the files weigh as if all had that much.
   */
  public FileWeights weights() {
    return weightsToCutInto(0);
  }

  /** The weights, raised so that the next plan makes at least this many reads of these rows. */
  public FileWeights weightsToCutInto(int pieces) {
    double total = bySlice.values().stream().mapToDouble(Tally::weight).sum();
    long wanted =
        Math.max(
            heaviestPartition * targetsPerRead,
            pieces * spec.mostWeight() / SegmentSizeLimits.TOLERATED_EXCESS);
    double scale = Math.max(1, wanted / Math.max(1, total)) * spec.part().count();
    Map<String, Long> byFile = new HashMap<>();
    bySlice.forEach(
        (slice, tally) -> byFile.put(Hashes.ofFile(slice), (long) (tally.weight() * scale)));
    return new FileWeights(byFile);
  }

  /**
   * A segment's provenance, with the weights that are worth recording. A higher one that it has
   * already stands, since an earlier build asked for it.
   */
  public Map<String, String> recordedIn(Map<String, String> provenance) {
    if (spec.mostWeight() == 0
        || !(Provenance.fromMetadata(provenance).orElse(null) instanceof Provenance.Data data)) {
      return provenance;
    }
    FileWeights found = weightsToRecord().worthRecording(spec.slices());
    return data.withWeights(FileWeights.highestOf(List.of(found, data.weights()))).toMetadata();
  }

  /**
   * A part that could be built asks for no more parts than its file has. It stands for the whole
   * file, so otherwise one heavy part would multiply their number at every rebuild.
   */
  private FileWeights weightsToRecord() {
    int parts = spec.part().count();
    long most =
        parts > 1 ? parts * spec.mostWeight() / SegmentSizeLimits.TOLERATED_EXCESS : Long.MAX_VALUE;
    Map<String, Long> byFile = new HashMap<>(weights().byFile());
    byFile.replaceAll((file, weight) -> Math.min(weight, most));
    return new FileWeights(byFile);
  }
}
