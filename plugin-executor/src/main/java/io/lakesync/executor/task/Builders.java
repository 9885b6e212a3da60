package io.lakesync.executor.task;

import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.columnar.ColumnarBuilder;
import io.lakesync.executor.segment.Blueprint;
import io.lakesync.executor.segment.NeedsRows;
import io.lakesync.executor.segment.RowBuilder;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.pinot.table.BuilderChoice;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds a share's segments, each with the quickest builder that can. Threads may share it. */
public final class Builders {
  private static final Logger LOG = LoggerFactory.getLogger(Builders.class);

  private final TaskPlan share;
  private final TableConfig table;
  private final boolean hybrid;
  private volatile BuilderChoice choice;

  public Builders(TaskPlan share, TableConfig table, boolean hybrid) {
    this.share = share;
    this.table = table;
    this.hybrid = hybrid;
    this.choice = logged(BuilderChoice.of(share.recipe()).under(table));
  }

  public BuilderChoice choice() {
    return choice;
  }

  /** Builds one segment in an empty folder, and returns its folder. */
  public Path build(LakeTable source, SegmentSpec order, Path folder) throws Exception {
    if (choice.columnar()) {
      try {
        return new ColumnarBuilder(new Blueprint(share, table, hybrid))
            .build(source, order, folder);
      } catch (NeedsRows e) {
        choice = logged(new BuilderChoice(false, String.valueOf(e.getMessage())));
        FileUtils.cleanDirectory(folder.toFile());
      }
    }
    return new RowBuilder(new Blueprint(share, table, hybrid)).build(source, order, folder);
  }

  private BuilderChoice logged(BuilderChoice made) {
    LOG.info(
        "{}: using the {} builder, because {}", table.getTableName(), made.name(), made.reason());
    return made;
  }
}
