package io.lakesync.generator.status;

import io.lakesync.core.AbbreviatedNameList;
import io.lakesync.core.Hashes;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.core.wire.status.MirrorHealth.Finding;
import io.lakesync.generator.pinot.TaskEntrySaveTimeAndSecretKeys;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.pinot.state.MissingStarTreeIndexNote;
import io.lakesync.pinot.table.TaskEntries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the notices in a mirror's health: things that an operator should know although the mirror
 * works.
 */
final class HealthNoticeFinder {
  private HealthNoticeFinder() {}

  /** The notices that need no read of the source. */
  static List<Finding> ofTable(
      TableWithTaskEntry mirror, TaskEntrySaveTimeAndSecretKeys stored, StoredMirrorState state) {
    List<Finding> notices = new ArrayList<>();
    if (CronSchedule.of(mirror).after(state.status().now()).isEmpty()) {
      notices.add(
          HealthCause.NO_SCHEDULE.saying(
              "No run is scheduled. Set schedule to a Quartz cron, or start runs with lakesync"
                  + " sync."));
    }
    Optional.ofNullable(state.status().pause())
        .filter(any -> state.isPaused())
        .ifPresent(notices::add);
    Optional.ofNullable(state.status().pin())
        .map(
            "lakesync.snapshot pins it to snapshot %s. Remove that to follow the source."
                ::formatted)
        .map(HealthCause.PINNED::saying)
        .ifPresent(notices::add);
    String shape = Hashes.ofSegmentNames(state.view().visible());
    if (state.head().filter(head -> !head.shape().equals(shape)).isPresent()) {
      notices.add(
          HealthCause.NOT_WHOLE.saying(
              "Something else deleted or added a segment, so queries do not see exactly its"
                  + " snapshot. The next run rebuilds what is missing."));
    }
    if (state.awaitsRepair(mirror)) {
      notices.add(
          HealthCause.AWAITING_REPAIR.saying(
              "The next swap rebuilds the segments that lakesync rebuild or verify --repair has"
                  + " marked."));
    }
    MissingStarTreeIndexNote.get(mirror.table().zkState(), mirror.config())
        .map(
            failure ->
                HealthCause.STAR_TREE_MISSING.saying(
                    "Pinot could not build the star-trees of segment %s, so queries scan it. The minion's log has the cause. Correct the star-trees in tableIndexConfig."
                        .formatted(failure.segment())))
        .ifPresent(notices::add);
    if (!stored.inlineSecrets().isEmpty()) {
      notices.add(
          HealthCause.INLINE_SECRETS.saying(
              "The table config, which Pinot shows and logs, holds a secret in %s. Use a key file or the machine's identity."
                  .formatted(AbbreviatedNameList.of(stored.inlineSecrets()))));
    }
    return notices;
  }

  static Optional<String> pin(TableWithTaskEntry mirror) {
    return validSettings(mirror).flatMap(MirrorSettings::pinnedSnapshot);
  }

  static Optional<MirrorSettings> validSettings(TableWithTaskEntry mirror) {
    try {
      Map<String, String> entry = TaskEntries.entry(mirror.type(), mirror.config());
      return Optional.of(MirrorSettings.withoutKeyFiles(mirror.type(), entry));
    } catch (Refusal reportedAsAProblem) {
      return Optional.empty();
    }
  }

  static List<Finding> ofColumns(
      ControllerTableHandle table,
      SnapshotWithRecipe version,
      StoredMirrorState state,
      List<String> missing,
      Map<String, String> renamedSources) {
    List<Finding> notices = new ArrayList<>();
    state
        .head()
        .filter(
            head ->
                !head.recipe().equals(version.recipe().hash())
                    || !head.layout().equals(version.layout()))
        .ifPresent(
            head ->
                notices.add(
                    rebuild(table.zkState().columns().get(head.recipe()), version.recipe())));
    if (!missing.isEmpty()) {
      notices.add(
          HealthCause.UNMIRRORED_COLUMNS.saying(
              "The source has columns that the Pinot schema lacks: %s. Add them with lakesync update-schema, or list them in lakesync.excludeColumns."
                  .formatted(AbbreviatedNameList.of(missing))));
    }
    if (!renamedSources.isEmpty()) {
      List<String> pairs = new ArrayList<>();
      renamedSources.forEach((column, source) -> pairs.add(column + " from \"" + source + "\""));
      notices.add(
          HealthCause.RENAMED_COLUMNS.saying(
              "The source has renamed columns. Pinot keeps its own names, and fills %s."
                  .formatted(AbbreviatedNameList.of(pairs))));
    }
    return notices;
  }

  private static Finding rebuild(@Nullable List<String> filled, Recipe recipe) {
    List<String> added = new ArrayList<>();
    if (filled != null) {
      recipe.columns().stream().map(PinotColumn::name).forEach(added::add);
      added.removeAll(Set.copyOf(filled));
    }
    return added.isEmpty()
        ? HealthCause.REBUILD_DUE.saying(
            "The source table, the Pinot schema or the settings have changed, so the next swap"
                + " rebuilds every segment.")
        : HealthCause.AWAITING_BACKFILL.saying(
            "These Pinot columns await their back-fill, and hold no source values until the next swap has rebuilt every segment: %s."
                .formatted(AbbreviatedNameList.of(added)));
  }
}
