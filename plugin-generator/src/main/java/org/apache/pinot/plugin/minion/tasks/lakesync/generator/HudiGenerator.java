package org.apache.pinot.plugin.minion.tasks.lakesync.generator;

import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.generator.controller.MirrorTaskGenerator;
import org.apache.pinot.spi.annotations.minion.TaskGenerator;

/** Generates {@code HudiTableIngestionTask}. */
@TaskGenerator
public final class HudiGenerator extends MirrorTaskGenerator {
  public HudiGenerator() {
    super(TaskType.HUDI);
  }
}
