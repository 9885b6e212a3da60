package io.lakesync.generator.table;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.pinot.state.RedactingFailureReporter;
import io.lakesync.pinot.table.TaskEntries;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.pinot.spi.config.table.TableConfig;

/**
 * A table together with its config, which has a LakeSync task entry. The entry is not yet
 * validated.
 */
public record TableWithTaskEntry(ControllerTableHandle table, TaskType type, TableConfig config) {
  public static Optional<TableWithTaskEntry> read(ControllerTableHandle table) {
    return Optional.ofNullable(table.pinot().getTableConfig(table.name()))
        .flatMap(
            config ->
                TaskEntries.typeOf(config)
                    .map(type -> new TableWithTaskEntry(table, type, config)));
  }

  /** What the config and the table's present schema ask for. */
  public MirrorDefinition mirror(RedactingFailureReporter failures) {
    return table.mirror(failures.settings(type, config), config);
  }

  /**
   * Opens the source for the length of this work.
   *
   * @throws Refusal for any failure, with a message that is safe to show
   */
  public <T> T withSource(BiFunction<MirrorDefinition, LakeTable, T> work) {
    RedactingFailureReporter failures = new RedactingFailureReporter(table.name());
    try {
      MirrorDefinition mirror = mirror(failures);
      try (LakeTable source = table.openSource(mirror)) {
        return work.apply(mirror, source);
      }
    } catch (RuntimeException | Error e) {
      throw new Refusal(failures.explain(e));
    }
  }

  public String minionTag() {
    return TaskEntries.minionTag(type, config);
  }

  /** Leaves out the config, which may hold secrets. */
  @Override
  public String toString() {
    return table.name();
  }
}
