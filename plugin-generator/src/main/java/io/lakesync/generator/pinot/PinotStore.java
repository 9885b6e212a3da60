package io.lakesync.generator.pinot;

import io.lakesync.common.Refusal;
import io.lakesync.common.swap.Lineage;
import io.lakesync.common.swap.MirrorStore;
import io.lakesync.common.swap.Placement;
import io.lakesync.common.swap.View;
import io.lakesync.common.task.DeepStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.helix.AccessOption;
import org.apache.helix.model.ExternalView;
import org.apache.helix.model.IdealState;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.common.metadata.ZKMetadataProvider;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.common.utils.helix.HelixHelper;
import org.apache.pinot.controller.api.resources.ControllerFilePathProvider;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;

/** A table in a real Pinot cluster. */
public final class PinotStore implements MirrorStore {
  private static final int READS_AT_ONCE = 500;

  private final PinotHelixResourceManager pinot;
  private final String table;
  private final LineageNode lineageNode;

  /** Rows, and bytes as they are packed in the deep store. */
  public record Size(long rows, long bytes) {
    public static Size total(Collection<Size> sizes) {
      return new Size(
          sizes.stream().mapToLong(Size::rows).sum(), sizes.stream().mapToLong(Size::bytes).sum());
    }
  }

  public PinotStore(PinotHelixResourceManager pinot, String table) {
    this.pinot = pinot;
    this.table = table;
    this.lineageNode = new LineageNode(pinot.getPropertyStore(), table);
  }

  /** The lineage, if the table has any. Creates nothing. */
  public Optional<Lineage> existingLineage() {
    return lineageNode.read();
  }

  /** As {@link View#of}, but it creates no lineage node, so the view is not one to write from. */
  public View peek() {
    if (existingLineage().isPresent()) {
      return View.of(this);
    }
    Placement placement = placement();
    return existingLineage().isPresent()
        ? View.of(this)
        : new View(new Lineage(0, Map.of()), placement, placement.segments());
  }

  @Override
  public Lineage lineage() {
    return lineageNode
        .read()
        .or(
            () -> {
              idealState();
              lineageNode.create();
              return lineageNode.read();
            })
        .orElseThrow(this::dropped);
  }

  @Override
  public boolean compareAndSet(Lineage lineage) {
    return lineageNode.compareAndSet(lineage);
  }

  @Override
  public Placement placement() {
    IdealState ideal = idealState();
    ExternalView external =
        Objects.requireNonNullElseGet(
            pinot.getTableExternalView(table), () -> new ExternalView(table));
    Map<String, Map<String, String>> wanted = ideal.getRecord().getMapFields();
    Map<String, Map<String, String>> actual = external.getRecord().getMapFields();
    Map<String, Placement.Replicas> assigned = new HashMap<>();
    wanted.forEach(
        (segment, servers) ->
            assigned.put(
                segment, replicas(servers.keySet(), actual.getOrDefault(segment, Map.of()))));
    boolean lingering =
        actual.entrySet().stream()
            .filter(segment -> !wanted.containsKey(segment.getKey()))
            .flatMap(segment -> segment.getValue().values().stream())
            .anyMatch(state -> !state.equals("ERROR"));
    String stamp = ideal.getRecord().getVersion() + "/" + external.getRecord().getVersion();
    return new Placement(assigned, lingering, ideal.getRecord().getModifiedTime(), stamp);
  }

  @Override
  public Set<String> recordedSegments() {
    String path = ZKMetadataProvider.constructPropertyStorePathForResource(table);
    List<String> names = pinot.getPropertyStore().getChildNames(path, AccessOption.PERSISTENT);
    return names == null ? Set.of() : new HashSet<>(names);
  }

  @Override
  public Map<String, SegmentRecord> records(Collection<String> segments) {
    return read(
        segments,
        metadata ->
            new SegmentRecord(
                metadata.getPushTime(),
                Objects.requireNonNullElse(metadata.getCustomMap(), Map.of())));
  }

  /** The sizes of those among these segments that have metadata. */
  public Map<String, Size> sizes(Collection<String> segments) {
    return read(
        segments,
        metadata ->
            new Size(Math.max(0, metadata.getTotalDocs()), Math.max(0, metadata.getSizeInBytes())));
  }

  private <T> Map<String, T> read(
      Collection<String> segments, Function<SegmentZKMetadata, T> reading) {
    List<String> paths =
        segments.stream()
            .map(segment -> ZKMetadataProvider.constructPropertyStorePathForSegment(table, segment))
            .toList();
    Map<String, T> readings = new HashMap<>();
    for (int start = 0; start < paths.size(); start += READS_AT_ONCE) {
      List<String> batch = paths.subList(start, Math.min(paths.size(), start + READS_AT_ONCE));
      for (ZNRecord node :
          pinot.getPropertyStore().get(batch, null, AccessOption.PERSISTENT, true)) {
        if (node != null) {
          SegmentZKMetadata metadata = new SegmentZKMetadata(node);
          readings.put(metadata.getSegmentName(), reading.apply(metadata));
        }
      }
    }
    return readings;
  }

  @Override
  public void delete(Collection<String> segments) {
    // Pinot's deleteSegments takes these two steps, but after 1.5 not for a segment in the lineage.
    // With a retention of zero, no copy stays in the deep store.
    List<String> names = List.copyOf(segments);
    HelixHelper.removeSegmentsFromIdealState(pinot.getHelixZkManager(), table, names);
    pinot.getSegmentDeletionManager().deleteSegments(table, names, Long.valueOf(0));
  }

  @Override
  public void erase(Collection<String> segments) {
    try {
      for (String segment : segments) {
        deepStore().erase(segment);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public DeepStore deepStore() {
    return DeepStore.of(ControllerFilePathProvider.getInstance().getDataDirURI(), table);
  }

  @Override
  public boolean rebuildRouting() {
    return Brokers.rebuildRouting(pinot.getHelixZkManager(), table);
  }

  private IdealState idealState() {
    return Optional.ofNullable(pinot.getTableIdealState(table)).orElseThrow(this::dropped);
  }

  private Refusal dropped() {
    return new Refusal("The table is being dropped from Pinot. Create it again to mirror it.");
  }

  private static Placement.Replicas replicas(Set<String> servers, Map<String, String> states) {
    List<String> seen = servers.stream().map(server -> states.getOrDefault(server, "")).toList();
    return new Placement.Replicas(
        servers.size(),
        Collections.frequency(seen, "ONLINE"),
        Collections.frequency(seen, "ERROR"));
  }
}
