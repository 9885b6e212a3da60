package io.lakesync.lake.hudi.slices;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.hudi.files.LogBlock;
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
  private static final String FILE_INDEX = "files";
  private static final String ROOT_PARTITION = ".";

  private final HudiTableFolder folder;
  private final Map<String, Set<HudiDataFile>> byPartition = new HashMap<>();

  private MetadataTableFileIndex(HudiTableFolder table) {
    folder = table.inner(FOLDER);
  }

  /** Every data file that the metadata table lists now. Empty if there is no metadata table. */
  static Set<HudiDataFile> files(HudiTableFolder table, HudiTableProperties properties)
      throws IOException, InterruptedException, ExecutionException {
    if (!properties.config().isMetadataTableAvailable()) {
      return Set.of();
    }
    MetadataTableFileIndex index = new MetadataTableFileIndex(table);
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
        apply(folder.read(slice.path(slice.base())));
      }
      for (LogBlock block : LogBlockScanner.committedBlocks(folder, slice, committed)) {
        if (block.deletes()) {
          block.readDeletes((partition, order) -> byPartition.remove(partition));
        } else {
          apply(block.bytes());
        }
      }
    }
  }

  private void apply(byte[] hfile) throws IOException {
    try (HFileReader rows =
        new HFileReaderImpl(
            new ByteArraySeekableDataInputStream(new ByteBufferBackedInputStream(hfile)),
            hfile.length)) {
      String schema = new String(rows.getMetaInfo(new UTF8StringKey("schema")).get(), UTF_8);
      GenericDatumReader<GenericRecord> reader =
          new GenericDatumReader<>(AvroTypeConverter.parse(schema));
      for (boolean more = rows.seekTo(); more; more = rows.next()) {
        KeyValue row = rows.getKeyValue().get();
        GenericRecord record =
            reader.read(
                null,
                DecoderFactory.get()
                    .binaryDecoder(
                        row.getBytes(), row.getValueOffset(), row.getValueLength(), null));
        if (record.get("filesystemMetadata") instanceof Map<?, ?> changes) {
          apply(row.getKey().getContentInString(), changes);
        }
      }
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
