package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.TableReadCallable;
import io.lakesync.lake.parquet.fetching.PrefetchPlanner;
import io.lakesync.lake.parquet.fetching.RangeRequestFile;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * An open Parquet file, which one thread at a time can read as batches. A storage failure is thrown
 * as an {@link IOException}, and unreadable content as a {@link LakeException} that names the file.
 */
public final class ParquetFile implements AutoCloseable {
  private final Path path;
  private final RangeRequestFile bytes;
  private final ParquetMetadata footer;

  private ParquetFile(Path path, RangeRequestFile bytes) throws IOException {
    this.path = path;
    this.bytes = bytes;
    ParquetReadOptions options =
        ParquetReadOptions.builder(new PlainParquetConfiguration()).build();
    InputFile file = explained(bytes::fetchTail);
    this.footer = explained(() -> ParquetFileReader.readFooter(file, options, file.newStream()));
  }

  /** Opens the file and reads its footer. */
  public static ParquetFile open(TableStorage storage, Path path, long length) throws IOException {
    return openWithin(storage, path, 0, length);
  }

  /** Opens a Parquet file that is embedded in another file, starting at the byte {@code origin}. */
  public static ParquetFile openWithin(TableStorage storage, Path path, long origin, long length)
      throws IOException {
    RangeRequestFile bytes = new RangeRequestFile(storage, path, origin, length);
    try {
      return new ParquetFile(path, bytes);
    } catch (IOException | RuntimeException e) {
      bytes.close();
      throw e;
    }
  }

  /** The columns as they are stored. */
  public MessageType schema() {
    return footer.getFileMetaData().getSchema();
  }

  /** Whether the file has this column, even if all its values are null. */
  public boolean stores(RequestedColumn column) {
    return new ColumnLayoutResolver(column, LegacyCalendarRebaser.of(Map.of()))
        .isIn(ParquetSchemaNode.root(schema()));
  }

  public int rowGroups() {
    return footer.getBlocks().size();
  }

  long largestRowGroupBytes() throws IOException {
    return explained(
        () ->
            footer.getBlocks().stream()
                .mapToLong(BlockMetaData::getCompressedSize)
                .max()
                .orElse(0));
  }

  SmallRowGroupRewriter rewriter() {
    return new SmallRowGroupRewriter(bytes, footer);
  }

  private long rowsIn(int rowGroup) {
    return footer.getBlocks().get(rowGroup).getRowCount();
  }

  /** The file's rows, and what the columns take once they are decoded. */
  public SliceSize size(List<RequestedColumn> columns) throws IOException {
    return explained(
        () ->
            new DecodedSizeEstimator(bytes, footer)
                .sizeOf(new RequestedColumnLayouts(footer.getFileMetaData(), columns)));
  }

  /** Like {@link #size}, for every stored column. */
  public SliceSize sizeOfAllColumns() throws IOException {
    return explained(() -> new DecodedSizeEstimator(bytes, footer).sizeOf(schema()));
  }

  public RowRange rowsOf(Part part) {
    if (part.cut() == Part.Cut.ROWS) {
      long stored = footer.getBlocks().stream().mapToLong(BlockMetaData::getRowCount).sum();
      return RowRange.of(part, stored);
    }
    long start = 0;
    long rows = 0;
    for (int group = 0; group < rowGroups(); group++) {
      if (part.holds(group, rowGroups())) {
        rows += rowsIn(group);
      } else if (rows == 0) {
        start += rowsIn(group);
      }
    }
    return new RowRange(start, start + rows);
  }

  /**
   * Passes the rows of one part to the sink, in stored order. No batch is empty. An exception that
   * the sink throws passes through unchanged.
   */
  public void read(
      Part part, List<RequestedColumn> columns, SkippedRows skipped, Consumer<Batch> sink)
      throws IOException {
    read(part, columns, skipped, PrefetchPlanner.DEFAULT_WINDOW_BYTES, sink);
  }

  void read(
      Part part,
      List<RequestedColumn> columns,
      SkippedRows skipped,
      long windowBytes,
      Consumer<Batch> sink)
      throws IOException {
    RequestedColumnLayouts projection =
        explained(() -> new RequestedColumnLayouts(footer.getFileMetaData(), columns));
    RowRange range = rowsOf(part);
    BitSet inRange = skipped.within(range);
    Queue<RowGroupReadPlan> plans =
        explained(
            () ->
                RowGroupReadPlan.ofRange(
                    bytes, footer, projection.leaves(), range, inRange, windowBytes));
    while (!plans.isEmpty()) {
      RowGroupReader group = explained(() -> new RowGroupReader(projection, plans.remove()));
      while (group.hasRows()) {
        sink.accept(explained(group::next));
      }
    }
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }

  private <T> T explained(TableReadCallable<T> step) throws IOException {
    try {
      return step.run();
    } catch (ReadRefusedException e) {
      throw unreadable(e.getMessage(), e);
    } catch (ParquetCryptoRuntimeException e) {
      throw unreadable("it is encrypted. Rewrite it without Parquet's encryption.", e);
    } catch (IOException | RuntimeException e) {
      bytes.throwStorageFault();
      throw unreadable(
          "it is damaged, or is not the file that was committed ("
              + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
              + "). Restore it, or commit a snapshot that does without it.",
          e);
    }
  }

  private LakeException unreadable(@Nullable String reason, Throwable cause) {
    return new LakeException("Cannot read the Parquet file " + path + ": " + reason, cause);
  }
}
