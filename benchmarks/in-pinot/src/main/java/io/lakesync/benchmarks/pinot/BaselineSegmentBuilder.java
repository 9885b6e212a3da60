package io.lakesync.benchmarks.pinot;

import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.executor.task.ColumnarOrRowSegmentBuilder;
import io.lakesync.executor.task.SegmentArchiver;
import io.lakesync.lake.api.Part;
import io.lakesync.testing.builders.BuildJob;
import java.nio.file.Path;
import java.util.Map;

/**
 * Builds the baseline task's segments in advance, as {@code <n>/bare_<n>.tar.gz} in the job's
 * folder.
 */
public final class BaselineSegmentBuilder {
  private BaselineSegmentBuilder() {}

  /** Takes the job's folder and how many to make. */
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    BuildJob job = BuildJob.read(folder);
    ColumnarOrRowSegmentBuilder builders =
        new ColumnarOrRowSegmentBuilder(job.plan(), job.table(), false);
    for (int number = 0; number < Integer.parseInt(arguments[1]); number++) {
      String name = "bare_" + number;
      BuildJob.Builder named =
          (source, spec, out) ->
              builders.build(
                  source, new SegmentSpec(name, spec.slices(), spec.part(), Map.of()), out);
      SegmentArchiver.pack(
          job.build(named, Part.WHOLE, folder.resolve(Integer.toString(number))), false);
    }
    System.exit(0);
  }
}
