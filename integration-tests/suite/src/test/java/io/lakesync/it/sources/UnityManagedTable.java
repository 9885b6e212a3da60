package io.lakesync.it.sources;

import io.lakesync.testing.Checkout;
import io.lakesync.testing.Checksum;
import io.lakesync.testing.TableDefinition;
import io.lakesync.testing.Unchecked;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A Delta table in the local storage of {@link UnityServer}, whose log Delta Kernel writes from the
 * server's process. It knows its own checksum without reading anything back.
 */
public final class UnityManagedTable {
  private final UnityServer server = UnityServer.shared();
  private final KernelTable fileWriter = new KernelTable();
  private final List<DataFile> files = new ArrayList<>();
  private final String name;
  private final Path folder;

  private UnityManagedTable(String name, String verb) {
    this.name = name;
    folder = Path.of(URI.create(server.ask(List.of(verb, name))));
  }

  /** An empty catalog-managed table. */
  public static UnityManagedTable create(String name) {
    return new UnityManagedTable(name, "create");
  }

  /** An empty, ordinary table, which the catalog does not know until {@link #upgrade}. */
  public static UnityManagedTable createUnmanaged(String name) {
    return new UnityManagedTable(name, "createUnmanaged");
  }

  public TableDefinition definitionByPath() {
    return fileWriter.definition(folder.toString());
  }

  public TableDefinition definitionByName() {
    return server.naming(name, definitionByPath());
  }

  /** The checksum of the latest committed version. */
  public Checksum checksum() {
    return KernelTable.checksumOf(files);
  }

  /** Commits a file of new rows in place of some others, and publishes nothing. */
  public DataFile commit(int rows, DataFile... removed) {
    DataFile added = write(rows);
    List<String> command = new ArrayList<>(List.of("commit", name, "+" + added.name()));
    for (DataFile file : removed) {
      command.add("-" + file.name());
      files.remove(file);
    }
    server.ask(command);
    files.add(added);
    return added;
  }

  /** Stages a next version with new rows, which the catalog never hears of. Returns its file. */
  public Path stageWithoutRatifying(int rows) {
    return Path.of(URI.create(server.ask(List.of("stage", name, "+" + write(rows).name()))));
  }

  /** Copies the ratified commits to {@code _delta_log}. */
  public void publish() {
    server.ask(List.of("publish", name));
  }

  /** Makes the table catalog-managed, in a commit that is also published. */
  public void upgrade() {
    server.ask(List.of("upgrade", name));
  }

  /** The commit files that lie directly in {@code _delta_log}, oldest first. */
  public List<Path> published() {
    return Checkout.files(folder.resolve("_delta_log")).stream()
        .filter(file -> file.getFileName().toString().matches("\\d+\\.json"))
        .toList();
  }

  private DataFile write(int rows) {
    DataFile file = fileWriter.write(rows);
    Unchecked.run(() -> Files.move(fileWriter.path(file), folder.resolve(file.name())));
    return file;
  }
}
