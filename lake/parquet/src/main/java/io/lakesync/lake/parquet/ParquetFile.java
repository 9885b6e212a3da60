package io.lakesync.lake.parquet;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.TableReadCallable;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * An open Parquet file, which one thread at a time can read as batches. A storage failure is thrown
 * as an {@link IOException}, and unreadable content as a {@link LakeException} that names the file.
 */
public final class ParquetFile implements AutoCloseable {
  private final Path path;
  private final TailCachingInputStream bytes;
  private final ParquetFileReader reader;

  private ParquetFile(Path path, TailCachingInputStream bytes) throws IOException {
    this.path = path;
    this.bytes = bytes;
    ParquetReadOptions options =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new PageDecompressors())
            .withUseHadoopVectoredIo(false)
            .usePageChecksumVerification(true)
            .build();
    this.reader = explained(() -> ParquetFileReader.open(bytes.asFile(), options));
  }

  /** Opens the file and reads its footer. */
  public static ParquetFile open(TableStorage storage, Path path, long length) throws IOException {
    return openWithin(storage, path, 0, length);
  }

  /** Opens a Parquet file that is embedded in another file, starting at the byte {@code origin}. */
  public static ParquetFile openWithin(TableStorage storage, Path path, long origin, long length)
      throws IOException {
    TailCachingInputStream bytes = TailCachingInputStream.open(storage, path, origin, length);
    try {
      return new ParquetFile(path, bytes);
    } catch (IOException | RuntimeException e) {
      bytes.close();
      throw e;
    }
  }

  /** The columns as they are stored. */
  public MessageType schema() {
    return reader.getFileMetaData().getSchema();
  }

  /** Whether the file has this column, even if all its values are null. */
  public boolean stores(RequestedColumn column) {
    return new ColumnLayoutResolver(column, LegacyCalendarRebaser.of(Map.of()))
        .isIn(ParquetSchemaNode.root(schema()));
  }

  public int rowGroups() {
    return reader.getRowGroups().size();
  }

  private long rowsIn(int rowGroup) {
    return reader.getRowGroups().get(rowGroup).getRowCount();
  }

  /** The file's rows, and what the columns take once they are decoded. */
  public SliceSize size(List<RequestedColumn> columns) throws IOException {
    return explained(
        () ->
            new DecodedSizeEstimator(reader.getRowGroups())
                .sizeOf(new RequestedColumnLayouts(reader.getFileMetaData(), columns)));
  }

  /** Like {@link #size}, for every stored column. */
  public SliceSize sizeOfAllColumns() throws IOException {
    return explained(() -> new DecodedSizeEstimator(reader.getRowGroups()).sizeOf(schema()));
  }

  public RowRange rowsOf(Part part) {
    if (part.cut() == Part.Cut.ROWS) {
      long stored = reader.getRecordCount();
      return new RowRange(part.firstRow(stored), part.endRow(stored));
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
   *
   * @param isDeleted tests a row's index, counted from the start of the file
   */
  public void read(
      Part part, List<RequestedColumn> columns, LongPredicate isDeleted, Consumer<Batch> sink)
      throws IOException {
    RequestedColumnLayouts projection =
        explained(() -> new RequestedColumnLayouts(reader.getFileMetaData(), columns));
    reader.setRequestedSchema(projection.leaves());
    RowRange range = rowsOf(part);
    long firstRow = 0;
    for (int index = 0; index < rowGroups(); index++) {
      long rows = reader.getRowGroups().get(index).getRowCount();
      if (rows > 0 && firstRow < range.end() && firstRow + rows > range.start()) {
        long offset = firstRow;
        readGroup(index, projection, row -> !range.contains(offset + row) || isDeleted.test(offset + row), sink);
      }
      firstRow += rows;
    }
  }

  private void readGroup(
      int index, RequestedColumnLayouts projection, LongPredicate isDeleted, Consumer<Batch> sink)
      throws IOException {
    BlockMetaData block = reader.getRowGroups().get(index);
    try (PageReadStore pages = explained(() -> reader.readRowGroup(index))) {
      RowGroupReader group =
          explained(() -> new RowGroupReader(projection, block, pages, isDeleted));
      while (group.hasRows()) {
        sink.accept(explained(group::next));
      }
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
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
