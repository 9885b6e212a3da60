package io.lakesync.pinot.state;

import static io.lakesync.pinot.PinotJson.fromJson;
import static io.lakesync.pinot.PinotJson.toJson;

import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.core.wire.status.LagHistory;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.core.wire.status.SwapHistory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.helix.AccessOption;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * LakeSync's own ZooKeeper nodes for one table, under {@code /LAKESYNC/<table>} in Pinot's property
 * store: task plans, the last failure, and history. None of it decides what queries see, so losing
 * it loses history and pending repairs, never rows.
 */
public final class MirrorZkState {
  private static final String ROOT = "/LAKESYNC";
  private static final String ENDS_WITH_SWAP = "endsWithSwap";

  private final ZkHelixPropertyStore<ZNRecord> store;
  private final String path;

  public MirrorZkState(ZkHelixPropertyStore<ZNRecord> store, String table) {
    this.store = store;
    this.path = ROOT + "/" + table;
  }

  /** The tables that have such nodes. */
  public static List<String> tables(ZkHelixPropertyStore<ZNRecord> store) {
    return PropertyStoreNodes.children(store, ROOT);
  }

  /** Creates the table's node, which makes it one of {@link #tables}. */
  public void create() {
    if (!store.exists(path, AccessOption.PERSISTENT)) {
      write(path, Map.of());
    }
  }

  public void remove() {
    PropertyStoreNodes.remove(store, path);
  }

  /**
   * Removes the table's nodes if they were created before that other node, by ZooKeeper's order of
   * writes.
   */
  public void removeIfOlderThan(String node) {
    Stat other = store.getStat(node, AccessOption.PERSISTENT);
    Stat own = store.getStat(path, AccessOption.PERSISTENT);
    if (own != null && other != null && own.getCzxid() < other.getCzxid()) {
      remove();
    }
  }

  public void remove(String name) {
    PropertyStoreNodes.remove(store, path + "/" + name);
  }

  /** The value at this path below the table's node. */
  public ChunkedNode at(String name) {
    return new ChunkedNode(store, path + "/" + name);
  }

  public List<String> children(String name) {
    return PropertyStoreNodes.children(store, path + "/" + name);
  }

  /** Stores the plans of a swap's tasks, and the stamp of its snapshot. */
  public void putPlan(String swap, List<TaskPlan> tasks) {
    write(planPath(swap), Map.of("json", toJson(tasks.get(0).goal())));
    for (int task = 0; task < tasks.size(); task++) {
      new ChunkedNode(store, planPath(swap) + "/" + task).put(tasks.get(task));
    }
  }

  /** Empty once the swap has ended and its plan is pruned. */
  public Optional<TaskPlan> taskPlan(String swap, int task) {
    return new ChunkedNode(store, planPath(swap) + "/" + task).get(TaskPlan.class);
  }

  public Optional<SnapshotStamp> snapshotOf(String swap) {
    return read(planPath(swap), SnapshotStamp.class);
  }

  public StalledReadAlertNodes silentReads(String swap) {
    return new StalledReadAlertNodes(store, planPath(swap) + "/silent");
  }

  public LoadProgressNodes loadProgress(String swap) {
    return new LoadProgressNodes(store, planPath(swap));
  }

  /** Notes that a swap cannot mask this base, so that the next plan rebuilds its rows. */
  public void addUnmaskableBase(String swap, String base) {
    write(planPath(swap) + "/unmaskable/" + base, Map.of());
  }

  public Set<String> unmaskableBases(String swap) {
    return Set.copyOf(PropertyStoreNodes.children(store, planPath(swap) + "/unmaskable"));
  }

  /** Notes the files of a segment that would be too large, so that the next plan cuts it finer. */
  public void addOverweightFiles(String swap, String segment, FileWeights weights) {
    write(planPath(swap) + "/overweight/" + segment, Map.of("json", toJson(weights)));
  }

  public FileWeights overweightFiles(String swap) {
    String notes = planPath(swap) + "/overweight";
    return FileWeights.highestOf(
        PropertyStoreNodes.children(store, notes).stream()
            .flatMap(segment -> read(notes + "/" + segment, FileWeights.class).stream())
            .toList());
  }

  /** The swaps that have a stored plan. */
  public List<String> plans() {
    return PropertyStoreNodes.children(store, path + "/plans");
  }

  public void removePlan(String swap) {
    PropertyStoreNodes.remove(store, planPath(swap));
  }

  /** Records that a run found the mirror to show this snapshot already. */
  public void putUpToDate(SnapshotStamp stamp) {
    write(path + "/check", Map.of("json", toJson(stamp)));
  }

  public Optional<SnapshotStamp> upToDate() {
    return read(path + "/check", SnapshotStamp.class);
  }

  /** See {@link StoredFailure} for the flag. */
  void putFailure(MirrorStatus.Failure failure, boolean endsWithSwap) {
    write(
        path + "/failure",
        Map.of("json", toJson(failure), ENDS_WITH_SWAP, Boolean.toString(endsWithSwap)));
  }

  public Optional<StoredFailure> failure() {
    Stat stat = new Stat();
    ZNRecord node = store.get(path + "/failure", stat, AccessOption.PERSISTENT);
    return parse(node, MirrorStatus.Failure.class)
        .map(
            failure ->
                new StoredFailure(
                    failure, node.getBooleanField(ENDS_WITH_SWAP, false), stat.getMtime()));
  }

  /** How many failures were recorded, taken from the version of their node. */
  public long failureCount() {
    Stat stat = store.getStat(path + "/failure", AccessOption.PERSISTENT);
    return stat == null ? 0 : stat.getVersion() + 1L;
  }

  /** Any controller may commit a swap, so this writes by compare-and-swap. */
  public void addSwap(SwapHistory.Entry swap) {
    String node = path + "/swaps";
    boolean written =
        store.update(
            node,
            old -> {
              SwapHistory log = parse(old, SwapHistory.class).orElse(SwapHistory.EMPTY);
              return record(Map.of("json", toJson(log.plus(swap))));
            },
            AccessOption.PERSISTENT);
    require(written, node);
  }

  public SwapHistory swapHistory() {
    return read(path + "/swaps", SwapHistory.class).orElse(SwapHistory.EMPTY);
  }

  public void putLagHistory(LagHistory log) {
    write(path + "/lag", Map.of("json", toJson(log)));
  }

  public LagHistory lagHistory() {
    return read(path + "/lag", LagHistory.class).orElse(LagHistory.EMPTY);
  }

  /** Notes the Pinot columns that each recipe fills, by the recipe's hash. */
  public void putColumns(Map<String, List<String>> byRecipe) {
    ZNRecord record = record(Map.of());
    record.setListFields(byRecipe);
    require(store.set(path + "/columns", record, AccessOption.PERSISTENT), path + "/columns");
  }

  public Map<String, List<String>> columns() {
    ZNRecord record = store.get(path + "/columns", null, AccessOption.PERSISTENT);
    return record == null ? Map.of() : record.getListFields();
  }

  private String planPath(String swap) {
    return path + "/plans/" + swap;
  }

  private void write(String node, Map<String, String> fields) {
    require(store.set(node, record(fields), AccessOption.PERSISTENT), node);
  }

  private static ZNRecord record(Map<String, String> fields) {
    ZNRecord record = new ZNRecord("lakesync");
    fields.forEach(record::setSimpleField);
    return record;
  }

  private static void require(boolean written, String node) {
    if (!written) {
      throw new IllegalStateException("ZooKeeper did not take a write to " + node);
    }
  }

  private <T> Optional<T> read(String node, Class<T> type) {
    return parse(store.get(node, null, AccessOption.PERSISTENT), type);
  }

  private static <T> Optional<T> parse(@Nullable ZNRecord node, Class<T> type) {
    return Optional.ofNullable(node)
        .map(record -> record.getSimpleField("json"))
        .map(json -> fromJson(json, type));
  }
}
