package io.lakesync.generator.controller;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.swap.run.MirrorRun;
import io.lakesync.core.swap.run.Outcome;
import io.lakesync.core.swap.run.ThrottledListing;
import io.lakesync.core.wire.BuildTaskConfig;
import io.lakesync.generator.pinot.ClusterSettings;
import io.lakesync.generator.pinot.JobQueue;
import io.lakesync.generator.status.SwapHistoryRecorder;
import io.lakesync.generator.table.MirroredTable;
import io.lakesync.generator.table.NullableSchema;
import io.lakesync.pinot.state.FailureReporter;
import io.lakesync.pinot.table.DeepStore;
import java.net.URI;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.pinot.core.minion.PinotTaskConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A {@link MirrorRun} on a live table, and the tasks that come of it. */
record TaskGeneration(MirroredTable table, TaskType type) {
  private static final Logger LOG = LoggerFactory.getLogger(TaskGeneration.class);
  private static final Random RANDOM = new SecureRandom();
  private static final InstantSource CLOCK = InstantSource.system();

  /**
   * Runs once, and returns the tasks to submit.
   *
   * @throws Refusal with a message that is safe to show, and that is already logged and noted
   */
  List<PinotTaskConfig> run(TableConfig config, int maxTasks, String controllerUrl) {
    long began = CLOCK.millis();
    FailureReporter attempt = new FailureReporter(table.name());
    try {
      table.forgetPredecessor();
      MirrorSettings settings = attempt.settings(type, config);
      new NullableSchema(table).ensure();
      MirrorDefinition mirror = table.mirror(settings, config);
      Outcome outcome = reconcile(mirror, config, Math.min(maxTasks, settings.maxTasks()));
      if (outcome instanceof Outcome.Current current) {
        table.ledger().putCheck(current.goal());
      } else if (outcome instanceof Outcome.Opened opened) {
        new SwapHistoryRecorder(table).opened(opened.shares().get(0).recipe());
        return tasks(opened, controllerUrl);
      }
      return List.of();
    } catch (RuntimeException | Error e) {
      // An interrupt that stopped the run must not also stop the note of it.
      Thread.interrupted();
      throw attempt.report(e, table.ledger(), began);
    }
  }

  private Outcome reconcile(MirrorDefinition mirror, TableConfig config, int maxTasks) {
    table.ledger().begin();
    return new MirrorRun(
            table.store(),
            ClusterSettings.read(table.pinot()).timing(config),
            table.dispatch(type),
            new SwapReporter(table)::note,
            CLOCK,
            RANDOM)
        .reconcile(mirror, () -> new ThrottledListing(mirror.openSource()), maxTasks);
  }

  private List<PinotTaskConfig> tasks(Outcome.Opened opened, String controllerUrl) {
    table.ledger().putPlan(opened.swap(), opened.shares());
    new JobQueue(table.pinot().getHelixZkManager(), type).allowOverlap();
    LOG.info(
        "{}: opened swap {} for snapshot {}, to build {} segments in {} tasks",
        table.name(),
        opened.swap(),
        opened.shares().get(0).goal().snapshotId(),
        opened.shares().stream().mapToInt(share -> share.orders().size()).sum(),
        opened.shares().size());
    Optional<URI> direct =
        Optional.of(table.store().deepStore())
            .filter(DeepStore::takesDirectWrites)
            .map(DeepStore::folder);
    return IntStream.range(0, opened.shares().size())
        .mapToObj(
            share -> new BuildTaskConfig(table.name(), opened.swap(), share, controllerUrl, direct))
        .map(spec -> new PinotTaskConfig(type.pinotName(), spec.toConfig()))
        .toList();
  }
}
