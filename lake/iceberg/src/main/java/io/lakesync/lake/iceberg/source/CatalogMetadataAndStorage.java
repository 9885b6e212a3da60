package io.lakesync.lake.iceberg.source;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.catalogs.client.VendedCredentials;
import io.lakesync.lake.storage.TableStorage;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's metadata and storage through a catalog. Credentials that the catalog vends never
 * leave this object.
 */
final class CatalogMetadataAndStorage implements TableMetadataAndStorage {
  private final Location location;
  private final CatalogClient catalog;
  private final Map<Map<String, String>, TableStorage> storages = new HashMap<>();
  private final Set<String> secrets = new HashSet<>();
  private CatalogClient.@Nullable Entry entry;
  private Instant renewal = Instant.MIN;

  CatalogMetadataAndStorage(Location location, CatalogClient catalog) {
    this.location = location;
    this.catalog = catalog;
  }

  /** Always true: if the catalog lacks the table, {@link #load} says so with a better message. */
  @Override
  public boolean exists() {
    return true;
  }

  @Override
  public TableMetadata load() {
    return lookUp().metadata().apply(io());
  }

  @Override
  public synchronized TableStorage storageOf(String path) {
    CatalogClient.Entry current =
        entry == null || Instant.now().isAfter(renewal) ? lookUp() : entry;
    VendedCredentials vended = current.vended();
    return storages.computeIfAbsent(
        vended.optionsFor(path, location.options()),
        options -> vended.openStorage(new Location(current.root(), options)));
  }

  /** Also removes the vended credentials from the message, since no other code knows them. */
  @Override
  public synchronized LakeException explain(Exception failure) {
    LakeException explained =
        storages.values().stream()
            .findAny()
            .map(storage -> storage.explain(failure))
            .orElseGet(
                () ->
                    failure instanceof LakeException worded
                        ? worded
                        : new LakeException("Cannot read " + location + ": " + failure, failure));
    return VendedCredentials.redacted(explained, secrets);
  }

  @Override
  public synchronized void close() {
    storages.values().forEach(TableStorage::close);
  }

  private synchronized CatalogClient.Entry lookUp() {
    CatalogClient.Entry found = catalog.lookUp();
    entry = found;
    renewal = found.vended().renewal(Instant.now());
    secrets.addAll(found.vended().secrets());
    return found;
  }
}
