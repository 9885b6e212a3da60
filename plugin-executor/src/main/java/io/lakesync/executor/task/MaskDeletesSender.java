package io.lakesync.executor.task;

import io.lakesync.core.Hashes;
import io.lakesync.core.mask.BitmapBytes;
import io.lakesync.core.wire.MaskDeletesUpload;
import io.lakesync.core.wire.MaskedSegmentSpec;
import io.lakesync.executor.work.ParallelJobs;
import io.lakesync.executor.work.SegmentBuildAndReadLimits;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.roaringbitmap.BitSetUtil;

/**
 * Reads the deletes for a task's masks, and sends them to the controller, which makes the masks.
 */
record MaskDeletesSender(
    String table, LakeTable source, Snapshot snapshot, MinionControllerClient controller) {
  /** The controller writes the ideal state once for each batch. */
  private static final int MASKS_PER_BATCH = 100;

  /** Reading deletes mostly waits for the storage. */
  private static final int READS_AT_ONCE = 8;

  /** Returns false if the swap is no longer open. */
  boolean send(List<MaskedSegmentSpec> masks) throws Exception {
    for (int first = 0; first < masks.size(); first += MASKS_PER_BATCH) {
      List<MaskedSegmentSpec> batch =
          masks.subList(first, Math.min(masks.size(), first + MASKS_PER_BATCH));
      // The segments of a file's partitions all need the same deletes, so one of them reads those.
      List<List<MaskedSegmentSpec>> siblings =
          List.copyOf(
              batch.stream()
                  .collect(Collectors.groupingBy(mask -> Map.entry(mask.changed(), mask.part())))
                  .values());
      Queue<MaskDeletesUpload> requests = new ConcurrentLinkedQueue<>();
      ParallelJobs.forEach(
          siblings.size(),
          READS_AT_ONCE,
          i -> {
            Map<String, byte[]> deleted = readDeletes(siblings.get(i).get(0));
            for (MaskedSegmentSpec mask : siblings.get(i)) {
              requests.add(
                  new MaskDeletesUpload(
                      mask.segment(), mask.replaces(), mask.provenance(), deleted));
            }
          });
      if (!controller.makeMasks(List.copyOf(requests))) {
        return false;
      }
    }
    return true;
  }

  private Map<String, byte[]> readDeletes(MaskedSegmentSpec mask) throws Exception {
    Map<String, byte[]> deleted = new HashMap<>();
    for (Slice slice : mask.changed()) {
      BitSet rows =
          slice.hasDeletes()
              ? SegmentBuildAndReadLimits.read(
                  table,
                  mask.keyBytes(slice),
                  () -> source.deletedRows(snapshot, slice, mask.part()))
              : new BitSet();
      deleted.put(Hashes.ofFile(slice), BitmapBytes.of(BitSetUtil.bitmapOf(rows)));
    }
    return deleted;
  }
}
