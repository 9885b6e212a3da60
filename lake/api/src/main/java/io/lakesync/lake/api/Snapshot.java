package io.lakesync.lake.api;

import java.util.List;

/**
 * One committed state of a source table. It is plain data, so it can travel to a minion.
 *
 * @param tableId stays the same while the table lives, and changes when it is dropped and
 *     re-created; a constant for a format that records none and never reuses a slice's id
 * @param id the name that the format's users know it by: a Delta version, a Hudi instant, an
 *     Iceberg snapshot
 * @param fingerprint with the id, differs between any two states whose rows or slices could differ
 * @param readState whatever else the format needs to read this snapshot's slices; never a secret
 */
public record Snapshot(
    String tableId, String id, String fingerprint, List<Field> columns, String readState) {
  public Snapshot {
    columns = List.copyOf(columns);
  }
}
