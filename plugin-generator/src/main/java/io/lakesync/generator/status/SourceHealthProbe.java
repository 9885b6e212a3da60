package io.lakesync.generator.status;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.status.MirrorHealth.Finding;
import io.lakesync.core.wire.status.MirrorHealth.Lag;
import io.lakesync.generator.schema.PinotSchemaUpdater;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.pinot.state.RedactingFailureReporter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The result of reading a source's latest snapshot for a health check. It lists no data files.
 *
 * @param upToDate whether queries see what the source and the settings ask for
 * @param failure why a run would fail
 * @param masks whether a run would use masks, if the probe got that far
 */
record SourceHealthProbe(
    Optional<String> latest,
    Optional<Lag> lag,
    boolean upToDate,
    Optional<Finding> failure,
    List<Finding> notices,
    Optional<MaskChoice> masks) {

  static SourceHealthProbe silent(Duration waited) {
    Finding failure =
        HealthCause.SOURCE_SILENT.saying(
            "The source did not answer within %s s. Check the storage, and the controller's way to it."
                .formatted(waited.toSeconds()));
    return new SourceHealthProbe(
        Optional.empty(),
        Optional.empty(),
        false,
        Optional.of(failure),
        List.of(),
        Optional.empty());
  }

  /**
   * Tries again after a failure if the config has changed, since the schema is read later than it.
   */
  static SourceHealthProbe of(TableWithTaskEntry configured, StoredMirrorState state) {
    SourceHealthProbe probe = once(configured, state);
    return probe
        .failure()
        .filter(failure -> failure.cause().equals(HealthCause.REFUSED.name()))
        .flatMap(any -> TableWithTaskEntry.read(configured.table()))
        .filter(now -> !now.config().toJsonString().equals(configured.config().toJsonString()))
        .map(now -> once(now, state))
        .orElse(probe);
  }

  private static SourceHealthProbe once(TableWithTaskEntry configured, StoredMirrorState state) {
    RedactingFailureReporter failures = new RedactingFailureReporter(configured.table().name());
    Optional<String> seen = Optional.empty();
    Optional<Lag> lag = Optional.empty();
    Optional<MaskChoice> masks = Optional.empty();
    try {
      MirrorDefinition mirror = configured.mirror(failures);
      masks = Optional.of(mirror.masks());
      MirrorSettings settings = mirror.settings();
      try (LakeTable source = configured.table().openSource(mirror)) {
        long asOf = System.currentTimeMillis();
        Optional<Snapshot> latest = latest(source, settings);
        seen = latest.map(Snapshot::id);
        lag = latest.flatMap(last -> state.head().map(head -> lag(head.stamp(), source, last)));
        Snapshot wanted = settings.pinnedSnapshot().map(source::at).or(() -> latest).orElseThrow();
        PinotSchemaUpdater schema = new PinotSchemaUpdater(configured, mirror, source, wanted);
        MirrorDefinition next = schema.definitionForNextRun();
        SnapshotWithRecipe version = schema.resolve(next, asOf);
        boolean upToDate = state.view().shows(version, configured.table().store());
        List<Finding> notices =
            HealthNoticeFinder.ofColumns(
                configured.table(),
                version,
                state,
                schema.compare(next).missingColumns(),
                schema.renamedSources(next));
        return new SourceHealthProbe(seen, lag, upToDate, Optional.empty(), notices, masks);
      }
    } catch (RuntimeException | Error e) {
      if (Thread.interrupted()) {
        return silent(HealthCheck.LONGEST_WAIT);
      }
      HealthCause cause =
          e instanceof Refusal ? HealthCause.REFUSED : HealthCause.SOURCE_UNREADABLE;
      Finding failure = cause.saying(failures.explain(e));
      return new SourceHealthProbe(seen, lag, false, Optional.of(failure), List.of(), masks);
    }
  }

  /**
   * A pinned mirror's runs never read the latest snapshot, and it may be pinned because that is
   * unreadable.
   */
  private static Optional<Snapshot> latest(LakeTable source, MirrorSettings settings) {
    try {
      return Optional.of(source.latest());
    } catch (LakeException e) {
      if (settings.pinnedSnapshot().isEmpty()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private static Lag lag(SnapshotStamp mirrored, LakeTable source, Snapshot latest) {
    if (mirrored.matches(latest)) {
      return new Lag(0L, 0L);
    }
    // With no commits between them, the two only share a name, as in a table that was made anew.
    Optional<Backlog> backlog =
        source.backlog(mirrored.snapshotId(), latest).filter(known -> known.commits() > 0);
    long now = System.currentTimeMillis();
    return new Lag(
        backlog.map(Backlog::commits).orElse(null),
        backlog.flatMap(Backlog::since).map(t -> Math.max(0, now - t.toEpochMilli())).orElse(null));
  }
}
