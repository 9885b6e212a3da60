package io.lakesync.pinot.state;

import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationStartRecord;
import io.lakesync.core.wire.verify.VerificationTaskPlan;
import io.lakesync.core.wire.verify.VerifiedCounts;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * One verification's nodes in ZooKeeper: its tasks' plans, progress and results. Its id starts with
 * the time that it began.
 */
public record VerificationNodes(MirrorZkState zkState, String id) {
  private static final String FOLDER = "verifications";

  /** What a task found, once it has ended. */
  public record Result(VerifiedCounts tally, List<VerificationFinding> findings) {}

  public static VerificationNodes withNewId(MirrorZkState zkState, long now) {
    return new VerificationNodes(zkState, now + "-" + UUID.randomUUID().toString().substring(0, 8));
  }

  public static List<VerificationNodes> all(MirrorZkState zkState) {
    return zkState.children(FOLDER).stream().map(id -> new VerificationNodes(zkState, id)).toList();
  }

  public long began() {
    return Long.parseLong(id.substring(0, id.indexOf('-')));
  }

  /** Writes the header last, so that whoever finds it also finds the tasks' plans. */
  public void put(VerificationStartRecord header, List<VerificationTaskPlan> plans) {
    for (int task = 0; task < plans.size(); task++) {
      at(taskFolder(task) + "/checks").put(plans.get(task));
    }
    at("verification").put(header);
  }

  public Optional<VerificationStartRecord> header() {
    return at("verification").get(VerificationStartRecord.class);
  }

  /** A task's plan. Empty once that task has a result. */
  public Optional<VerificationTaskPlan> taskPlan(int task) {
    return at(taskFolder(task) + "/checks").get(VerificationTaskPlan.class);
  }

  /** False once the verification is removed, so that its tasks can stop. */
  public boolean exists() {
    return header().isPresent();
  }

  public void putProgress(int task, VerifiedCounts tally) {
    at("progress" + task).put(tally);
  }

  public VerifiedCounts progress(int task) {
    return at("progress" + task).get(VerifiedCounts.class).orElse(VerifiedCounts.NONE);
  }

  /** Keeps only a task's first result, and removes its plan, which is by far the largest node. */
  public void putResult(int task, Result result) {
    if (exists() && result(task).isEmpty()) {
      at("result" + task).put(result);
      zkState.remove(FOLDER + "/" + id + "/" + taskFolder(task));
    }
  }

  public Optional<Result> result(int task) {
    return at("result" + task).get(Result.class);
  }

  public void putAskedAt(long time) {
    at("asked").put(time);
  }

  /** When someone last asked for its report. */
  public long askedAt() {
    return at("asked").get(Long.class).orElseGet(this::began);
  }

  public void remove() {
    zkState.remove(FOLDER + "/" + id);
  }

  private static String taskFolder(int task) {
    return "share" + task;
  }

  private ChunkedNode at(String name) {
    return zkState.at(FOLDER + "/" + id + "/" + name);
  }
}
