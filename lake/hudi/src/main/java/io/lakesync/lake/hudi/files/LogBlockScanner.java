package io.lakesync.lake.hudi.files;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.hudi.table.FileSlice;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.hudi.timeline.CommittedInstants;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hudi.common.model.HoodieLogFile;
import org.apache.hudi.common.table.log.HoodieLogFileReader;
import org.apache.hudi.common.table.log.block.HoodieLogBlock;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HeaderMetadataType;
import org.apache.hudi.io.SeekableDataInputStream;
import org.apache.hudi.storage.StoragePath;
import org.apache.hudi.storage.hadoop.HoodieHadoopStorage;

/** Scans the block headers of log files, to find the blocks that belong to a snapshot. */
public final class LogBlockScanner {
  private static final int BUFFER_BYTES = 64 << 10;

  private LogBlockScanner() {}

  /** The file slice's committed blocks, in the order in which they are applied. */
  public static List<HudiLogBlock> committedBlocks(
      HudiTableFolder folder, FileSlice slice, CommittedInstants committed) throws IOException {
    Map<String, List<HudiLogBlock>> byInstant = new LinkedHashMap<>();
    for (FileSlice.Extent log : slice.logs()) {
      for (HoodieLogBlock block : scan(folder, slice.path(log), log.length())) {
        if (undoesArchivedWrite(block, committed)) {
          byInstant.remove(header(block, HeaderMetadataType.TARGET_INSTANT_TIME));
        } else if (isCommittedWrite(block, committed)) {
          HudiLogBlock write = new HudiLogBlock(folder, slice.path(log), block);
          byInstant.computeIfAbsent(write.instant(), instant -> new ArrayList<>()).add(write);
        }
      }
    }
    return byInstant.values().stream().flatMap(List::stream).toList();
  }

  /** All the Avro data blocks of one file, in stored order. */
  public static List<HudiLogBlock> avroBlocks(HudiTableFolder folder, String path, long length)
      throws IOException {
    return scan(folder, path, length).stream()
        .filter(block -> block.getBlockType() == HoodieLogBlock.HoodieLogBlockType.AVRO_DATA_BLOCK)
        .map(block -> new HudiLogBlock(folder, path, block))
        .toList();
  }

  /** The offset at which the last block that affects the snapshot ends, or 0 if there is none. */
  public static long committedLength(
      HudiTableFolder folder, String path, long length, CommittedInstants committed)
      throws IOException {
    return scan(folder, path, length).stream()
        .filter(b -> isCommittedWrite(b, committed) || undoesArchivedWrite(b, committed))
        .mapToLong(LogBlockScanner::end)
        .max()
        .orElse(0);
  }

  /**
   * Ignores the blocks of a log compaction, since they only repeat earlier blocks, which remain
   * until a full compaction.
   */
  private static boolean isCommittedWrite(HoodieLogBlock block, CommittedInstants committed) {
    return switch (block.getBlockType()) {
      case COMMAND_BLOCK, CORRUPT_BLOCK, CDC_DATA_BLOCK -> false;
      default ->
          !block.isCompactedLogBlock()
              && committed.covers(header(block, HeaderMetadataType.INSTANT_TIME));
    };
  }

  /**
   * Whether the block rolls back an archived write. For an active write the timeline shows a
   * rollback, but for an archived one only the log does.
   */
  private static boolean undoesArchivedWrite(HoodieLogBlock block, CommittedInstants committed) {
    return block.getBlockType() == HoodieLogBlock.HoodieLogBlockType.COMMAND_BLOCK
        && committed.archived(header(block, HeaderMetadataType.TARGET_INSTANT_TIME));
  }

  private static List<HoodieLogBlock> scan(HudiTableFolder folder, String path, long length)
      throws IOException {
    List<HoodieLogBlock> blocks = new ArrayList<>();
    HoodieLogFile file = new HoodieLogFile(new StoragePath(folder.path(path).toUri()), length);
    HoodieHadoopStorage storage =
        new HoodieHadoopStorage(folder.fileSystem()) {
          @Override
          public SeekableDataInputStream openSeekable(StoragePath log, int buffer, boolean wrap)
              throws IOException {
            return new TruncationCheckingLogStream(
                super.openSeekable(log, buffer, wrap), path, length);
          }
        };
    long position = 0;
    try (HoodieLogFileReader reader = new HoodieLogFileReader(storage, file, null, BUFFER_BYTES)) {
      while (position < length && reader.hasNext()) {
        HoodieLogBlock block = reader.next();
        blocks.add(block);
        position = end(block);
      }
    }

    return blocks;
  }

  private static long end(HoodieLogBlock block) {
    return block.getBlockContentLocation().get().getBlockEndPos();
  }

  public static String header(HoodieLogBlock block, HeaderMetadataType key) {
    return requireNonNull(block.getLogBlockHeader().get(key), key.name());
  }
}
