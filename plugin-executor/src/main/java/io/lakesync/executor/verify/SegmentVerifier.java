package io.lakesync.executor.verify;

import io.lakesync.core.Refusal;
import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationFinding.Kind;
import io.lakesync.core.wire.verify.VerificationTaskPlan;
import io.lakesync.core.wire.verify.VerificationUnit;
import io.lakesync.core.wire.verify.VerifiedCounts;
import io.lakesync.lake.api.LakeTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Carries out a share's checks, one after another, and gathers what they find. */
public final class SegmentVerifier {
  private final RowDigestCalculator digests;
  private final Copies copies;
  private final Function<Throwable, String> wording;
  private final List<VerificationFinding> findings = new ArrayList<>();
  private VerifiedCounts tally = VerifiedCounts.NONE;

  /** Where the servers' copies of segments come from. */
  public interface Copies {
    /**
     * The folder of a segment as the server at this address has it. It lasts until the next call.
     *
     * @throws Refusal if the server does not hand it over
     */
    Path fetch(String address, String segment) throws Exception;
  }

  /** The wording gives a failure in sentences that are safe to show. */
  public SegmentVerifier(
      LakeTable source,
      VerificationTaskPlan share,
      Copies copies,
      Function<Throwable, String> wording)
      throws IOException {
    this.digests = new RowDigestCalculator(source, share);
    this.copies = copies;
    this.wording = wording;
  }

  public VerifiedCounts tally() {
    return tally;
  }

  public List<VerificationFinding> findings() {
    return findings;
  }

  public void check(VerificationUnit check) throws InterruptedException {
    DigestComparison comparison = new DigestComparison(check, digests, wording);
    // Pinot's side comes first, since a swap may take it away.
    for (VerificationUnit.Segment segment : check.segments()) {
      if (segment.servers().isEmpty()) {
        findings.add(
            VerificationFinding.of(
                Kind.UNCHECKED,
                List.of(segment.name()),
                "Could not check it, as no server has it online. Check the table's servers."));
      }
      for (Map.Entry<String, String> server : segment.servers().entrySet()) {
        read(segment.name(), server.getKey(), server.getValue())
            .ifPresent(digest -> comparison.add(segment, server.getKey(), digest));
        stopIfCancelled();
      }
    }
    tally = tally.plus(new VerifiedCounts(check.segments().size(), comparison.compare()));
    stopIfCancelled();
    findings.addAll(comparison.findings());
  }

  private Optional<RowSetDigest> read(String segment, String server, String address)
      throws InterruptedException {
    boolean fetched = false;
    try {
      Path folder = copies.fetch(address, segment);
      fetched = true;
      return Optional.of(digests.ofSegment(folder));
    } catch (InterruptedException e) {
      throw e;
    } catch (Exception | Error e) {
      boolean damaged =
          fetched && !(e instanceof Refusal || e instanceof IOException || e instanceof Error);
      findings.add(
          new VerificationFinding(
              damaged ? Kind.DAMAGED : Kind.UNCHECKED,
              List.of(segment),
              server,
              List.of(),
              damaged
                  ? "Pinot's readers fail on it (%s).".formatted(e.getClass().getSimpleName())
                  : "Could not check it. " + wording.apply(e)));
      return Optional.empty();
    }
  }

  private static void stopIfCancelled() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }
}
