package io.lakesync.executor.task;

import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.rows.PartitionedRowSpool;
import io.lakesync.executor.segment.PartitioningSliceReader;
import io.lakesync.executor.segment.SegmentRowSource;
import io.lakesync.lake.api.LakeTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Builds the segments of one {@link SegmentSpec} from one read of the source, and hands each on to
 * be uploaded. A spec has a segment for each partition.
 */
record SegmentSpecRunner(
    TaskPlan plan, LakeTable source, ColumnarOrRowSegmentBuilder builders, Upload upload) {
  /** Takes a finished segment. */
  interface Upload {
    /** Returns false if the swap is no longer open. */
    boolean accept(SegmentSpec spec, Path segment) throws Exception;
  }

  /**
   * Returns false if the swap ended in the meantime.
   *
   * @param wanted those of the spec's segments that are yet to be uploaded
   */
  boolean run(SegmentSpec spec, List<SegmentSpec> wanted) throws Exception {
    PartitioningSliceReader reader = new PartitioningSliceReader(source, plan, spec);
    if (wanted.size() == 1) {
      return buildAndUpload(reader.only(wanted.get(0).partition()), wanted.get(0));
    }
    Set<Integer> partitions =
        wanted.stream().map(SegmentSpec::partition).collect(Collectors.toSet());
    try (ScratchFolder folder = ScratchFolder.create();
        PartitionedRowSpool spool =
            new PartitionedRowSpool(folder.path().resolve("rows"), reader.converters())) {
      PartitioningSliceReader.Summary summary =
          reader.read(
              (rows, partition) -> {
                if (partitions.contains(partition)) {
                  spool.add(rows, partition);
                }
              });
      for (SegmentSpec segment : wanted) {
        SegmentRowSource.Rows rows =
            sink -> {
              spool.forEach(segment.partition(), sink);
              return summary;
            };
        if (!buildAndUpload(new SegmentRowSource(spool.converters(), rows), segment)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean buildAndUpload(SegmentRowSource rows, SegmentSpec segment) throws Exception {
    try (ScratchFolder folder = ScratchFolder.create()) {
      return upload.accept(segment, builders.build(rows, segment, folder.path()));
    }
  }
}
