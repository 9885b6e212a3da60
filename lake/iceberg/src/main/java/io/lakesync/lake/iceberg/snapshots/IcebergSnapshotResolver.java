package io.lakesync.lake.iceberg.snapshots;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.CanonicalJsonCodec;
import io.lakesync.lake.common.ContentDigest;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.iceberg.schema.IcebergSchemaConverter;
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

/** Looks up snapshots, branches and tags in one table metadata file. It reads no manifests. */
public record IcebergSnapshotResolver(TableMetadata metadata) {
  private static final int LAST_VERSION = 3;

  public IcebergSnapshotResolver {
    if (metadata.formatVersion() > LAST_VERSION) {
      throw new ReadRefusedException(
          "its format version is %s, and LakeSync reads up to %s. Upgrade LakeSync."
              .formatted(metadata.formatVersion(), LAST_VERSION));
    }
    if (metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)
        || !metadata.encryptionKeys().isEmpty()) {
      throw encrypted();
    }
  }

  public static ReadRefusedException encrypted() {
    return new ReadRefusedException(
        "it uses Iceberg's encryption, which LakeSync cannot read. Mirror a copy that relies on"
            + " the storage's own encryption.");
  }

  /**
   * The snapshot that a branch or tag points to. As in Spark, a branch is read with the table's
   * current schema, and a tag with the schema of its snapshot.
   */
  public Snapshot head(String name) {
    SnapshotRef ref = metadata.ref(name);
    if (ref != null) {
      return snapshot(
          new SnapshotAndSchemaId(
              ref.snapshotId(), ref.isTag() ? null : metadata.currentSchemaId()));
    }
    if (name.equals(SnapshotRef.MAIN_BRANCH)) {
      return snapshot(new SnapshotAndSchemaId(null, metadata.currentSchemaId()));
    }
    throw new ReadRefusedException(
        "it has no branch or tag \"%s\". Create it, or set iceberg.ingestion.table.ref to one of %s."
            .formatted(name, new TreeSet<>(metadata.refs().keySet())));
  }

  public Snapshot at(String id) {
    return SnapshotAndSchemaId.parse(id)
        .filter(this::knows)
        .map(this::snapshot)
        .orElseThrow(
            () ->
                new ReadRefusedException(
                    "it has no snapshot \"%s\", which may have expired. Give a snapshot_id from its snapshots table."
                        .formatted(id)));
  }

  public boolean has(Snapshot snapshot) {
    return tableId().equals(snapshot.tableId())
        && SnapshotAndSchemaId.parse(snapshot.id()).filter(this::knows).isPresent();
  }

  /**
   * The commits between two snapshots. If only the schema changed, that counts as one commit at an
   * unknown time.
   */
  public Optional<Backlog> backlog(String from, String to) {
    Optional<SnapshotAndSchemaId> start = SnapshotAndSchemaId.parse(from);
    Long end = SnapshotAndSchemaId.parse(to).map(SnapshotAndSchemaId::snapshot).orElse(null);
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

  private boolean knows(SnapshotAndSchemaId id) {
    return (id.snapshot() == null || metadata.snapshot(id.snapshot()) != null)
        && (id.schema() == null || metadata.schemasById().containsKey(id.schema()));
  }

  private Snapshot snapshot(SnapshotAndSchemaId id) {
    org.apache.iceberg.Snapshot commit =
        id.snapshot() == null ? null : metadata.snapshot(id.snapshot());
    Integer own = commit == null ? null : commit.schemaId();
    int schemaId =
        Stream.of(id.schema(), own)
            .filter(Objects::nonNull)
            .findFirst()
            .orElseGet(metadata::currentSchemaId);
    Schema schema = requireNonNull(metadata.schemasById().get(schemaId));
    IcebergSnapshotReadSpec state =
        new IcebergSnapshotReadSpec(
            id.snapshot(),
            SchemaParser.toJson(schema),
            metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING));
    String text = CanonicalJsonCodec.write(state);
    return new Snapshot(
        tableId(),
        new SnapshotAndSchemaId(id.snapshot(), Objects.equals(own, schemaId) ? null : schemaId)
            .toString(),
        ContentDigest.of(text + (commit == null ? "" : commit.manifestListLocation())),
        IcebergSchemaConverter.of(schema, state.mapping()),
        text);
  }

  /** The table's UUID, which is optional in format version 1. */
  private String tableId() {
    return Objects.requireNonNullElse(metadata.uuid(), "iceberg");
  }
}
