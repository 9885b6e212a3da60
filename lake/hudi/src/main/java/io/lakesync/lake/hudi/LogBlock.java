package io.lakesync.lake.hudi;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.common.Refusal;
import io.lakesync.lake.parquet.ParquetFile;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hudi.common.model.DeleteRecord;
import org.apache.hudi.common.table.log.block.HoodieDeleteBlock;
import org.apache.hudi.common.table.log.block.HoodieLogBlock;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HeaderMetadataType;
import org.apache.hudi.common.util.Option;
import org.jspecify.annotations.Nullable;

/** A block of rows or of deletes, whose content has not been read yet. */
record LogBlock(TableFolder folder, String path, HoodieLogBlock block) {
  String instant() {
    return LogBlocks.header(block, HeaderMetadataType.INSTANT_TIME);
  }

  boolean deletes() {
    return block.getBlockType() == HoodieLogBlock.HoodieLogBlockType.DELETE_BLOCK;
  }

  /** Whether its rows have only the columns that were assigned. */
  boolean partial() {
    return Boolean.parseBoolean(block.getLogBlockHeader().get(HeaderMetadataType.IS_PARTIAL));
  }

  boolean hasPositionsIn(String baseInstant) {
    return baseInstant.equals(block.getBaseFileInstantTimeOfPositions())
        && block.getLogBlockHeader().containsKey(HeaderMetadataType.RECORD_POSITIONS);
  }

  /** For each of its records in turn, the row of the base file that it changes. */
  Iterator<Long> positions() throws IOException {
    return block.getRecordPositions().iterator();
  }

  StoredRows open() throws IOException {
    return switch (block.getBlockType()) {
      case AVRO_DATA_BLOCK -> {
        Schema schema = AvroTypes.parse(LogBlocks.header(block, HeaderMetadataType.SCHEMA));
        yield new AvroRows(content(), schema);
      }
      case PARQUET_DATA_BLOCK ->
          new ParquetRows(
              ParquetFile.openWithin(folder.storage(), folder.path(path), start(), length()),
              Part.WHOLE);
      default ->
          throw new Refusal(
              "the log file %s holds a block of the type %s. Compact the table, and write Avro or Parquet log blocks."
                  .formatted(path, block.getBlockType()));
    };
  }

  /** Hands over each deleted key, with its ordering value as Hudi decodes it. */
  void readDeletes(BiConsumer<String, @Nullable Object> sink) throws IOException {
    // Left to fetch the content itself, the block would retry a failing storage without end.
    HoodieDeleteBlock loaded =
        new HoodieDeleteBlock(
            Option.of(bytes()), null, false, Option.empty(), block.getLogBlockHeader(), Map.of());
    for (DeleteRecord deleted : loaded.getRecordsToDelete()) {
      sink.accept(deleted.getRecordKey(), deleted.getOrderingValue());
    }
  }

  byte[] bytes() throws IOException {
    byte[] bytes = new byte[length()];
    try (DataInputStream in = content()) {
      in.readFully(bytes);
    }
    return bytes;
  }

  private DataInputStream content() throws IOException {
    FSDataInputStream in = folder.open(path);
    try {
      in.seek(start());
    } catch (IOException e) {
      in.close();
      throw e;
    }
    return new DataInputStream(new BufferedInputStream(in));
  }

  private long start() {
    return block.getBlockContentLocation().get().getContentPositionInLogFile();
  }

  private int length() {
    return Math.toIntExact(block.getBlockContentLocation().get().getBlockSize());
  }
}
