package io.lakesync.pinot.state;

import java.util.List;
import org.apache.helix.AccessOption;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;

/**
 * Where minions record how much of a swap they have built. Each attempt of a task has a node, which
 * lies under the swap's plan and is removed with it.
 */
public record LoadProgressNodes(ZkHelixPropertyStore<ZNRecord> store, String planPath) {
  private static final String ROWS = "rows";
  private static final String SEGMENTS = "segments";

  /** The rows that were read from the source, and the segments that were built and uploaded. */
  public record Counts(long rows, long segments) {}

  /** Does nothing once the plan is gone, since a write would bring its node back. */
  public void put(String attempt, Counts counts) {
    if (store.exists(planPath, AccessOption.PERSISTENT)) {
      ZNRecord record = new ZNRecord(attempt);
      record.setLongField(ROWS, counts.rows());
      record.setLongField(SEGMENTS, counts.segments());
      store.set(folder() + "/" + attempt, record, AccessOption.PERSISTENT);
    }
  }

  /** The sums over all tasks. */
  public Counts total() {
    List<ZNRecord> attempts = PropertyStoreNodes.records(store, folder());
    return new Counts(sum(attempts, ROWS), sum(attempts, SEGMENTS));
  }

  private String folder() {
    return planPath + "/progress";
  }

  private static long sum(List<ZNRecord> attempts, String field) {
    return attempts.stream().mapToLong(attempt -> attempt.getLongField(field, 0)).sum();
  }
}
