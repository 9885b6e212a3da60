package org.apache.pinot.plugin.minion.tasks.lakesync.generator;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.generator.controller.MirrorGenerator;
import org.apache.pinot.spi.annotations.minion.TaskGenerator;

/** Generates {@code DeltaTableIngestionTask}. */
@TaskGenerator
public final class DeltaGenerator extends MirrorGenerator {
  public DeltaGenerator() {
    super(TaskType.DELTA);
  }
}
