package io.lakesync.testing.unity;

import static java.util.Objects.requireNonNull;

import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.commit.CommitMetadata;
import io.delta.kernel.commit.CommitResponse;
import io.delta.kernel.commit.Committer;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.files.ParsedCatalogCommitData;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.unitycatalog.UCCatalogManagedClient;
import io.delta.kernel.unitycatalog.UCTableIdentifier;
import io.delta.kernel.unitycatalog.UnityCatalogUtils;
import io.delta.kernel.unitycatalog.adapters.ProtocolAdapter;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.delta.storage.commit.Commit;
import io.delta.storage.commit.CommitFailedException;
import io.delta.storage.commit.TableIdentifier;
import io.delta.storage.commit.uccommitcoordinator.UCClient;
import io.delta.storage.commit.uccommitcoordinator.UCCommitCoordinatorException;
import io.delta.storage.commit.uccommitcoordinator.UCDeltaModels.StagingTableInfo;
import io.delta.storage.commit.uccommitcoordinator.UCDeltaTokenBasedRestClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/**
 * Writes the logs of tables of ids and amounts, with Delta Kernel and its Unity Catalog committer.
 * Nothing is published to {@code _delta_log} until {@link #publish} is called.
 *
 * <p>A change is {@code +} or {@code -}, then the name of a data file in the table's folder.
 */
final class CatalogManagedTableWriter {
  private static final String WRITER = "LakeSync tests";
  private static final StructType COLUMNS =
      new StructType().add("id", LongType.LONG).add("amount", LongType.LONG);

  private final Engine engine = DefaultEngine.create(new Configuration());
  private final Map<String, StagingTableInfo> tables = new HashMap<>();
  private final Set<String> unmanaged = new HashSet<>();
  private final UCDeltaTokenBasedRestClient catalog;

  CatalogManagedTableWriter(String uri, String token) {
    catalog =
        new UCDeltaTokenBasedRestClient(
            Map.of("uri", uri, "token", token, "credentialVending.enabled", "false"),
            Configuration::new);
  }

  /** Creates an empty catalog-managed table, and returns its location. */
  String create(String name) throws IOException {
    StagingTableInfo table = allocate(name);
    write(
        name,
        new UCCatalogManagedClient(catalog)
            .buildCreateTableTransaction(
                table.getTableId().toString(),
                table.getLocation(),
                COLUMNS,
                WRITER,
                identifier(name))
            .withTableProperties(requiredProperties(table))
            .build(engine),
        List.of());
    return table.getLocation();
  }

  /** Creates an ordinary Delta table where the catalog can later manage it, and returns where. */
  String createUnmanaged(String name) throws IOException {
    String location = allocate(name).getLocation();
    unmanaged.add(name);
    write(
        name,
        TableManager.buildCreateTableTransaction(location, COLUMNS, WRITER).build(engine),
        List.of());
    return location;
  }

  void commit(String name, List<String> changes) {
    write(
        name,
        latest(name).buildUpdateTableTransaction(WRITER, Operation.WRITE).build(engine),
        changes);
  }

  /** Stages the next version as a writer that then dies would, and returns the staged file. */
  String stage(String name, List<String> changes) {
    StringBuilder staged = new StringBuilder();
    Committer dying =
        (unused, actions, commit) -> {
          FileStatus file = writeStaged(actions, commit);
          staged.append(file.getPath());
          return new CommitResponse(ParsedCatalogCommitData.forFileStatus(file));
        };
    UCCatalogManagedClient client =
        new UCCatalogManagedClient(catalog) {
          @Override
          protected Committer createUCCommitter(
              UCClient unused, String id, String path, UCTableIdentifier table) {
            return dying;
          }
        };
    write(
        name,
        ratified(client, name).buildUpdateTableTransaction(WRITER, Operation.WRITE).build(engine),
        changes);
    return staged.toString();
  }

  /** Copies the ratified commits to the log. The catalog learns of that with the next commit. */
  void publish(String name) {
    latest(name).publish(engine);
  }

  /**
   * Makes a table of {@link #createUnmanaged} catalog-managed. The server has no call for that, so
   * the table is registered as a new one, and the commit that adds the feature is the first that
   * the server ratifies.
   */
  void upgrade(String name) {
    StagingTableInfo table = table(name);
    SnapshotBuilder snapshot =
        TableManager.loadSnapshot(table.getLocation())
            .withCommitter(
                (unused, actions, commit) -> register(name, writeStaged(actions, commit), commit));
    write(
        name,
        snapshot
            .build(engine)
            .buildUpdateTableTransaction(WRITER, Operation.WRITE)
            .withTablePropertiesAdded(requiredProperties(table))
            .build(engine),
        List.of());
    unmanaged.remove(name);
    publish(name);
  }

  private CommitResponse register(String name, FileStatus staged, CommitMetadata commit) {
    StagingTableInfo table = table(name);
    UCTableIdentifier parts = identifier(name);
    long time = commit.getCommitInfo().getInCommitTimestamp().orElseThrow();
    org.apache.hadoop.fs.FileStatus file =
        new org.apache.hadoop.fs.FileStatus(
            staged.getSize(),
            false,
            0,
            0,
            staged.getModificationTime(),
            new org.apache.hadoop.fs.Path(staged.getPath()));
    try {
      catalog.finalizeCreate(
          parts.getTableName(),
          parts.getCatalogName(),
          parts.getSchemaName(),
          table.getLocation(),
          UnityCatalogUtils.toColumnDefs(COLUMNS),
          new ProtocolAdapter(commit.getEffectiveProtocol()),
          commit.getEffectiveMetadata().getConfiguration(),
          time,
          List.of());
      catalog.commit(
          table.getTableId().toString(),
          URI.create(table.getLocation()),
          storageIdentifier(name),
          Optional.of(new Commit(commit.getVersion(), file, time)),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          List.of(),
          Optional.empty());
    } catch (IOException | CommitFailedException | UCCommitCoordinatorException e) {
      throw new IllegalStateException(e);
    }
    return new CommitResponse(ParsedCatalogCommitData.forFileStatus(staged));
  }

  private FileStatus writeStaged(CloseableIterator<Row> actions, CommitMetadata commit) {
    String path = commit.generateNewStagedCommitFilePath();
    try {
      engine.getJsonHandler().writeJsonFileAtomically(path, actions, true);
      return engine.getFileSystemClient().getFileStatus(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private StagingTableInfo allocate(String name) throws IOException {
    tables.put(name, catalog.createStagingTable(storageIdentifier(name)));
    return table(name);
  }

  private StagingTableInfo table(String name) {
    return requireNonNull(tables.get(name), name);
  }

  private static Map<String, String> requiredProperties(StagingTableInfo table) {
    Map<String, String> properties = new HashMap<>(table.getRequiredProperties());
    table
        .getRequiredProtocol()
        .getWriterFeatures()
        .forEach(feature -> properties.put("delta.feature." + feature, "supported"));
    return properties;
  }

  private Snapshot latest(String name) {
    return unmanaged.contains(name)
        ? TableManager.loadSnapshot(table(name).getLocation()).build(engine)
        : ratified(new UCCatalogManagedClient(catalog), name);
  }

  private Snapshot ratified(UCCatalogManagedClient client, String name) {
    StagingTableInfo table = table(name);
    return client.loadSnapshot(
        engine,
        table.getTableId().toString(),
        table.getLocation(),
        identifier(name),
        Optional.empty(),
        Optional.empty());
  }

  private static UCTableIdentifier identifier(String name) {
    String[] parts = name.split("\\.", -1);
    return new UCTableIdentifier(parts[0], parts[1], parts[2]);
  }

  private static TableIdentifier storageIdentifier(String name) {
    String[] parts = name.split("\\.", -1);
    return new TableIdentifier(new String[] {parts[0], parts[1]}, parts[2]);
  }

  private void write(String name, Transaction transaction, List<String> changes) {
    Path folder = Path.of(URI.create(table(name).getLocation()));
    List<Row> actions = changes.stream().map(change -> action(folder, change)).toList();
    transaction.commit(
        engine, CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator())));
  }

  private static Row action(Path folder, String change) {
    String file = change.substring(1);
    Row added =
        AddFile.createAddFileRow(
            COLUMNS,
            file,
            VectorUtils.stringStringMapValue(Map.of()),
            folder.resolve(file).toFile().length(),
            0,
            true,
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty());
    return change.startsWith("+")
        ? SingleAction.createAddFileSingleAction(added)
        : SingleAction.createRemoveFileSingleAction(
            new AddFile(added).toRemoveFileRow(true, Optional.empty()));
  }
}
