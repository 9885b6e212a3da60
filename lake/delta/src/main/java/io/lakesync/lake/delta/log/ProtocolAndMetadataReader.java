package io.lakesync.lake.delta.log;

import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.delta.kernel.KernelInternals;
import io.lakesync.lake.delta.kernel.KernelSchemaAndValueConverter;
import io.lakesync.lake.delta.schema.ColumnMappingMode;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the newest protocol action and the newest metadata action in a version's log, and checks
 * that LakeSync supports the protocol. Kernel's own search is not used, because it fails on a null
 * property and on any older metadata action that has no schema.
 */
final class ProtocolAndMetadataReader {
  private static final int VERSION_DIGITS = 20;
  private static final Type TEXT = Type.of(Kind.STRING);
  private static final Type PROTOCOL =
      Type.struct(
          List.of(
              Field.of("minReaderVersion", Type.of(Kind.INT)),
              Field.of("readerFeatures", Type.list(TEXT))));
  private static final Type METADATA =
      Type.struct(
          List.of(
              Field.of("id", TEXT),
              Field.of("schemaString", TEXT),
              Field.of("partitionColumns", Type.list(TEXT)),
              Field.of("configuration", Type.map(TEXT, TEXT))));
  private static final StructType LOG_SCHEMA = schema("metaData");
  private static final StructType CHECKSUM_SCHEMA = schema("metadata");

  private final Engine engine;
  private final long version;
  private final Optional<FileStatus> checksum;

  /** The field values of the two actions. Each is null until the action has been found. */
  record Actions(@Nullable List<?> protocol, @Nullable List<?> metadata) {
    static final Actions NONE = new Actions(null, null);

    boolean complete() {
      return protocol != null && metadata != null;
    }

    Actions orElse(Actions older) {
      return new Actions(
          protocol == null ? older.protocol : protocol,
          metadata == null ? older.metadata : metadata);
    }
  }

  /** Takes the newest checksum file of the version's log files. */
  ProtocolAndMetadataReader(Engine engine, long version, Optional<FileStatus> checksum) {
    this.engine = engine;
    this.version = version;
    this.checksum = checksum;
  }

  /** Searches some of the version's log files, which must be its newest, newest first. */
  Actions find(List<FileStatus> log) throws IOException {
    Actions found = Actions.NONE;
    for (int i = 0; i < log.size() && !found.complete(); i++) {
      FileStatus file = log.get(i);
      Actions summary =
          checksum
              .filter(sum -> versionOf(sum) == KernelInternals.lastVersionIn(file))
              .map(this::readChecksum)
              .orElse(Actions.NONE);
      found = found.orElse(summary.complete() ? summary : readActions(file, LOG_SCHEMA, found));
    }
    return found;
  }

  DeltaMetadata parse(Actions found) {
    List<?> protocol = found.protocol();
    List<?> metadata = found.metadata();
    if (protocol == null || !(protocol.get(0) instanceof Integer readerVersion)) {
      throw missing("protocol");
    }
    List<String> features = texts(protocol.get(1));
    SupportedReaderFeatures.check(readerVersion, features);
    if (metadata == null) {
      throw missing("metadata");
    }
    return toMetadata(metadata, SupportedReaderFeatures.isCatalogManaged(features));
  }

  /** A checksum file is only a shortcut to the two actions, so a damaged one is ignored. */
  private Actions readChecksum(FileStatus file) {
    try {
      return readActions(file, CHECKSUM_SCHEMA, Actions.NONE);
    } catch (IOException | RuntimeException damaged) {
      return Actions.NONE;
    }
  }

  /** Reads a file only until it has found the actions that the newer files lack. */
  private Actions readActions(FileStatus file, StructType schema, Actions newer)
      throws IOException {
    Actions found = Actions.NONE;
    try (CloseableIterator<ColumnarBatch> batches = open(file, schema)) {
      while (!newer.orElse(found).complete() && batches.hasNext()) {
        ColumnarBatch batch = batches.next();
        found =
            new Actions(lastAction(batch, 0, PROTOCOL), lastAction(batch, 1, METADATA))
                .orElse(found);
      }
    }
    return found;
  }

  private CloseableIterator<ColumnarBatch> open(FileStatus file, StructType schema)
      throws IOException {
    return file.getPath().endsWith(".parquet")
        ? engine
            .getParquetHandler()
            .readParquetFiles(KernelInternals.iteratorOf(file), schema, Optional.empty())
            .map(FileReadResult::getData)
        : engine
            .getJsonHandler()
            .readJsonFiles(KernelInternals.iteratorOf(file), schema, Optional.empty());
  }

  private static @Nullable List<?> lastAction(ColumnarBatch batch, int column, Type type) {
    for (int row = batch.getSize() - 1; row >= 0; row--) {
      if (KernelSchemaAndValueConverter.value(batch.getColumnVector(column), row, type)
          instanceof List<?> action) {
        return action;
      }
    }
    return null;
  }

  private DeltaMetadata toMetadata(List<?> metadata, boolean catalogManaged) {
    if (!(metadata.get(1) instanceof String schema)) {
      throw new ReadRefusedException(
          "it has no schema at version %s. If a pipeline is creating or refreshing it, a later sync will read it; otherwise repair the table's metadata."
              .formatted(version));
    }
    Map<String, String> properties = new HashMap<>();
    for (Object element : elements(metadata.get(3))) {
      if (element instanceof Map.Entry<?, ?> entry && entry.getValue() instanceof String value) {
        properties.put((String) entry.getKey(), value);
      }
    }
    return new DeltaMetadata(
        Objects.toString(metadata.get(0), ""),
        schema,
        texts(metadata.get(2)),
        properties,
        catalogManaged);
  }

  private ReadRefusedException missing(String action) {
    return new ReadRefusedException(
        "its log has no %s action at version %s. Restore the files in _delta_log."
            .formatted(action, version));
  }

  private static List<String> texts(@Nullable Object list) {
    return elements(list).stream().map(String::valueOf).toList();
  }

  private static List<?> elements(@Nullable Object list) {
    return list instanceof List<?> elements ? elements : List.of();
  }

  private static long versionOf(FileStatus checksum) {
    int name = checksum.getPath().lastIndexOf('/') + 1;
    return Long.parseLong(checksum.getPath().substring(name, name + VERSION_DIGITS));
  }

  private static StructType schema(String metadataName) {
    return KernelSchemaAndValueConverter.physicalSchema(
        List.of(Field.of("protocol", PROTOCOL), Field.of(metadataName, METADATA)),
        ColumnMappingMode.NONE);
  }
}
