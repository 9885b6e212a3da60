package io.lakesync.pinot.state;

import static io.lakesync.pinot.PinotJson.fromJson;
import static io.lakesync.pinot.PinotJson.toJson;

import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.core.wire.status.LagHistory;
import io.lakesync.core.wire.status.MirrorStatus;
import io.lakesync.core.wire.status.SwapHistory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.helix.AccessOption;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * What LakeSync keeps about one table in Pinot's property store, under {@code /LAKESYNC/<table>}.
 * None of it decides what queries see, and all of it may be lost.
 */
public final class MirrorZkState {
  private static final String ROOT = "/LAKESYNC";

  private final ZkHelixPropertyStore<ZNRecord> store;
  private final String path;

  public MirrorZkState(ZkHelixPropertyStore<ZNRecord> store, String table) {
    this.store = store;
    this.path = ROOT + "/" + table;
  }

  /** The tables that have a ledger. */
  public static List<String> tables(ZkHelixPropertyStore<ZNRecord> store) {
    return PropertyStoreNodes.children(store, ROOT);
  }

  /** Makes the table one of {@link #tables}. */
  public void begin() {
    if (!store.exists(path, AccessOption.PERSISTENT)) {
      write(path, Map.of());
    }
  }

  public void remove() {
    PropertyStoreNodes.remove(store, path);
  }

  /** Removes it if it was begun before that other node was made, by ZooKeeper's order of writes. */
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

  /** Stores a swap's shares, each compressed and cut in pieces, with the goal that they serve. */
  public void putPlan(String swap, List<TaskPlan> shares) {
    write(planPath(swap), Map.of("json", toJson(shares.get(0).goal())));
    for (int share = 0; share < shares.size(); share++) {
      new ChunkedNode(store, planPath(swap) + "/" + share).put(shares.get(share));
    }
  }

  /** Empty once the swap has ended and its plan is pruned. */
  public Optional<TaskPlan> share(String swap, int share) {
    return new ChunkedNode(store, planPath(swap) + "/" + share).get(TaskPlan.class);
  }

  public Optional<SnapshotStamp> goal(String swap) {
    return read(planPath(swap), SnapshotStamp.class);
  }

  public SilentReadNodes silentReads(String swap) {
    return new SilentReadNodes(store, planPath(swap) + "/silent");
  }

  /** The swaps that have a stored plan. */
  public List<String> plans() {
    return PropertyStoreNodes.children(store, path + "/plans");
  }

  public void removePlan(String swap) {
    PropertyStoreNodes.remove(store, planPath(swap));
  }

  /** Notes that a run found the mirror at this goal already. */
  public void putCheck(SnapshotStamp goal) {
    write(path + "/check", Map.of("json", toJson(goal)));
  }

  public Optional<SnapshotStamp> check() {
    return read(path + "/check", SnapshotStamp.class);
  }

  public void putFailure(MirrorStatus.Failure failure) {
    write(path + "/failure", Map.of("json", toJson(failure)));
  }

  public Optional<MirrorStatus.Failure> failure() {
    return read(path + "/failure", MirrorStatus.Failure.class);
  }

  /** When the last failure was noted, on ZooKeeper's clock; 0 if none was. */
  public long failedAt() {
    Stat stat = store.getStat(path + "/failure", AccessOption.PERSISTENT);
    return stat == null ? 0 : stat.getMtime();
  }

  /** How many failures were noted. ZooKeeper counts a node's writes anyway. */
  public long failures() {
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

  public SwapHistory swapLog() {
    return read(path + "/swaps", SwapHistory.class).orElse(SwapHistory.EMPTY);
  }

  public void putLagLog(LagHistory log) {
    write(path + "/lag", Map.of("json", toJson(log)));
  }

  public LagHistory lagLog() {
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
