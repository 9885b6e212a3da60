package io.lakesync.lake.hudi.files;

import io.lakesync.lake.api.Part;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.hudi.schema.AvroTypeConverter;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.parquet.ParquetFile;
import io.lakesync.lake.parquet.SkippedRows;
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

/** A data block or a delete block in a log file. Its content is read only on request. */
public record HudiLogBlock(HudiTableFolder folder, String path, HoodieLogBlock block) {
  public String instant() {
    return LogBlockScanner.header(block, HeaderMetadataType.INSTANT_TIME);
  }

  public boolean deletes() {
    return block.getBlockType() == HoodieLogBlock.HoodieLogBlockType.DELETE_BLOCK;
  }

  /**
   * Whether the block holds partial updates, whose rows have only the columns that were assigned.
   */
  public boolean partial() {
    return Boolean.parseBoolean(block.getLogBlockHeader().get(HeaderMetadataType.IS_PARTIAL));
  }

  public boolean hasPositionsIn(String baseInstant) {
    return baseInstant.equals(block.getBaseFileInstantTimeOfPositions())
        && block.getLogBlockHeader().containsKey(HeaderMetadataType.RECORD_POSITIONS);
  }

  /**
   * For each of the block's records in order, the position of the base file's row that it changes.
   */
  public Iterator<Long> positions() throws IOException {
    return block.getRecordPositions().iterator();
  }

  public WriterSchemaRowReader open() throws IOException {
    return switch (block.getBlockType()) {
      case AVRO_DATA_BLOCK -> {
        Schema schema =
            AvroTypeConverter.parse(LogBlockScanner.header(block, HeaderMetadataType.SCHEMA));
        yield new AvroLogBlockReader(content(), schema);
      }
      case PARQUET_DATA_BLOCK ->
          new ParquetBaseOrLogBlockReader(
              ParquetFile.openWithin(folder.storage(), folder.path(path), start(), length()),
              Part.WHOLE,
              SkippedRows.NONE);
      default ->
          throw new ReadRefusedException(
              "the log file %s holds a block of the type %s. Compact the table, and write Avro or Parquet log blocks."
                  .formatted(path, block.getBlockType()));
    };
  }

  /** Passes each deleted key to the sink, with its ordering value as Hudi decodes it. */
  public void readDeletes(BiConsumer<String, @Nullable Object> sink) throws IOException {
    // Fetch the content here, because Hudi's block would retry a failing storage forever.
    HoodieDeleteBlock loaded =
        new HoodieDeleteBlock(
            Option.of(bytes()), null, false, Option.empty(), block.getLogBlockHeader(), Map.of());
    for (DeleteRecord deleted : loaded.getRecordsToDelete()) {
      sink.accept(deleted.getRecordKey(), deleted.getOrderingValue());
    }
  }

  public byte[] bytes() throws IOException {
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
