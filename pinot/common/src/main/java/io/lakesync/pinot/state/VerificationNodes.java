package io.lakesync.pinot.state;

import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationHeader;
import io.lakesync.core.wire.verify.VerificationTaskPlan;
import io.lakesync.core.wire.verify.VerifiedCounts;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One verification's nodes in a table's ledger. Its id starts with the time that it began. */
public record VerificationNodes(MirrorZkState ledger, String id) {
  private static final String FOLDER = "verifications";

  /** What a task found, once it has ended. */
  public record Result(VerifiedCounts tally, List<VerificationFinding> findings) {}

  public static VerificationNodes fresh(MirrorZkState ledger, long now) {
    return new VerificationNodes(ledger, now + "-" + UUID.randomUUID().toString().substring(0, 8));
  }

  public static List<VerificationNodes> all(MirrorZkState ledger) {
    return ledger.children(FOLDER).stream().map(id -> new VerificationNodes(ledger, id)).toList();
  }

  public long began() {
    return Long.parseLong(id.substring(0, id.indexOf('-')));
  }

  /** The verification comes last, so whoever finds it finds its shares. */
  public void put(VerificationHeader verification, List<VerificationTaskPlan> shares) {
    for (int share = 0; share < shares.size(); share++) {
      at(shareFolder(share) + "/checks").put(shares.get(share));
    }
    at("verification").put(verification);
  }

  public Optional<VerificationHeader> verification() {
    return at("verification").get(VerificationHeader.class);
  }

  /** Empty once it has a result. */
  public Optional<VerificationTaskPlan> share(int share) {
    return at(shareFolder(share) + "/checks").get(VerificationTaskPlan.class);
  }

  /** False once it is removed. */
  public boolean wanted() {
    return verification().isPresent();
  }

  public void putProgress(int share, VerifiedCounts tally) {
    at("progress" + share).put(tally);
  }

  public VerifiedCounts progress(int share) {
    return at("progress" + share).get(VerifiedCounts.class).orElse(VerifiedCounts.NONE);
  }

  /** The first result stands. The share goes at once, as it is by far the largest node. */
  public void putResult(int share, Result result) {
    if (wanted() && result(share).isEmpty()) {
      at("result" + share).put(result);
      ledger.remove(FOLDER + "/" + id + "/" + shareFolder(share));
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
    ledger.remove(FOLDER + "/" + id);
  }

  private static String shareFolder(int share) {
    return "share" + share;
  }

  private ChunkedNode at(String name) {
    return ledger.at(FOLDER + "/" + id + "/" + name);
  }
}
