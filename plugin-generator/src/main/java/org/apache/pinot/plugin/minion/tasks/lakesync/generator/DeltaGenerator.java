package org.apache.pinot.plugin.minion.tasks.lakesync.generator;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.generator.controller.MirrorTaskGenerator;
import org.apache.pinot.spi.annotations.minion.TaskGenerator;

/** Generates {@code DeltaTableIngestionTask}. */
@TaskGenerator
public final class DeltaGenerator extends MirrorTaskGenerator {
  public DeltaGenerator() {
    super(TaskType.DELTA);
  }
}
