package io.lakesync.lake.hudi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hudi.avro.model.HoodieArchivedMetaEntry;
import org.apache.hudi.avro.model.HoodieLSMTimelineInstant;
import org.apache.hudi.common.model.HoodieAvroIndexedRecord;
import org.apache.hudi.common.model.HoodieRecord;
import org.apache.hudi.common.table.log.HoodieLogFormatWriter;
import org.apache.hudi.common.table.log.block.HoodieAvroDataBlock;
import org.apache.hudi.common.table.log.block.HoodieLogBlock.HeaderMetadataType;
import org.apache.hudi.storage.StoragePath;
import org.apache.hudi.storage.hadoop.HoodieHadoopStorage;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.io.LocalOutputFile;

/** Adds one file to an archived timeline, with Hudi's records. It is given actions by instant. */
final class TimelineArchiveWriter {
  private TimelineArchiveWriter() {}

  /** The layout before Hudi 1. */
  @SuppressWarnings("rawtypes") // Hudi's block takes its records without their type.
  static void logFile(Path archive, NavigableMap<String, String> actions) throws IOException {
    List<HoodieRecord> records = new ArrayList<>();
    actions.forEach(
        (instant, action) -> {
          HoodieArchivedMetaEntry entry = new HoodieArchivedMetaEntry();
          entry.setCommitTime(instant);
          entry.setActionType(action);
          entry.setActionState("COMPLETED");
          records.add(new HoodieAvroIndexedRecord(entry));
        });
    Map<HeaderMetadataType, String> header =
        Map.of(HeaderMetadataType.SCHEMA, HoodieArchivedMetaEntry.getClassSchema().toString());
    StoragePath parent = new StoragePath("file:" + Files.createDirectories(archive));
    try (HoodieLogFormatWriter log =
        HoodieLogFormatWriter.builder()
            .withParentPath(parent)
            .withLogFileId("commits")
            .withFileExtension(".archive")
            .withInstantTime("")
            .withLogVersion(Integer.valueOf(actions.firstKey()))
            .withStorage(new HoodieHadoopStorage(parent.toString(), new Configuration()))
            .build()) {
      log.appendBlocks(List.of(new HoodieAvroDataBlock(records, header, "commitTime")));
    }
  }

  /** The layout of Hudi 1. */
  static void parquetFile(Path archive, NavigableMap<String, String> actions) throws IOException {
    String name = actions.firstKey() + "_" + actions.lastKey() + "_0.parquet";
    try (ParquetWriter<HoodieLSMTimelineInstant> file =
        AvroParquetWriter.<HoodieLSMTimelineInstant>builder(
                new LocalOutputFile(Files.createDirectories(archive).resolve(name)))
            .withSchema(HoodieLSMTimelineInstant.getClassSchema())
            .build()) {
      for (Map.Entry<String, String> action : actions.entrySet()) {
        file.write(
            HoodieLSMTimelineInstant.newBuilder()
                .setInstantTime(action.getKey())
                .setCompletionTime(action.getKey())
                .setAction(action.getValue())
                .build());
      }
    }
  }
}
