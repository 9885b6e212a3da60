package io.lakesync.executor.task;

import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.columnar.ColumnarSegmentBuilder;
import io.lakesync.executor.segment.PartitioningSliceReader;
import io.lakesync.executor.segment.RowBuilderNeededException;
import io.lakesync.executor.segment.RowSegmentBuilder;
import io.lakesync.executor.segment.SegmentRowSource;
import io.lakesync.executor.segment.SharedSegmentBuildSteps;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.pinot.table.SegmentBuilderChoice;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds a task's segments with the columnar builder, or else the row builder. Threads may share
 * it.
 */
public final class ColumnarOrRowSegmentBuilder {
  private static final Logger LOG = LoggerFactory.getLogger(ColumnarOrRowSegmentBuilder.class);

  private final TaskPlan plan;
  private final TableConfig table;
  private final boolean hybrid;
  private volatile SegmentBuilderChoice choice;

  public ColumnarOrRowSegmentBuilder(TaskPlan plan, TableConfig table, boolean hybrid) {
    this.plan = plan;
    this.table = table;
    this.hybrid = hybrid;
    this.choice = logged(SegmentBuilderChoice.of(table));
  }

  public SegmentBuilderChoice choice() {
    return choice;
  }

  /** Builds a spec's only segment in an empty folder, straight from the lake. */
  public Path build(LakeTable source, SegmentSpec spec, Path folder) throws Exception {
    return build(
        new PartitioningSliceReader(source, plan, spec).only(spec.partition()), spec, folder);
  }

  /** Builds one segment in an empty folder, and returns its folder. */
  Path build(SegmentRowSource rows, SegmentSpec spec, Path folder) throws Exception {
    if (choice.columnar()) {
      try {
        SharedSegmentBuildSteps steps = new SharedSegmentBuildSteps(plan, table, hybrid);
        return new ColumnarSegmentBuilder(steps).build(steps.rows(rows), spec, folder);
      } catch (RowBuilderNeededException e) {
        choice = logged(new SegmentBuilderChoice(false, String.valueOf(e.getMessage())));
        FileUtils.cleanDirectory(folder.toFile());
      }
    }
    SharedSegmentBuildSteps steps = new SharedSegmentBuildSteps(plan, table, hybrid);
    return new RowSegmentBuilder(steps).build(steps.rows(rows), spec, folder);
  }

  private SegmentBuilderChoice logged(SegmentBuilderChoice made) {
    LOG.info(
        "{}: using the {} builder, because {}", table.getTableName(), made.name(), made.reason());
    return made;
  }
}
