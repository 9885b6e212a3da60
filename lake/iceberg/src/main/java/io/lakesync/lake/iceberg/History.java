package io.lakesync.lake.iceberg;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.Digest;
import io.lakesync.lake.common.Json;
import io.lakesync.lake.common.Refusal;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.SnapshotUtil;

/** The snapshots that one metadata file knows. Nothing here reads a manifest. */
record History(TableMetadata metadata) {
  private static final int LAST_VERSION = 3;

  History {
    if (metadata.formatVersion() > LAST_VERSION) {
      throw new Refusal(
          "its format version is %s, and LakeSync reads up to %s. Upgrade LakeSync."
              .formatted(metadata.formatVersion(), LAST_VERSION));
    }
    if (metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)
        || !metadata.encryptionKeys().isEmpty()) {
      throw encrypted();
    }
  }

  static Refusal encrypted() {
    return new Refusal(
        "it uses Iceberg's encryption, which LakeSync cannot read. Mirror a copy that relies on"
            + " the storage's own encryption.");
  }

  /** As in Spark, a branch has the table's schema, and a tag that of its snapshot. */
  Snapshot head(String name) {
    SnapshotRef ref = metadata.ref(name);
    if (ref != null) {
      return snapshot(
          new SnapshotId(ref.snapshotId(), ref.isTag() ? null : metadata.currentSchemaId()));
    }
    if (name.equals(SnapshotRef.MAIN_BRANCH)) {
      return snapshot(new SnapshotId(null, metadata.currentSchemaId()));
    }
    throw new Refusal(
        "it has no branch or tag \"%s\". Create it, or set iceberg.ingestion.table.ref to one of %s."
            .formatted(name, new TreeSet<>(metadata.refs().keySet())));
  }

  Snapshot at(String id) {
    return SnapshotId.parse(id)
        .filter(this::knows)
        .map(this::snapshot)
        .orElseThrow(
            () ->
                new Refusal(
                    "it has no snapshot \"%s\", which may have expired. Give a snapshot_id from its snapshots table."
                        .formatted(id)));
  }

  boolean has(Snapshot snapshot) {
    return tableId().equals(snapshot.tableId())
        && SnapshotId.parse(snapshot.id()).filter(this::knows).isPresent();
  }

  /** A change of schema alone counts as one commit, of unknown time. */
  Optional<Backlog> backlog(String from, String to) {
    Optional<SnapshotId> start = SnapshotId.parse(from);
    Long end = SnapshotId.parse(to).map(SnapshotId::snapshot).orElse(null);
    if (start.isEmpty()) {
      return Optional.empty();
    }
    if (Objects.equals(start.get().snapshot(), end)) {
      return Optional.of(new Backlog(from.equals(to) ? 0 : 1, Optional.empty()));
    }
    if (end == null || metadata.snapshot(end) == null) {
      return Optional.empty();
    }
    long commits = 0;
    for (org.apache.iceberg.Snapshot commit : SnapshotUtil.ancestorsOf(end, metadata::snapshot)) {
      commits++;
      if (Objects.equals(commit.parentId(), start.get().snapshot())) {
        return Optional.of(
            new Backlog(commits, Optional.of(Instant.ofEpochMilli(commit.timestampMillis()))));
      }
    }
    return Optional.empty();
  }

  private boolean knows(SnapshotId id) {
    return (id.snapshot() == null || metadata.snapshot(id.snapshot()) != null)
        && (id.schema() == null || metadata.schemasById().containsKey(id.schema()));
  }

  private Snapshot snapshot(SnapshotId id) {
    org.apache.iceberg.Snapshot commit =
        id.snapshot() == null ? null : metadata.snapshot(id.snapshot());
    Integer own = commit == null ? null : commit.schemaId();
    int schemaId =
        Stream.of(id.schema(), own)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseGet(metadata::currentSchemaId);
    Schema schema = requireNonNull(metadata.schemasById().get(schemaId));
    ReadState state =
        new ReadState(
            id.snapshot(),
            SchemaParser.toJson(schema),
            metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING));
    String text = Json.write(state);
    return new Snapshot(
        tableId(),
        new SnapshotId(id.snapshot(), Objects.equals(own, schemaId) ? null : schemaId).toString(),
        Digest.of(text + (commit == null ? "" : commit.manifestListLocation())),
        Columns.of(schema, state.mapping()),
        text);
  }

  /** Version 1 need not record one. */
  private String tableId() {
    return Objects.requireNonNullElse(metadata.uuid(), "iceberg");
  }
}
