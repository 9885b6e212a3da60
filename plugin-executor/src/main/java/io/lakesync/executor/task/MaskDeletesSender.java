package io.lakesync.executor.task;

import io.lakesync.core.Hashes;
import io.lakesync.core.mask.BitmapBytes;
import io.lakesync.core.wire.MaskDeletesUpload;
import io.lakesync.core.wire.MaskSpec;
import io.lakesync.executor.work.ParallelJobs;
import io.lakesync.executor.work.SegmentBuildAndReadLimits;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  boolean send(List<MaskSpec> masks) throws Exception {
    for (int first = 0; first < masks.size(); first += MASKS_PER_BATCH) {
      List<MaskSpec> batch = masks.subList(first, Math.min(masks.size(), first + MASKS_PER_BATCH));
      MaskDeletesUpload[] requests = new MaskDeletesUpload[batch.size()];
      ParallelJobs.forEach(batch.size(), READS_AT_ONCE, i -> requests[i] = read(batch.get(i)));
      if (!controller.makeMasks(List.of(requests))) {
        return false;
      }
    }
    return true;
  }

  private MaskDeletesUpload read(MaskSpec mask) throws Exception {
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
    return new MaskDeletesUpload(mask.segment(), mask.replaces(), mask.provenance(), deleted);
  }
}
