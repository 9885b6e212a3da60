package io.lakesync.generator.verify;

import io.lakesync.core.Refusal;
import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationReport;
import io.lakesync.core.wire.verify.VerificationStartRecord;
import io.lakesync.core.wire.verify.VerificationTaskConfig;
import io.lakesync.core.wire.verify.VerifiedCounts;
import io.lakesync.generator.pinot.VerificationQueue;
import io.lakesync.generator.status.SharedBackgroundSourceReads;
import io.lakesync.generator.table.ControllerTableHandle;
import io.lakesync.generator.table.TableWithTaskEntry;
import io.lakesync.pinot.state.PendingRepairs;
import io.lakesync.pinot.state.VerificationNodes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Begins one table's verifications, reports on them and orders repairs. They are kept in ZooKeeper,
 * so any controller can answer for any of them.
 */
public record VerificationAndRepairCoordinator(ControllerTableHandle table) {
  /** How long one is kept, and worked on, after its report was last asked for. */
  private static final Duration KEPT = Duration.ofMinutes(10);

  private static final Duration NOTE_ASKING_EVERY = Duration.ofSeconds(30);

  private static final SharedBackgroundSourceReads<VerificationReport> STARTS_IN_PROGRESS =
      new SharedBackgroundSourceReads<>(Duration.ofMinutes(30));

  /**
   * Begins a verification, or returns the running one if that covers what queries see now. Fails
   * with a {@link Refusal} that is safe to show.
   *
   * @param tokenNeedsTls whether minions may send their token to servers only over TLS
   */
  public static CompletableFuture<VerificationReport> begin(
      TableWithTaskEntry mirror, boolean tokenNeedsTls) {
    VerificationAndRepairCoordinator all = new VerificationAndRepairCoordinator(mirror.table());
    return STARTS_IN_PROGRESS.join(
        mirror,
        "",
        () -> all.report(all.running().orElseGet(() -> all.submit(mirror, tokenNeedsTls))));
  }

  /** Asking keeps the verification for a while longer. */
  public VerificationReport report(String id) {
    VerificationNodes nodes = find(id);
    long now = System.currentTimeMillis();
    if (now - nodes.askedAt() > NOTE_ASKING_EVERY.toMillis()) {
      nodes.putAskedAt(now);
    }
    return read(nodes, nodes.header().orElseThrow(VerificationAndRepairCoordinator::gone));
  }

  /** Has the next run replace the segments that differ. */
  public VerificationReport repair(String id) {
    VerificationReport report = report(id);
    if (report.state() != VerificationReport.State.DIFFERENT) {
      throw new Refusal("Only a verification that has ended with a difference can be repaired.");
    }
    // With the head among them, a run plans anew even if all that is wrong is a missing slice.
    List<String> segments = new ArrayList<>(report.differing());
    segments.add(find(id).header().orElseThrow(VerificationAndRepairCoordinator::gone).head());
    new PendingRepairs(table.zkState()).add(id, segments);
    return report;
  }

  /** Removes the verifications that nobody asks about, and the repairs that are done. */
  public void cleanUp() {
    long longAgo = System.currentTimeMillis() - KEPT.toMillis();
    VerificationNodes.all(table.zkState()).stream()
        .filter(nodes -> nodes.askedAt() < longAgo)
        .forEach(VerificationNodes::remove);
    new PendingRepairs(table.zkState())
        .forgetDone(() -> table.store().readOnlyView().visibleOrAwaited());
  }

  private VerificationNodes find(String id) {
    return VerificationNodes.all(table.zkState()).stream()
        .filter(nodes -> nodes.id().equals(id))
        .findAny()
        .orElseThrow(VerificationAndRepairCoordinator::gone);
  }

  private static Refusal gone() {
    return new Refusal(
        "There is no such verification; one that nobody asks about lasts %s minutes. Verify again."
            .formatted(KEPT.toMinutes()));
  }

  /**
   * The id of a running verification. One that began before the last swap does not count, since it
   * would miss the new segments.
   */
  private Optional<String> running() {
    Set<String> visible = table.store().readOnlyView().visible();
    return VerificationNodes.all(table.zkState()).stream()
        .flatMap(
            nodes ->
                nodes
                    .header()
                    .filter(found -> visible.contains(found.head()))
                    .map(found -> read(nodes, found))
                    .stream())
        .filter(report -> report.state() == VerificationReport.State.RUNNING)
        .map(VerificationReport::id)
        .findAny();
  }

  private String submit(TableWithTaskEntry configured, boolean tokenNeedsTls) {
    VerificationPlan plan =
        configured.withSource((mirror, source) -> VerificationPlan.of(table, mirror, source));
    VerificationNodes nodes =
        VerificationNodes.withNewId(table.zkState(), System.currentTimeMillis());
    nodes.put(plan.header(), plan.tasks());
    queue()
        .submit(
            configured.type(),
            configured.minionTag(),
            IntStream.range(0, plan.tasks().size())
                .mapToObj(
                    task ->
                        new VerificationTaskConfig(table.name(), nodes.id(), task, tokenNeedsTls))
                .toList());
    return nodes.id();
  }

  private VerificationReport read(VerificationNodes nodes, VerificationStartRecord header) {
    // Asked first: a task stores its result before it ends.
    boolean tasksRunning =
        queue().tasksOf(nodes.id()).mayStillFinish(System.currentTimeMillis() - nodes.began());
    List<VerificationFinding> findings = new ArrayList<>(header.findings());
    VerifiedCounts done = VerifiedCounts.NONE;
    VerifiedCounts underWay = VerifiedCounts.NONE;
    int open = 0;
    for (int task = 0; task < header.shares().size(); task++) {
      Optional<VerificationNodes.Result> result = nodes.result(task);
      if (result.isPresent()) {
        done = done.plus(result.get().tally());
        findings.addAll(result.get().findings());
      } else {
        underWay = underWay.plus(nodes.progress(task));
        open += header.shares().get(task);
      }
    }
    boolean running = open > 0 && tasksRunning;
    List<VerificationFinding> finalFindings = running ? List.of() : finalFindings(findings, open);
    VerifiedCounts tally = running ? done.plus(underWay) : done;
    return new VerificationReport(
        nodes.id(),
        table.rawName(),
        header.snapshot(),
        running ? VerificationReport.State.RUNNING : VerificationReport.State.of(finalFindings),
        header.shares().stream().mapToInt(Integer::intValue).sum(),
        tally.segments(),
        tally.rows(),
        finalFindings);
  }

  /** Adds what only the controller can tell. */
  private List<VerificationFinding> finalFindings(
      List<VerificationFinding> findings, int abandoned) {
    List<VerificationFinding> finalFindings = new ArrayList<>(findings);
    if (!findings.isEmpty()) {
      Set<String> visible = table.store().readOnlyView().visible();
      finalFindings.replaceAll(finding -> unlessReplaced(finding, visible));
    }
    if (abandoned > 0) {
      finalFindings.add(
          VerificationFinding.of(
              VerificationFinding.Kind.UNCHECKED,
              List.of(),
              "Could not check %s segments, because their task ended early. The minions' logs say why; verify again."
                  .formatted(abandoned)));
    }
    return finalFindings;
  }

  /** A server may have been deleting the segment as it was fetched. */
  private static VerificationFinding unlessReplaced(
      VerificationFinding finding, Set<String> visible) {
    boolean unread =
        finding.kind() == VerificationFinding.Kind.UNCHECKED
            || finding.kind() == VerificationFinding.Kind.DAMAGED;
    List<String> segments = finding.segments();
    return unread && !segments.isEmpty() && Collections.disjoint(visible, segments)
        ? VerificationFinding.of(
            VerificationFinding.Kind.UNCHECKED,
            segments,
            "Could not check it before a swap replaced it. Verify again; lakesync.snapshot holds a"
                + " busy mirror still.")
        : finding;
  }

  private VerificationQueue queue() {
    return new VerificationQueue(table.pinot().getHelixZkManager());
  }
}
