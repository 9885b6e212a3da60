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

/** Compares every server's copy of some segments with their source, and collects the findings. */
public final class SegmentVerifier {
  private final RowDigestCalculator calculator;
  private final SegmentFetcher fetcher;
  private final Function<Throwable, String> describeFailure;
  private final List<VerificationFinding> findings = new ArrayList<>();
  private VerifiedCounts counts = VerifiedCounts.NONE;

  /** Fetches a server's copy of a segment. */
  public interface SegmentFetcher {
    /**
     * Returns the folder of the segment as the server at this address has it. The folder lasts
     * until the next call.
     *
     * @throws Refusal if the server does not send it
     */
    Path fetch(String address, String segment) throws Exception;
  }

  /** The function describes a failure in words that are safe to show. */
  public SegmentVerifier(
      LakeTable source,
      VerificationTaskPlan plan,
      SegmentFetcher fetcher,
      Function<Throwable, String> describeFailure)
      throws IOException {
    this.calculator = new RowDigestCalculator(source, plan);
    this.fetcher = fetcher;
    this.describeFailure = describeFailure;
  }

  public VerifiedCounts counts() {
    return counts;
  }

  public List<VerificationFinding> findings() {
    return findings;
  }

  public void verify(VerificationUnit unit) throws InterruptedException {
    DigestComparison comparison = new DigestComparison(unit, calculator, describeFailure);
    // Read the segments before the source, since a swap may remove them.
    for (VerificationUnit.Segment segment : unit.segments()) {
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
    counts = counts.plus(new VerifiedCounts(unit.segments().size(), comparison.compare()));
    stopIfCancelled();
    findings.addAll(comparison.findings());
  }

  private Optional<RowSetDigest> read(String segment, String server, String address)
      throws InterruptedException {
    boolean fetched = false;
    try {
      Path folder = fetcher.fetch(address, segment);
      fetched = true;
      return Optional.of(calculator.ofSegment(segment, folder));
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
                  : "Could not check it. " + describeFailure.apply(e)));
      return Optional.empty();
    }
  }

  private static void stopIfCancelled() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }
}
