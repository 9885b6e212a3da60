package io.lakesync.lake.hudi.timeline;

import io.lakesync.lake.hudi.table.HudiDataFile;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hudi.common.model.HoodieCommitMetadata;
import org.apache.hudi.common.model.HoodieReplaceCommitMetadata;
import org.apache.hudi.common.model.HoodieWriteStat;
import org.apache.hudi.common.model.WriteOperationType;
import org.apache.hudi.common.table.timeline.HoodieInstant;
import org.apache.hudi.common.table.timeline.TimelineLayout;
import org.apache.hudi.storage.StoragePath;
import org.apache.hudi.storage.StoragePathInfo;

/** The metadata of one completed write on the timeline: its schema and the files that it wrote. */
public record CommitMetadata(HoodieCommitMetadata metadata) {
  public static CommitMetadata read(HudiTableFolder folder, ActiveTimeline.CompletedWrite entry)
      throws IOException {
    byte[] content = folder.read(entry.file());
    // Hudi 1's timeline layout can also read the older layout's files, which it recognises by name.
    TimelineLayout layout = TimelineLayout.TIMELINE_LAYOUT_V2;
    StoragePathInfo file =
        new StoragePathInfo(new StoragePath(entry.file()), content.length, false, (short) 0, 0, 0);
    HoodieInstant instant = layout.getInstantGenerator().createNewInstant(file);
    Class<? extends HoodieCommitMetadata> type =
        entry.file().endsWith(".replacecommit")
            ? HoodieReplaceCommitMetadata.class
            : HoodieCommitMetadata.class;
    return new CommitMetadata(
        layout
            .getCommitMetadataSerDe()
            .deserialize(
                instant, new ByteArrayInputStream(content), () -> content.length == 0, type));
  }

  public Optional<String> avroSchema() {
    return extra("schema").filter(schema -> schema.contains("\"fields\""));
  }

  /** The schema with field ids, which a commit records once the table uses schema-on-read. */
  public Optional<String> schemaWithIds() {
    return extra("latest_schema");
  }

  /**
   * Whether the commit defines the table's schema. Table services such as compaction do not, and
   * may record an outdated schema or none.
   */
  public boolean setsSchema() {
    WriteOperationType operation = metadata.getOperationType();
    return avroSchema().isPresent()
        && (operation == null || WriteOperationType.canUpdateSchema(operation));
  }

  /** One entry for each file that the commit wrote or appended to. */
  public List<HoodieWriteStat> writes() {
    return metadata.getWriteStats().stream().filter(write -> write.getPath() != null).toList();
  }

  /** The file groups that the commit overwrote, clustered or deleted. */
  public List<HudiDataFile.FileGroup> replaced() {
    List<HudiDataFile.FileGroup> groups = new ArrayList<>();
    if (metadata instanceof HoodieReplaceCommitMetadata replacing) {
      replacing
          .getPartitionToReplaceFileIds()
          .forEach(
              (partition, ids) ->
                  ids.forEach(id -> groups.add(new HudiDataFile.FileGroup(partition, id))));
    }
    return groups;
  }

  private Optional<String> extra(String key) {
    return Optional.ofNullable(metadata.getExtraMetadata())
        .map(extras -> extras.get(key))
        .filter(value -> !value.isEmpty());
  }
}
