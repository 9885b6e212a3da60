package io.lakesync.lake.iceberg.source;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.storage.Storage;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** A table that is named through a catalog. The keys that it issues never leave this object. */
final class CatalogSource implements Source {
  private final Location location;
  private final Catalog catalog;
  private final Map<Map<String, String>, Storage> storages = new HashMap<>();
  private final Set<String> secrets = new HashSet<>();
  private Catalog.@Nullable Entry entry;
  private Instant renewal = Instant.MIN;

  CatalogSource(Location location, Catalog catalog) {
    this.location = location;
    this.catalog = catalog;
  }

  /** Loading says why a name leads nowhere. */
  @Override
  public boolean exists() {
    return true;
  }

  @Override
  public TableMetadata load() {
    return lookUp().metadata().apply(new StorageIo(this));
  }

  @Override
  public synchronized Storage storageOf(String path) {
    Catalog.Entry current = entry == null || Instant.now().isAfter(renewal) ? lookUp() : entry;
    Grants grants = current.grants();
    return storages.computeIfAbsent(
        grants.optionsFor(path, location.options()),
        options -> {
          Location root = new Location(current.root(), options);
          return grants.secrets().isEmpty() ? Storage.open(root) : Storage.openFleeting(root);
        });
  }

  /** Nobody else knows the issued keys, to strike them from a cause's text. */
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
    if (secrets.isEmpty()) {
      return explained;
    }
    String message = String.valueOf(explained.getMessage());
    for (String secret : secrets) {
      message = message.replace(secret, "****");
    }
    return new LakeException(message);
  }

  @Override
  public synchronized void close() {
    storages.values().forEach(Storage::close);
  }

  private synchronized Catalog.Entry lookUp() {
    Catalog.Entry found = catalog.lookUp();
    entry = found;
    renewal = found.grants().renewal(Instant.now());
    secrets.addAll(found.grants().secrets());
    return found;
  }
}
