package io.lakesync.pinot.state;

import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationHeader;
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

  public static VerificationNodes fresh(MirrorZkState zkState, long now) {
    return new VerificationNodes(zkState, now + "-" + UUID.randomUUID().toString().substring(0, 8));
  }

  public static List<VerificationNodes> all(MirrorZkState zkState) {
    return zkState.children(FOLDER).stream().map(id -> new VerificationNodes(zkState, id)).toList();
  }

  public long began() {
    return Long.parseLong(id.substring(0, id.indexOf('-')));
  }

  /** Writes the header last, so that whoever finds it also finds the tasks' plans. */
  public void put(VerificationHeader verification, List<VerificationTaskPlan> shares) {
    for (int share = 0; share < shares.size(); share++) {
      at(shareFolder(share) + "/checks").put(shares.get(share));
    }
    at("verification").put(verification);
  }

  public Optional<VerificationHeader> verification() {
    return at("verification").get(VerificationHeader.class);
  }

  /** A task's plan. Empty once that task has a result. */
  public Optional<VerificationTaskPlan> share(int share) {
    return at(shareFolder(share) + "/checks").get(VerificationTaskPlan.class);
  }

  /** False once the verification is removed, so that its tasks can stop. */
  public boolean wanted() {
    return verification().isPresent();
  }

  public void putProgress(int share, VerifiedCounts tally) {
    at("progress" + share).put(tally);
  }

  public VerifiedCounts progress(int share) {
    return at("progress" + share).get(VerifiedCounts.class).orElse(VerifiedCounts.NONE);
  }

  /** Keeps only a task's first result, and removes its plan, which is by far the largest node. */
  public void putResult(int share, Result result) {
    if (wanted() && result(share).isEmpty()) {
      at("result" + share).put(result);
      zkState.remove(FOLDER + "/" + id + "/" + shareFolder(share));
    }
  }

  public Optional<Result> result(int share) {
    return at("result" + share).get(Result.class);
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

  private static String shareFolder(int share) {
    return "share" + share;
  }

  private ChunkedNode at(String name) {
    return zkState.at(FOLDER + "/" + id + "/" + name);
  }
}
