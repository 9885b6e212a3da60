package io.lakesync.lake.hudi.reading;

import static java.util.Objects.requireNonNull;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.RowBatcher;
import io.lakesync.lake.hudi.files.LogBlock;
import io.lakesync.lake.hudi.files.LogBlockScanner;
import io.lakesync.lake.hudi.files.OrcBaseFileReader;
import io.lakesync.lake.hudi.files.ParquetRowReader;
import io.lakesync.lake.hudi.files.WriterSchemaRowReader;
import io.lakesync.lake.hudi.merging.EventTimeOrdering;
import io.lakesync.lake.hudi.merging.MergeRowLayout;
import io.lakesync.lake.hudi.merging.MergeRule;
import io.lakesync.lake.hudi.merging.MergeSettings;
import io.lakesync.lake.hudi.merging.PayloadJarLoader;
import io.lakesync.lake.hudi.merging.RecordKeyExtractor;
import io.lakesync.lake.hudi.merging.SpillingLogMerger;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.HudiTableSchema;
import io.lakesync.lake.hudi.table.BaseFileFormat;
import io.lakesync.lake.hudi.table.FileSlice;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.parquet.ParquetFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the file slices of one snapshot, and merges their log files. Several threads may use it at
 * once.
 */
public final class FileSliceReader {
  private final HudiTableFolder folder;
  private final String readState;
  private final HudiReadState state;
  private final HudiTableSchema schema;
  private final PayloadJarLoader payloadJar;
  private final Path scratch;

  public FileSliceReader(
      HudiTableFolder folder, Snapshot snapshot, PayloadJarLoader payloadJar, Path scratch) {
    this.folder = folder;
    this.readState = snapshot.readState();
    this.state = HudiReadState.of(snapshot);
    this.schema = new HudiTableSchema(state.schema());
    this.payloadJar = payloadJar;
    this.scratch = scratch;
  }

  public boolean isFor(Snapshot snapshot) {
    return readState.equals(snapshot.readState());
  }

  public void read(FileSlice slice, Part part, List<Field> fields, Consumer<Batch> sink)
      throws IOException {
    List<AvroColumn> requested = schema.columns(fields);
    if (!slice.logs().isEmpty()) {
      merge(slice, requested, sink);
      return;
    }
    FileSlice.Extent base = requireNonNull(slice.base());
    SnapshotSchemaProjector projection = projection(requested, fromFolder(slice, requested));
    try (WriterSchemaRowReader rows = open(slice, base, part)) {
      projection.read(rows, base.instant(), false, sink);
    }
  }

  private void merge(FileSlice slice, List<AvroColumn> requested, Consumer<Batch> sink)
      throws IOException {
    MergeSettings settings = state.merge();
    if (settings == null) {
      throw new ReadRefusedException(
          "it is a copy-on-write table with log files, such as %s. Compact them."
              .formatted(slice.path(slice.logs().get(0))));
    }
    MergeRowLayout layout = new MergeRowLayout(schema, requested);
    RecordKeyExtractor keys = new RecordKeyExtractor(settings.keyFields(), layout);
    EventTimeOrdering ordering = new EventTimeOrdering(settings, layout);
    MergeRule rule = MergeRule.of(settings, layout, ordering, payloadJar);
    // The merge works on the stored values. Values from the partition path replace them afterwards.
    SnapshotSchemaProjector projection =
        projection(
            layout.columns(),
            state.partitioning().dropped() ? fromFolder(slice, layout.columns()) : Map.of());
    List<LogBlock> blocks = LogBlockScanner.committedBlocks(folder, slice, state.committed());
    FileSlice.Extent base = slice.base();
    // Merge by position under the same conditions as Spark. Unlike keys, positions tell apart rows
    // that share a key.
    boolean byPosition =
        slice.hasParquetBase()
            && blocks.stream().allMatch(b -> b.hasPositionsIn(requireNonNull(base).instant()));
    List<String> names = requested.stream().map(AvroColumn::name).toList();
    RowBatcher batches = new RowBatcher(names, sink);
    Map<Integer, Optional<Object>> imposed = new HashMap<>();
    fromFolder(slice, requested).forEach((name, value) -> imposed.put(names.indexOf(name), value));
    Consumer<@Nullable Object[]> merged =
        row -> {
          imposed.forEach((position, value) -> row[position] = value.orElse(null));
          batches.add(row);
        };
    try (SpillingLogMerger merge =
        new SpillingLogMerger(rule, scratch, SpillingLogMerger.MEMORY_BYTES, merged)) {
      for (LogBlock block : blocks) {
        Iterator<?> positions = byPosition ? block.positions() : Collections.emptyIterator();
        if (block.deletes()) {
          block.readDeletes(
              (key, order) ->
                  merge.addLogged(byPosition ? positions.next() : key, ordering.deletion(order)));
        } else {
          try (WriterSchemaRowReader rows = block.open()) {
            projection.readRows(
                rows,
                block.instant(),
                block.partial(),
                row ->
                    merge.addLogged(
                        byPosition ? positions.next() : keys.of(row), rule.toChange(row)));
          }
        }
      }
      if (base != null) {
        AtomicLong position = new AtomicLong();
        try (WriterSchemaRowReader rows = open(slice, base, Part.WHOLE)) {
          projection.readRows(
              rows,
              base.instant(),
              false,
              row -> merge.addBase(byPosition ? position.getAndIncrement() : keys.of(row), row));
        }
      }
      merge.finish();
    }
    batches.flush();
  }

  private Map<String, Optional<Object>> fromFolder(FileSlice slice, List<AvroColumn> columns) {
    return state.partitioning().values(slice.partition(), columns);
  }

  private SnapshotSchemaProjector projection(
      List<AvroColumn> columns, Map<String, Optional<Object>> fromFolder) {
    for (AvroColumn column : columns) {
      if (column.type().kind() == Type.Kind.UNSUPPORTED) {
        throw new ReadRefusedException(
            "column \"%s\" has the type %s, which LakeSync cannot read. Leave it out of the Pinot schema, and if the table's merge needs it, compact the table."
                .formatted(column.name(), column.type()));
      }
    }
    return new SnapshotSchemaProjector(schema, columns, fromFolder);
  }

  private WriterSchemaRowReader open(FileSlice slice, FileSlice.Extent base, Part part)
      throws IOException {
    String path = slice.path(base);
    return switch (BaseFileFormat.ofFile(path)) {
      case PARQUET ->
          new ParquetRowReader(
              ParquetFile.open(folder.storage(), folder.path(path), base.length()), part);
      case ORC -> OrcBaseFileReader.open(folder, path, base.length());
    };
  }
}
