package io.lakesync.lake.hudi.reading;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.common.ReadRefusedException;
import io.lakesync.lake.common.RowBatcher;
import io.lakesync.lake.common.UnsupportedTypeRules;
import io.lakesync.lake.hudi.files.BaseFileOpener;
import io.lakesync.lake.hudi.files.HudiLogBlock;
import io.lakesync.lake.hudi.files.LogBlockScanner;
import io.lakesync.lake.hudi.files.WriterSchemaRowReader;
import io.lakesync.lake.hudi.merging.EventTimeOrdering;
import io.lakesync.lake.hudi.merging.MergeRowLayout;
import io.lakesync.lake.hudi.merging.MergeRule;
import io.lakesync.lake.hudi.merging.MergeSettings;
import io.lakesync.lake.hudi.merging.PayloadJarLoader;
import io.lakesync.lake.hudi.merging.RecordChange;
import io.lakesync.lake.hudi.merging.RecordKeyExtractor;
import io.lakesync.lake.hudi.merging.SpillingLogMerger;
import io.lakesync.lake.hudi.schema.AvroColumn;
import io.lakesync.lake.hudi.schema.HudiSchemaWithNameHistory;
import io.lakesync.lake.hudi.schema.SchemaEvolutionConverter;
import io.lakesync.lake.hudi.table.FileSlice;
import io.lakesync.lake.hudi.table.HudiTableFolder;
import io.lakesync.lake.parquet.RowRange;
import io.lakesync.lake.parquet.SkippedRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the file slices of one snapshot, and merges their log files. Several threads may use it at
 * once.
 */
public final class FileSliceReader {
  private static final int GOLDEN_RATIO = 0x9E3779B9;

  private final HudiTableFolder folder;
  private final String readState;
  private final HudiSnapshotReadSpec state;
  private final HudiSchemaWithNameHistory schema;
  private final PayloadJarLoader payloadJar;
  private final Path scratch;

  public FileSliceReader(
      HudiTableFolder folder, Snapshot snapshot, PayloadJarLoader payloadJar, Path scratch) {
    this.folder = folder;
    this.readState = snapshot.readState();
    this.state = HudiSnapshotReadSpec.of(snapshot);
    this.schema = new HudiSchemaWithNameHistory(state.schema());
    this.payloadJar = payloadJar;
    this.scratch = scratch;
  }

  public boolean isFor(Snapshot snapshot) {
    return readState.equals(snapshot.readState());
  }

  /** Log files count by their length, since they record neither rows nor decoded bytes. */
  public SliceSize size(FileSlice slice, Slice.Rows wanted, List<Field> fields) throws IOException {
    SliceSize logs =
        SliceSize.guessedFrom(slice.logs().stream().mapToLong(FileSlice.Extent::length).sum());
    if (slice.base() == null || wanted == Slice.Rows.LOGGED) {
      return logs;
    }
    BaseFileOpener base = new BaseFileOpener(folder, slice);
    SchemaEvolutionConverter evolution = new SchemaEvolutionConverter(schema, base.instant());
    SliceSize stored =
        base.size(
            all ->
                schema.columns(fields).stream()
                    .flatMap(column -> evolution.source(all, column).stream())
                    .toList());
    return wanted == Slice.Rows.STORED ? stored : stored.plus(logs);
  }

  public void read(
      FileSlice slice, Slice.Rows wanted, Part part, List<Field> fields, Consumer<Batch> sink)
      throws IOException {
    List<AvroColumn> requested = schema.columns(fields);
    if (slice.logs().isEmpty()) {
      readBase(slice, part, SkippedRows.NONE, requested, sink);
    } else if (wanted == Slice.Rows.STORED) {
      BitSet touched = touchedRows(slice, part);
      readBase(slice, part, range -> touched, requested, sink);
    } else if (wanted == Slice.Rows.LOGGED || part.equals(Part.WHOLE)) {
      merge(slice, wanted, Part.WHOLE, requested, sink);
    } else {
      // A part of a slice with logs is that part of each of its halves.
      if (slice.base() != null) {
        read(slice, Slice.Rows.STORED, part, fields, sink);
      }
      merge(slice, Slice.Rows.LOGGED, part, requested, sink);
    }
  }

  /** The rows in a part of the base file that the logs may change, numbered from its first row. */
  public BitSet touchedRows(FileSlice slice, Part part) throws IOException {
    return touchedRows(
        slice, LogBlockScanner.committedBlocks(folder, slice, state.committed()), part);
  }

  private BitSet touchedRows(FileSlice slice, List<HudiLogBlock> blocks, Part part)
      throws IOException {
    MergeRowLayout layout = new MergeRowLayout(schema, List.of());
    RecordKeyExtractor keys = new RecordKeyExtractor(mergeSettings(slice).keyFields(), layout);
    return new TouchedRowFinder(
            new BaseFileOpener(folder, slice), blocks, mergeProjection(slice, layout), keys)
        .find(part);
  }

  private void readBase(
      FileSlice slice,
      Part part,
      SkippedRows skipped,
      List<AvroColumn> requested,
      Consumer<Batch> sink)
      throws IOException {
    BaseFileOpener base = new BaseFileOpener(folder, slice);
    SnapshotSchemaRowReader projection = projection(requested, fromFolder(slice, requested));
    try (WriterSchemaRowReader rows = base.open(part, skipped)) {
      projection.read(rows, base.instant(), false, sink);
    }
  }

  /**
   * Merged rows have no stored order, so the key that they are merged by chooses their part. The
   * formula must never change, because existing segments record only their part.
   */
  private static boolean isIn(Part part, Object key) {
    long mixed = Integer.toUnsignedLong(key.hashCode() * GOLDEN_RATIO);
    return (mixed * part.count()) >>> Integer.SIZE == part.index();
  }

  private void merge(
      FileSlice slice,
      Slice.Rows wanted,
      Part part,
      List<AvroColumn> requested,
      Consumer<Batch> sink)
      throws IOException {
    MergeSettings settings = mergeSettings(slice);
    MergeRowLayout layout = new MergeRowLayout(schema, requested);
    RecordKeyExtractor keys = new RecordKeyExtractor(settings.keyFields(), layout);
    EventTimeOrdering ordering = new EventTimeOrdering(settings, layout);
    MergeRule rule = MergeRule.of(settings, layout, ordering, payloadJar);
    SnapshotSchemaRowReader projection = mergeProjection(slice, layout);
    List<HudiLogBlock> blocks = LogBlockScanner.committedBlocks(folder, slice, state.committed());
    BaseFileOpener base = slice.base() == null ? null : new BaseFileOpener(folder, slice);
    // Merge by position under the same conditions as Spark. Unlike keys, positions tell apart rows
    // that share a key.
    boolean byPosition = base != null && blocks.stream().allMatch(base::hasPositionsFrom);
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
      BiConsumer<Object, RecordChange> logged =
          (key, change) -> {
            if (isIn(part, key)) {
              merge.addLogged(key, change);
            }
          };
      for (HudiLogBlock block : blocks) {
        Iterator<?> positions = byPosition ? block.positions() : Collections.emptyIterator();
        if (block.deletes()) {
          block.readDeletes(
              (key, order) ->
                  logged.accept(byPosition ? positions.next() : key, ordering.deletion(order)));
        } else {
          try (WriterSchemaRowReader rows = block.open()) {
            projection.readRows(
                rows,
                block.instant(),
                block.partial(),
                row ->
                    logged.accept(
                        byPosition ? positions.next() : keys.of(row), rule.toChange(row)));
          }
        }
      }
      if (base != null) {
        BitSet only = wanted == Slice.Rows.LOGGED ? touchedRows(slice, blocks, Part.WHOLE) : null;
        readBaseRows(
            base,
            only,
            projection,
            (row, position) -> {
              Object key = byPosition ? position : keys.of(row);
              if (isIn(part, key)) {
                merge.addBase(key, row);
              }
            });
      }
      merge.finish();
    }
    batches.flush();
  }

  /**
   * Passes base rows to the sink, each with its position in the whole file.
   *
   * @param only the positions to read, or null for all
   */
  private static void readBaseRows(
      BaseFileOpener base,
      @Nullable BitSet only,
      SnapshotSchemaRowReader projection,
      ObjLongConsumer<@Nullable Object[]> sink)
      throws IOException {
    if (only != null && only.isEmpty()) {
      return;
    }
    PrimitiveIterator.OfLong positions =
        (only == null ? LongStream.range(0, Long.MAX_VALUE) : only.stream().asLongStream())
            .iterator();
    SkippedRows skipped = only == null ? SkippedRows.NONE : range -> allBut(only, range);
    try (WriterSchemaRowReader rows = base.open(Part.WHOLE, skipped)) {
      projection.readRows(
          rows, base.instant(), false, row -> sink.accept(row, positions.nextLong()));
    }
  }

  private static BitSet allBut(BitSet kept, RowRange file) {
    BitSet others = (BitSet) kept.clone();
    others.flip(0, Math.toIntExact(file.end()));
    return others;
  }

  private MergeSettings mergeSettings(FileSlice slice) {
    MergeSettings settings = state.merge();
    if (settings == null) {
      throw new ReadRefusedException(
          "it is a copy-on-write table with log files, such as %s. Compact them."
              .formatted(slice.path(slice.logs().get(0))));
    }
    return settings;
  }

  /**
   * The merge works on the stored values. Values from the partition path replace them afterwards.
   */
  private SnapshotSchemaRowReader mergeProjection(FileSlice slice, MergeRowLayout layout) {
    return projection(
        layout.columns(),
        state.partitioning().dropped() ? fromFolder(slice, layout.columns()) : Map.of());
  }

  private Map<String, Optional<Object>> fromFolder(FileSlice slice, List<AvroColumn> columns) {
    return state.partitioning().values(slice.partition(), columns);
  }

  private SnapshotSchemaRowReader projection(
      List<AvroColumn> columns, Map<String, Optional<Object>> fromFolder) {
    columns.forEach(column -> UnsupportedTypeRules.requireSupported(column.field()));
    return new SnapshotSchemaRowReader(schema, columns, fromFolder);
  }
}
