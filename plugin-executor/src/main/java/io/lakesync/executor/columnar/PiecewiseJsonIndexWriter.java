package io.lakesync.executor.columnar;

import io.lakesync.core.segment.JsonIndexMerger;
import io.lakesync.core.segment.ScratchMemory;
import io.lakesync.core.segment.WritableEncodedColumn;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.spi.data.FieldSpec;

/**
 * Writes a large column's JSON index within a heap limit. Pinot's creator keeps several objects for
 * each distinct value in 100,000 rows, so it is given fewer rows at a time, and the pieces are
 * merged.
 */
final class PiecewiseJsonIndexWriter {
  /** The creator takes about 400 bytes for a value, which may be a number of a few digits. */
  private static final int HEAP_PER_JSON_BYTE = 64;

  private static final int SMALLEST_PIECE_BYTES = 1 << 12;

  private final FieldSpec field;
  private final SegmentGeneratorConfig config;
  private final Path folder;
  private final JsonIndexMerger merger;
  private final long pieceBytes;
  private final List<String> waiting = new ArrayList<>();
  private long waitingBytes;

  PiecewiseJsonIndexWriter(
      FieldSpec field, SegmentGeneratorConfig config, Path folder, ScratchMemory scratch) {
    this.field = field;
    this.config = config;
    this.folder = folder;
    this.merger = new JsonIndexMerger(scratch);
    this.pieceBytes = Math.max(SMALLEST_PIECE_BYTES, scratch.heapLimit() / HEAP_PER_JSON_BYTE);
  }

  /** The heap that Pinot's creator could take for this much JSON, if it had all at once. */
  static long heapAtOnce(long jsonBytes) {
    return jsonBytes * HEAP_PER_JSON_BYTE;
  }

  Path write(WritableEncodedColumn column) throws Exception {
    column.forEachId(id -> add((String) column.values().value(id)));
    return finish();
  }

  void add(String json) throws Exception {
    if (waitingBytes >= pieceBytes) {
      indexWaitingRows();
    }
    waiting.add(json);
    waitingBytes += json.length() + 1;
  }

  /** Returns the index's file. There must have been a row. */
  Path finish() throws Exception {
    indexWaitingRows();
    return merger.writeTo(folder.resolve("json"));
  }

  private void indexWaitingRows() throws Exception {
    try (JsonIndexCreator index = PinotAdapter.current().newJsonIndex(folder, config, field)) {
      for (String json : waiting) {
        index.add(json);
      }
      index.seal();
    }
    merger.add(
        folder.resolve(field.getName() + V1Constants.Indexes.JSON_INDEX_FILE_EXTENSION),
        waiting.size());
    waiting.clear();
    waitingBytes = 0;
  }
}
