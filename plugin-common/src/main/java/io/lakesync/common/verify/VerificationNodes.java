package io.lakesync.common.verify;

import io.lakesync.common.task.Ledger;
import io.lakesync.common.task.Pieces;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One verification's nodes in a table's ledger. Its id starts with the time that it began. */
public record VerificationNodes(Ledger ledger, String id) {
  private static final String FOLDER = "verifications";

  /** What a task found, once it has ended. */
  public record Result(Tally tally, List<Finding> findings) {}

  public static VerificationNodes fresh(Ledger ledger, long now) {
    return new VerificationNodes(ledger, now + "-" + UUID.randomUUID().toString().substring(0, 8));
  }

  public static List<VerificationNodes> all(Ledger ledger) {
    return ledger.children(FOLDER).stream().map(id -> new VerificationNodes(ledger, id)).toList();
  }

  public long began() {
    return Long.parseLong(id.substring(0, id.indexOf('-')));
  }

  /** The verification comes last, so whoever finds it finds its shares. */
  public void put(Verification verification, List<CheckList> shares) {
    for (int share = 0; share < shares.size(); share++) {
      at(shareFolder(share) + "/checks").put(shares.get(share));
    }
    at("verification").put(verification);
  }

  public Optional<Verification> verification() {
    return at("verification").get(Verification.class);
  }

  /** Empty once it has a result. */
  public Optional<CheckList> share(int share) {
    return at(shareFolder(share) + "/checks").get(CheckList.class);
  }

  /** False once it is removed. */
  public boolean wanted() {
    return verification().isPresent();
  }

  public void putProgress(int share, Tally tally) {
    at("progress" + share).put(tally);
  }

  public Tally progress(int share) {
    return at("progress" + share).get(Tally.class).orElse(Tally.NONE);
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

  private Pieces at(String name) {
    return ledger.at(FOLDER + "/" + id + "/" + name);
  }
}
