package io.lakesync.lake.hudi.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.hudi.table.HudiTableProperties;
import io.lakesync.lake.hudi.timeline.ActiveTimeline;
import io.lakesync.lake.hudi.timeline.CommitMetadata;
import io.lakesync.lake.hudi.timeline.CommittedInstants;
import java.io.IOException;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hudi.common.model.HoodieRecord;
import org.apache.hudi.common.schema.HoodieSchema;
import org.apache.hudi.common.schema.HoodieSchemaUtils;
import org.apache.hudi.common.table.TableSchemaResolver;
import org.apache.hudi.common.util.Option;
import org.apache.hudi.internal.schema.convert.InternalSchemaConverter;
import org.apache.hudi.internal.schema.utils.SerDeHelper;

/**
 * Finds a snapshot's schema: in the last commit that set one, or else in the table's properties.
 */
public record HudiSchemaResolver(
    HudiTableFolder folder, HudiTableProperties properties, CommittedInstants committed) {
  private static final String HISTORY_FOLDER = HudiTableFolder.METADATA + "/.schema";
  private static final Pattern HISTORY_FILE = Pattern.compile("(\\d+)(_\\d+)?\\.schemacommit");

  public HudiSchemaWithNameHistory.Serialized find(ActiveTimeline timeline) throws IOException {
    CommitMetadata tableService = null;
    for (String instant : committed.active().descendingSet()) {
      CommitMetadata commit =
          CommitMetadata.read(folder, requireNonNull(timeline.completed().get(instant)));
      if (commit.setsSchema()) {
        return of(commit);
      }
      if (tableService == null && commit.avroSchema().isPresent()) {
        tableService = commit;
      }
    }
    if (tableService != null) {
      return of(tableService);
    }
    Option<HoodieSchema> created = properties.config().getTableCreateSchema();
    if (created.isEmpty()) {
      throw new ReadRefusedException("it has no schema yet. Commit some rows first.");
    }
    return text(created.get(), "", "");
  }

  private HudiSchemaWithNameHistory.Serialized of(CommitMetadata commit) throws IOException {
    HoodieSchema named = HoodieSchema.parse(commit.avroSchema().orElseThrow(), false);
    if (commit.schemaWithIds().isEmpty()) {
      return text(named, "", "");
    }
    String withIds = commit.schemaWithIds().get();
    HoodieSchema schema =
        InternalSchemaConverter.convert(SerDeHelper.fromJson(withIds).get(), named.getFullName());
    return text(schema, withIds, history());
  }

  /**
   * Adds the meta columns and dropped partition columns, which queries show but a commit's schema
   * may omit.
   */
  private HudiSchemaWithNameHistory.Serialized text(
      HoodieSchema recorded, String withIds, String history) {
    HoodieSchema schema = recorded;
    if (properties.config().populateMetaFields()
        && schema.getField(HoodieRecord.RECORD_KEY_METADATA_FIELD).isEmpty()) {
      schema = HoodieSchemaUtils.addMetadataFields(schema, false);
    }
    if (properties.config().shouldDropPartitionColumns()) {
      schema =
          TableSchemaResolver.appendPartitionColumns(
              schema, properties.config().getPartitionFields());
    }
    return new HudiSchemaWithNameHistory.Serialized(
        schema.toAvroSchema().toString(), withIds, history);
  }

  /**
   * Reads the schema history. Each file in its folder holds every version up to the file's instant,
   * so only the latest is needed.
   */
  private String history() throws IOException {
    String latest =
        folder.list(HISTORY_FOLDER).stream()
            .map(file -> HISTORY_FILE.matcher(file.getPath().getName()))
            .filter(name -> name.matches() && committed.covers(name.group(1)))
            .map(Matcher::group)
            .max(Comparator.naturalOrder())
            .orElseThrow(
                () ->
                    new ReadRefusedException(
                        "the history of its schema is missing from %s, so renamed columns cannot be found. Restore that folder."
                            .formatted(HISTORY_FOLDER)));
    return new String(folder.read(HudiTableFolder.join(HISTORY_FOLDER, latest)), UTF_8);
  }
}
