package io.lakesync.lake.iceberg.source;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.storage.Storage;
import java.io.IOException;
import java.time.Duration;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/** The way to one table. Several threads may use it at once. */
public interface Source extends AutoCloseable {
  /** Contacts nothing yet. */
  static Source of(Location location) {
    return switch (location.options().getOrDefault("iceberg.catalog.type", "")) {
      case "rest" ->
          new CatalogSource(location, new RestCatalog(location.options(), Duration.ofMinutes(2)));
      case "glue" -> new CatalogSource(location, new GlueCatalog(location));
      default -> new PathSource(Storage.open(location));
    };
  }

  /** Whether there is Iceberg metadata to try. */
  boolean exists() throws IOException;

  /** The metadata that is current now. */
  TableMetadata load() throws IOException;

  /** What reads this file of the table. It stays open until this is closed. */
  Storage storageOf(String path);

  /** Words a failure for the user, with no secret in it. */
  LakeException explain(Exception failure);

  /** The same files, for Iceberg's library. No property of a table or a catalog can replace it. */
  default FileIO io() {
    return new StorageIo(this);
  }

  @Override
  void close();
}
