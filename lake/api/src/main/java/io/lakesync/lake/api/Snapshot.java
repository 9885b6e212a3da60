package io.lakesync.lake.api;

import java.util.List;

/**
 * One committed version of a source table. It is plain data, so it can be sent to a minion.
 *
 * @param tableId identifies the table, and changes when it is dropped and created again. A format
 *     that records no such id and never reuses a slice's id gives a constant
 * @param id what the format's users call this version: a Delta version, a Hudi instant or an
 *     Iceberg snapshot id
 * @param fingerprint tells apart two snapshots with the same id whose rows or slices may differ
 * @param readState anything else that the format needs to read the slices; never a secret
 */
public record Snapshot(
    String tableId, String id, String fingerprint, List<Field> columns, String readState) {
  public Snapshot {
    columns = List.copyOf(columns);
  }
}
