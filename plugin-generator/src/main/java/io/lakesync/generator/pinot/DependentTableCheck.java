package io.lakesync.generator.pinot;

import io.lakesync.core.Refusal;
import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.state.PropertyStoreNodes;
import java.util.List;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/** Refuses a mirror if a swap would make another table that reads it answer wrongly. */
public final class DependentTableCheck {
  private static final String VIEW_DEFINITIONS = "/CONFIGS/MATERIALIZED_VIEW/DEFINITION";

  private DependentTableCheck() {}

  /**
   * Checks the tables over this one, which is named with its type.
   *
   * @throws Refusal if one of them cannot follow a swap
   */
  public static void check(ZkHelixPropertyStore<ZNRecord> store, String table) {
    String name = TableNameBuilder.extractRawTableName(table);
    String realtime = TableNameBuilder.REALTIME.tableNameWithType(name);
    for (LogicalTable logical : LogicalTable.over(store, table)) {
      // A broker that rebuilds an offline table's routing keeps its time boundary only if it also
      // routes to the realtime table of the same name. Without one it leaves the offline parts out.
      if (logical.boundaryTables().contains(table) && !logical.parts().contains(realtime)) {
        throw new Refusal(
            ("The logical table \"%s\" takes its time boundary from this mirror. Brokers would lose"
                    + " that at each commit, and leave out the offline rows. Name its realtime part"
                    + " %s, or take the mirror out of its includedTables, and save it again.")
                .formatted(logical.name(), realtime));
      }
    }
    for (ZNRecord view : PropertyStoreNodes.records(store, VIEW_DEFINITIONS)) {
      if (PinotJson.fromJson(view.getStringField("baseTables", "[]"), List.class).stream()
          .anyMatch(base -> base.equals(name) || base.equals(table))) {
        throw new Refusal(
            ("The materialized view \"%s\" reads this mirror. Brokers answer queries on the mirror"
                    + " from it, and it does not change with a commit, so they would mix snapshots."
                    + " Drop the view; a star-tree index or a mirror of a summary table can take"
                    + " its place.")
                .formatted(TableNameBuilder.extractRawTableName(view.getId())));
      }
    }
  }
}
