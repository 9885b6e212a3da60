package io.lakesync.generator.pinot;

import io.lakesync.pinot.PinotJson;
import io.lakesync.pinot.state.PropertyStoreNodes;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.helix.store.zk.ZkHelixPropertyStore;
import org.apache.helix.zookeeper.datamodel.ZNRecord;

/**
 * A logical table, which Pinot 1.4 and newer query as the union of some physical tables.
 *
 * @param parts the physical tables, named with their types
 * @param boundaryTables the offline parts that set the time boundary, if there are realtime parts
 */
public record LogicalTable(String name, Set<String> parts, List<?> boundaryTables) {
  private static final String PARENT = "/LOGICAL/TABLE";
  private static final String PARTS = "physicalTableConfigMap";

  /** Those that the table is a part of. */
  public static List<LogicalTable> over(ZkHelixPropertyStore<ZNRecord> store, String table) {
    return PropertyStoreNodes.records(store, PARENT).stream()
        .filter(config -> config.getMapField(PARTS) != null)
        .filter(config -> config.getMapField(PARTS).containsKey(table))
        .map(LogicalTable::of)
        .toList();
  }

  private static LogicalTable of(ZNRecord config) {
    Set<String> parts = config.getMapField(PARTS).keySet();
    String boundary = Objects.requireNonNullElse(config.getSimpleField("timeBoundaryConfig"), "{}");
    Object included =
        PinotJson.parseObject(boundary).child("parameters").fields().get("includedTables");
    boolean hybrid = parts.stream().anyMatch(part -> part.endsWith("_REALTIME"));
    return new LogicalTable(
        config.getId(), parts, hybrid && included instanceof List<?> tables ? tables : List.of());
  }
}
