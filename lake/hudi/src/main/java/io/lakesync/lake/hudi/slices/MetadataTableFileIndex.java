package io.lakesync.lake.hudi.slices;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.hudi.files.HudiLogBlock;
import io.lakesync.lake.hudi.files.LogBlockScanner;
import io.lakesync.lake.hudi.schema.AvroTypeConverter;
import io.lakesync.lake.hudi.table.FileSlice;
import io.lakesync.lake.hudi.table.HudiDataFile;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.hudi.table.HudiTableProperties;
import io.lakesync.lake.hudi.timeline.ActiveTimeline;
import io.lakesync.lake.hudi.timeline.CommittedInstants;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.hudi.io.ByteArraySeekableDataInputStream;
import org.apache.hudi.io.ByteBufferBackedInputStream;
import org.apache.hudi.io.hadoop.HadoopSeekableDataInputStream;
import org.apache.hudi.io.hfile.HFileReader;
import org.apache.hudi.io.hfile.HFileReaderImpl;
import org.apache.hudi.io.hfile.KeyValue;
import org.apache.hudi.io.hfile.UTF8StringKey;

/**
 * Reads the list of data files from Hudi's metadata table, which is the only record of the files of
 * archived commits. The metadata table is itself a merge-on-read table, with one row for each
 * partition. Hudi's own reader is not used, because it fails in some locales.
 */
final class MetadataTableFileIndex {
  private static final String FOLDER = HudiTableFolder.METADATA + "/metadata";
  private static final FolderSelection FILE_INDEX = new FolderSelection(Set.of("files"), true);
  private static final String ROOT_PARTITION = ".";

  private final HudiTableFolder folder;
  private final FolderSelection selection;
  private final Map<String, Set<HudiDataFile>> byPartition = new HashMap<>();

  private MetadataTableFileIndex(HudiTableFolder table, FolderSelection selection) {
    this.selection = selection;
    folder = table.inner(FOLDER);
  }

  /** The data files that the metadata table now lists in these folders. Empty if there is none. */
  static Set<HudiDataFile> files(
      HudiTableFolder table, HudiTableProperties properties, FolderSelection selection)
      throws IOException, InterruptedException, ExecutionException {
    if (!properties.config().isMetadataTableAvailable()) {
      return Set.of();
    }
    MetadataTableFileIndex index = new MetadataTableFileIndex(table, selection);
    try {
      index.load();
    } catch (ReadRefusedException e) {
      throw new ReadRefusedException(
          "in its metadata table, %s If that lasts, have Hudi rebuild %s."
              .formatted(e.getMessage(), FOLDER),
          e);
    }
    return index.byPartition.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
  }

  private void load() throws IOException, InterruptedException, ExecutionException {
    Optional<HudiTableProperties> properties = HudiTableProperties.find(folder);
    if (properties.isEmpty()) {
      // A writer is rebuilding the metadata table, or a copy of the table left it out. Spark then
      // lists the folders too.
      return;
    }
    CommittedInstants committed = ActiveTimeline.list(folder, properties.get()).committed();
    if (committed.active().isEmpty()) {
      return;
    }
    for (FileSlice slice :
        new FileSliceFinder(folder, properties.get(), committed, FILE_INDEX).find()) {
      if (slice.base() != null) {
        applyBaseFile(slice.path(slice.base()), slice.base().length());
      }
      for (HudiLogBlock block : LogBlockScanner.committedBlocks(folder, slice, committed)) {
        if (block.deletes()) {
          block.readDeletes((partition, order) -> byPartition.remove(partition));
        } else {
          apply(inMemory(block.bytes()));
        }
      }
    }
  }

  /** One request is the cheapest way to read all the rows, and seeking to read a few. */
  private void applyBaseFile(String path, long length) throws IOException {
    apply(
        selection.withSubfolders()
            ? inMemory(folder.read(path))
            : new HFileReaderImpl(new HadoopSeekableDataInputStream(folder.open(path)), length));
  }

  private static HFileReader inMemory(byte[] hfile) {
    return new HFileReaderImpl(
        new ByteArraySeekableDataInputStream(new ByteBufferBackedInputStream(hfile)), hfile.length);
  }

  private void apply(HFileReader rows) throws IOException {
    try (rows) {
      String schema = new String(rows.getMetaInfo(new UTF8StringKey("schema")).get(), UTF_8);
      GenericDatumReader<GenericRecord> reader =
          new GenericDatumReader<>(AvroTypeConverter.parse(schema));
      if (selection.withSubfolders()) {
        for (boolean more = rows.seekTo(); more; more = rows.next()) {
          apply(rows.getKeyValue().get(), reader);
        }
      } else if (rows.seekTo()) {
        for (UTF8StringKey key : selectedKeysInOrder()) {
          int result = rows.seekTo(key);
          if (result == HFileReader.SEEK_TO_FOUND) {
            apply(rows.getKeyValue().get(), reader);
          } else if (result == HFileReader.SEEK_TO_EOF) {
            break;
          }
        }
      }
    }
  }

  private List<UTF8StringKey> selectedKeysInOrder() {
    return selection.folders().stream()
        .map(partition -> new UTF8StringKey(partition.isEmpty() ? ROOT_PARTITION : partition))
        .sorted()
        .toList();
  }

  private void apply(KeyValue row, GenericDatumReader<GenericRecord> reader) throws IOException {
    GenericRecord record =
        reader.read(
            null,
            DecoderFactory.get()
                .binaryDecoder(row.getBytes(), row.getValueOffset(), row.getValueLength(), null));
    if (record.get("filesystemMetadata") instanceof Map<?, ?> changes) {
      apply(row.getKey().getContentInString(), changes);
    }
  }

  private void apply(String key, Map<?, ?> changes) {
    Set<HudiDataFile> files = byPartition.computeIfAbsent(key, partition -> new HashSet<>());
    changes.forEach(
        (name, change) ->
            HudiDataFile.parse(key.equals(ROOT_PARTITION) ? "" : key, name.toString())
                .ifPresent(
                    (Boolean) ((GenericRecord) change).get("isDeleted")
                        ? files::remove
                        : files::add));
  }
}
