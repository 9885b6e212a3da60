package org.apache.pinot.plugin.minion.tasks.lakesync.generator;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.generator.controller.MirrorTaskGenerator;
import org.apache.pinot.spi.annotations.minion.TaskGenerator;

/** Generates {@code IcebergTableIngestionTask}. */
@TaskGenerator
public final class IcebergGenerator extends MirrorTaskGenerator {
  public IcebergGenerator() {
    super(TaskType.ICEBERG);
  }
}
