package io.lakesync.generator.pinot;

import io.lakesync.pinot.PinotJson;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.helix.AccessOption;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;

/** The record that Pinot 1.x keeps of rebalances in ZooKeeper. Pinot 0.11 keeps none. */
final class RebalanceJobs {
  private static final String PATH = "/CONTROLLER_JOBS/TABLE_REBALANCE";

  private RebalanceJobs() {}

  /** When a rebalance of the table last reported its progress, if one is under way. */
  static OptionalLong lastReportAt(ZkHelixPropertyStore<ZNRecord> store, String table) {
    ZNRecord jobs = store.get(PATH, null, AccessOption.PERSISTENT);
    return Stream.ofNullable(jobs)
        .flatMap(all -> all.getMapFields().values().stream())
        .filter(job -> table.equals(job.get("tableName")))
        .filter(
            job ->
                PinotJson.parseObject(job.getOrDefault("REBALANCE_PROGRESS_STATS", "{}"))
                    .text("status")
                    .equals("IN_PROGRESS"))
        .mapToLong(job -> Long.parseLong(job.getOrDefault("submissionTimeMs", "0")))
        .max();
  }
}
