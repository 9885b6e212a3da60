package io.lakesync.lake.hudi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakesync.lake.common.Refusal;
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
 * Hudi's own index of a table's files, and the only record of those whose commits are archived. It
 * is a merge-on-read table itself, with a row for each partition. Hudi's reader of it does not work
 * in every locale.
 */
final class MetadataTable {
  private static final String FOLDER = TableFolder.METADATA + "/metadata";
  private static final String FILE_INDEX = "files";
  private static final String ROOT_PARTITION = ".";

  private final TableFolder folder;
  private final Map<String, Set<DataFile>> byPartition = new HashMap<>();

  private MetadataTable(TableFolder table) {
    folder = table.inner(FOLDER);
  }

  /** Every data file that it has now; none if the table keeps no such index. */
  static Set<DataFile> files(TableFolder table, TableProperties properties)
      throws IOException, InterruptedException, ExecutionException {
    if (!properties.config().isMetadataTableAvailable()) {
      return Set.of();
    }
    MetadataTable index = new MetadataTable(table);
    try {
      index.load();
    } catch (Refusal e) {
      throw new Refusal(
          "in its metadata table, %s If that lasts, have Hudi rebuild %s."
              .formatted(e.getMessage(), FOLDER),
          e);
    }
    return index.byPartition.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
  }

  private void load() throws IOException, InterruptedException, ExecutionException {
    Optional<TableProperties> properties = TableProperties.find(folder);
    if (properties.isEmpty()) {
      // A writer is building it anew, or a copy of the table left it out. Spark lists folders too.
      return;
    }
    Committed committed = Timeline.list(folder, properties.get()).committed();
    if (committed.active().isEmpty()) {
      return;
    }
    for (FileSlice slice :
        new SliceFinder(folder, properties.get(), committed, FILE_INDEX).find()) {
      if (slice.base() != null) {
        apply(folder.read(slice.path(slice.base())));
      }
      for (LogBlock block : LogBlocks.committed(folder, slice, committed)) {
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
      GenericDatumReader<GenericRecord> reader = new GenericDatumReader<>(AvroTypes.parse(schema));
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
    Set<DataFile> files = byPartition.computeIfAbsent(key, partition -> new HashSet<>());
    changes.forEach(
        (name, change) ->
            DataFile.parse(key.equals(ROOT_PARTITION) ? "" : key, name.toString())
                .ifPresent(
                    (Boolean) ((GenericRecord) change).get("isDeleted")
                        ? files::remove
                        : files::add));
  }
}
