package io.lakesync.lake.iceberg.source;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.storage.TableStorage;
import java.io.IOException;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/**
 * Gives one table's current metadata, and the storage that holds its files. Several threads may use
 * it at once.
 */
public interface TableMetadataAndStorage extends AutoCloseable {
  /** Chooses the source for a location, without making any request. */
  static TableMetadataAndStorage of(Location location) {
    return switch (location.catalogType().orElse("")) {
      case "rest" -> new CatalogMetadataAndStorage(location, new RestCatalogClient(location));
      case "" -> new PathMetadataAndStorage(TableStorage.open(location));
      default -> new CatalogMetadataAndStorage(location, new HiveOrGlueCatalogClient(location));
    };
  }

  /** Whether the location appears to hold Iceberg metadata. */
  boolean exists() throws IOException;

  /** Reads the table's current metadata. */
  TableMetadata load() throws IOException;

  /** The storage for reading this file. It stays open until this source is closed. */
  TableStorage storageOf(String path);

  /** Turns a failure into a message for the user that holds no secret. */
  LakeException explain(Exception failure);

  /** The file access for Iceberg's library. No property of a table or a catalog can replace it. */
  default FileIO io() {
    return new ReadOnlyFileIo(this);
  }

  @Override
  void close();
}
