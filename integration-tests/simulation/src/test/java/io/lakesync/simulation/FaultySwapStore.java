package io.lakesync.simulation;

import io.lakesync.core.Hashes;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.swap.Lineage;
import io.lakesync.core.swap.SegmentPlacement;
import io.lakesync.core.swap.SwapStore;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/** Pinot as a controller sees it: before and after each call, anything may happen. */
record FaultySwapStore(PinotModel pinot, Set<Safeguard> removed, Runnable interlude, Random random)
    implements SwapStore {
  private static final long AHEAD = Duration.ofDays(365_000).toMillis();

  @Override
  public Lineage lineage() {
    interlude.run();
    if (!pinot.hasLineage()) {
      interlude.run();
      if (removed.contains(Safeguard.CREATE_ONLY)) {
        pinot.compareAndSet(new Lineage(pinot.lineage().version(), Map.of()));
      }
    }
    return redated(pinot.lineage(), AHEAD);
  }

  @Override
  public boolean compareAndSet(Lineage lineage) {
    interlude.run();
    boolean written = pinot.compareAndSet(toWrite(lineage));
    interlude.run();
    return written;
  }

  @Override
  public boolean commit(Lineage lineage, SegmentPlacement.Version placement) {
    interlude.run();
    boolean written;
    if (removed.contains(Safeguard.ANNOUNCING_COMMIT) || overlooksBroker()) {
      written = placement.equals(pinot.version()) && pinot.compareAndSet(toWrite(lineage));
    } else {
      boolean unchecked = removed.contains(Safeguard.UNCHANGED_PLACEMENT);
      written = pinot.commit(toWrite(lineage), unchecked ? pinot.version() : placement);
    }
    interlude.run();
    return written;
  }

  @Override
  public SegmentPlacement placement() {
    interlude.run();
    SegmentPlacement real = pinot.placement();
    boolean moving = real.moving() && !removed.contains(Safeguard.SETTLED_SERVERS);
    return new SegmentPlacement(
        real.assigned(), moving, real.assignedAt(), real.movedAt(), real.version());
  }

  @Override
  public OptionalLong rebalanceReportedAt() {
    interlude.run();
    return removed.contains(Safeguard.NO_REBALANCE)
        ? OptionalLong.empty()
        : pinot.rebalanceReportedAt();
  }

  @Override
  public long lastUploadAt(Collection<String> segments) {
    interlude.run();
    return pinot.lastUploadAt(segments);
  }

  @Override
  public boolean backdate(Collection<String> segments) {
    interlude.run();
    return removed.contains(Safeguard.BACKDATING) || pinot.backdate(segments);
  }

  @Override
  public Set<String> recordedSegments() {
    interlude.run();
    return pinot.recordedSegments();
  }

  @Override
  public Map<String, SegmentRecord> records(Collection<String> segments) {
    interlude.run();
    Map<String, SegmentRecord> records = pinot.records(segments);
    if (removed.contains(Safeguard.SHAPE_CHECK)) {
      pinot
          .peek()
          .open()
          .ifPresent(
              swap ->
                  records.computeIfPresent(
                      SegmentNames.head(swap.id()), (name, head) -> alwaysWhole(swap, head)));
    }
    return records;
  }

  @Override
  public void unassign(Collection<String> segments) {
    interlude.run();
    if (removed.contains(Safeguard.KEPT_BASES)) {
      pinot.delete(segments);
    } else {
      pinot.unassign(segments);
    }
  }

  @Override
  public void delete(Collection<String> segments) {
    interlude.run();
    pinot.delete(segments);
  }

  @Override
  public void erase(Collection<String> segments) {
    interlude.run();
    if (!removed.contains(Safeguard.ERASURE)) {
      pinot.erase(segments);
    }
  }

  /** Now and then the broker is too slow to answer. */
  @Override
  public boolean rebuildRouting() {
    interlude.run();
    if (overlooksBroker()) {
      return true;
    }
    if (removed.contains(Safeguard.BROKER_REPLIES) || random.nextInt(10) == 0) {
      pinot.broker.queueRebuild();
      return removed.contains(Safeguard.BROKER_REPLIES);
    }
    return pinot.rebuildRouting();
  }

  private boolean overlooksBroker() {
    return removed.contains(Safeguard.STARTING_BROKERS) && !pinot.broker.listed;
  }

  private Lineage toWrite(Lineage lineage) {
    int version =
        removed.contains(Safeguard.COMPARE_AND_SET) ? pinot.peek().version() : lineage.version();
    return redated(new Lineage(version, lineage.entries()), -AHEAD);
  }

  private SegmentRecord alwaysWhole(Lineage.Swap swap, SegmentRecord head) {
    Set<String> after = pinot.peek().visible(pinot.assigned);
    swap.replaces().forEach(after::remove);
    after.addAll(swap.hidden());
    Map<String, String> custom = new HashMap<>(head.custom());
    custom.put("lakesync.shape", Hashes.ofSegmentNames(after));
    return new SegmentRecord(custom);
  }

  private Lineage redated(Lineage lineage, long shift) {
    if (!removed.contains(Safeguard.FAR_FUTURE_TIMESTAMP)) {
      return lineage;
    }
    Map<String, Lineage.Entry> entries = new TreeMap<>(lineage.entries());
    entries.replaceAll(
        (id, e) -> new Lineage.Entry(e.from(), e.to(), e.state(), e.timestamp() + shift));
    return new Lineage(lineage.version(), entries);
  }
}
