package io.lakesync.lake.delta;

import io.delta.kernel.Operation;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.commit.CommitMetadata;
import io.delta.kernel.commit.CommitResponse;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.compaction.LogCompactionWriter;
import io.delta.kernel.internal.files.ParsedDeltaData;
import io.delta.kernel.internal.files.ParsedLogData;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.lakesync.lake.catalogs.client.RatifiedCommits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * A Delta table whose log Kernel writes. Each data file has one row, with the column {@code n}.
 * Once the table is catalog-managed, its commits are staged, and this class is their catalog.
 */
final class KernelWrittenDeltaTable {
  static final Map<String, String> CATALOG_MANAGED =
      Map.of("delta.feature.catalogManaged", "supported");

  private static final Engine ENGINE = DefaultEngine.create(new Configuration());
  private static final StructType SCHEMA = new StructType().add("n", IntegerType.INTEGER);

  private final Path root;
  private final List<ParsedLogData> staged = new ArrayList<>();
  private boolean managed;
  private long version;

  KernelWrittenDeltaTable(Path root, Map<String, String> properties) {
    this.root = root;
    commit(
        TableManager.buildCreateTableTransaction(root.toString(), SCHEMA, "test")
            .withTableProperties(properties)
            .withCommitter(this::store)
            .build(ENGINE),
        List.of());
  }

  void insert(int value) throws IOException {
    new HandwrittenDeltaTable(root).file("f" + value, value);
    update(Map.of(), List.of(SingleAction.createAddFileSingleAction(file(value))));
  }

  void delete(int value) throws IOException {
    Row removal = new AddFile(file(value)).toRemoveFileRow(true, Optional.empty());
    update(Map.of(), List.of(SingleAction.createRemoveFileSingleAction(removal)));
  }

  void set(Map<String, String> properties) {
    update(properties, List.of());
  }

  /** What the catalog answers now. It remembers staged commits even once they are published. */
  RatifiedCommits ratified() {
    return new RatifiedCommits(
        version,
        staged.stream()
            .map(
                commit -> {
                  FileStatus file = commit.getFileStatus();
                  return new RatifiedCommits.Commit(
                      commit.getVersion(),
                      file.getPath().substring(file.getPath().lastIndexOf('/') + 1),
                      file.getSize(),
                      file.getModificationTime());
                })
            .toList());
  }

  /** Copies the staged commits into the log. */
  void publish() throws IOException {
    for (RatifiedCommits.Commit commit : ratified().commits()) {
      Files.copy(
          root.resolve("_delta_log/_staged_commits/" + commit.fileName()),
          published(commit.version()));
    }
  }

  void checkpoint() throws IOException {
    snapshot().build(ENGINE).writeCheckpoint(ENGINE);
  }

  void compact(long first, long last) throws IOException {
    compact(first, last, 0);
  }

  /** Kernel leaves out the remove actions up to that time, in milliseconds since 1970. */
  void compact(long first, long last, long removesExpiredAt) throws IOException {
    var table = new io.delta.kernel.internal.fs.Path("file:" + root);
    var log = new io.delta.kernel.internal.fs.Path(table, "_delta_log");
    new LogCompactionWriter(table, log, first, last, removesExpiredAt)
        .writeLogCompactionFile(ENGINE);
  }

  Path published(long number) {
    return root.resolve(String.format(Locale.ROOT, "_delta_log/%020d.json", number));
  }

  private SnapshotBuilder snapshot() {
    SnapshotBuilder builder = TableManager.loadSnapshot(root.toString()).withCommitter(this::store);
    return managed ? builder.withLogData(staged).withMaxCatalogVersion(version) : builder;
  }

  private void update(Map<String, String> properties, List<Row> actions) {
    var builder = snapshot().build(ENGINE).buildUpdateTableTransaction("test", Operation.WRITE);
    if (!properties.isEmpty()) {
      builder.withTablePropertiesAdded(properties);
    }
    commit(builder.build(ENGINE), actions);
  }

  private static void commit(Transaction transaction, List<Row> actions) {
    transaction.commit(
        ENGINE, CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator())));
  }

  /** The commit that makes the table catalog-managed is the last to go straight into the log. */
  private CommitResponse store(Engine engine, CloseableIterator<Row> actions, CommitMetadata next) {
    String path =
        managed ? next.generateNewStagedCommitFilePath() : next.getPublishedDeltaFilePath();
    try {
      engine.getJsonHandler().writeJsonFileAtomically(path, actions, true);
      ParsedDeltaData commit =
          ParsedDeltaData.forFileStatus(engine.getFileSystemClient().getFileStatus(path));
      if (managed) {
        staged.add(commit);
      }
      managed = next.getEffectiveProtocol().getReaderFeatures().contains("catalogManaged");
      version = next.getVersion();
      return new CommitResponse(commit);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Row file(int value) throws IOException {
    return AddFile.createAddFileRow(
        SCHEMA,
        "f" + value,
        VectorUtils.stringStringMapValue(Map.of()),
        Files.size(root.resolve("f" + value)),
        0,
        true,
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }
}
