package io.lakesync.lake.parquet;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** Advances the cursors of one column past a row group's deleted rows. */
final class DeletedRowSkipper {
  private final BitSet deleted;
  private final List<ColumnChunkCursor> cursors;
  private int row;
  private int nextDeleted;

  DeletedRowSkipper(BitSet deleted, List<ColumnChunkCursor> cursors) {
    this.deleted = deleted;
    this.cursors = cursors;
    this.nextDeleted = deleted.nextSetBit(0);
  }

  /** Moves the cursors to the next undeleted row, which the caller must then read. */
  void next() throws IOException {
    while (row == nextDeleted) {
      for (ColumnChunkCursor cursor : cursors) {
        cursor.skipRow();
      }
      nextDeleted = deleted.nextSetBit(++row);
    }
    row++;
  }
}
