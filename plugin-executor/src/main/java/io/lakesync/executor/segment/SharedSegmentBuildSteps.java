package io.lakesync.executor.segment;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.plan.provenance.Provenance;
import io.lakesync.core.segment.NanNulAndLongValueTracker;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.executor.values.PinotBatchConverter;
import io.lakesync.executor.work.SegmentBuildAndReadLimits;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.pinot.PinotJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/** The plan, config and schema of one segment's build, and the steps that both builders have. */
public final class SharedSegmentBuildSteps {
  /** A reader holds a row group, which is seldom larger than this, and a page of each column. */
  private static final long LARGE_ROW_GROUP = 256L << 20;

  private final TaskPlan plan;
  private final TableConfig table;
  private final boolean hybrid;
  private final Schema schema;
  private final Optional<SegmentPartitioning> partitioning;
  private final RowMapAndSortOrderRecorder rowMap;
  private final SegmentFinisher finisher;

  /** Takes the rows of a segment. */
  public interface BatchSink {
    /** Returns those of the batch's rows that it leaves out of the segment. */
    BitSet add(Batch batch);
  }

  public SharedSegmentBuildSteps(TaskPlan plan, TableConfig table, boolean hybrid)
      throws IOException {
    if (!TimeColumnAndPruning.of(PinotJson.parseObject(table.toJsonString()))
        .equals(plan.recipe().time())) {
      throw new Refusal("The time column changed during the swap. The next run plans anew.");
    }
    this.plan = plan;
    this.rowMap = new RowMapAndSortOrderRecorder(plan.rowMaps());
    this.table = table;
    this.hybrid = hybrid;
    this.schema = Schema.fromString(plan.schema());
    JsonObject config = PinotJson.parseObject(table.toJsonString());
    this.partitioning = SegmentPartitioning.of(config);
    this.finisher = new SegmentFinisher(plan, table, schema);
  }

  public Recipe recipe() {
    return plan.recipe();
  }

  public Schema schema() {
    return schema;
  }

  public RowMapAndSortOrderRecorder rowMap() {
    return rowMap;
  }

  /** The rows of a segment that is not one partition of its slices. */
  public BatchStream rows(LakeTable source, SegmentSpec spec) {
    PinotBatchConverter converter = new PinotBatchConverter(recipe(), schema);
    return new BatchStream() {
      @Override
      public List<StoredValueConverter> converters() {
        return converter.converters();
      }

      @Override
      public void forEach(Consumer<Batch> sink) throws Exception {
        read(
            source,
            spec,
            converter.sources(),
            batch -> {
              BitSet dropped = new BitSet();
              dropped.set(0, batch.rows());
              converter.convert(
                  batch,
                  converted -> {
                    sink.accept(converted.batch());
                    for (int row = 0; row < converted.batch().rows(); row++) {
                      dropped.clear(converted.sourceRow(row));
                    }
                  });
              return dropped;
            });
      }
    };
  }

  /** Hands over the segment's rows, from one thread at a time. */
  public void read(LakeTable source, SegmentSpec spec, List<Field> fields, BatchSink sink)
      throws Exception {
    readAhead(source, spec, rowMap.columnsToRead(fields))
        .forEach(
            spec.slices(),
            slice ->
                rowMap.nextSlice(
                    slice, () -> source.deletedRows(plan.snapshot(), slice, spec.part()), sink));
  }

  private SliceReadAhead readAhead(LakeTable source, SegmentSpec spec, List<Field> fields) {
    return new SliceReadAhead(
        (slice, to) ->
            SegmentBuildAndReadLimits.read(
                table.getTableName(),
                Math.min(slice.bytes() / spec.part().count(), LARGE_ROW_GROUP) * 5 / 4,
                Executors.callable(
                    () -> source.read(plan.snapshot(), slice, spec.part(), fields, to))));
  }

  /** The position among these of the column that the segment's rows must be sorted by, if any. */
  public OptionalInt sortedColumn(List<PinotColumn> columns) {
    List<String> names = table.getIndexingConfig().getSortedColumn();
    String sorted = names == null || names.isEmpty() ? "" : names.get(0);
    return IntStream.range(0, columns.size())
        .filter(i -> columns.get(i).name().equals(sorted) && !columns.get(i).multiValue())
        .findAny();
  }

  /** An empty time range. The table must have a time column. */
  public SegmentTimeRange newTimeRange() {
    return new SegmentTimeRange(table, hybrid, schema.getSpecForTimeColumn(recipe().time().name()));
  }

  public SegmentGeneratorConfig config(
      SegmentSpec spec, Path folder, NanNulAndLongValueTracker hazards) throws IOException {
    String planned =
        Provenance.fromMetadata(spec.provenance()).map(Provenance::partitioning).orElse("");
    if (!planned.isEmpty() && !planned.equals(SegmentPartitioning.hash(partitioning))) {
      throw new Refusal("segmentPartitionConfig changed during the swap. The next run plans anew.");
    }
    SegmentGeneratorConfig config =
        new SegmentGeneratorConfig(
            SegmentBuildTableConfigs.forValues(table, schema, hazards), schema);
    config.setOutDir(folder.toString());
    config.setSegmentName(spec.segment());
    Map<String, String> custom = new TreeMap<>();
    rowMap.save(spec, folder).forEach((key, value) -> custom.put("custom." + key, value));
    config.setCustomProperties(custom);
    return config;
  }

  public Path finish(Path segment, NanNulAndLongValueTracker hazards) throws Exception {
    return finisher.finish(segment, hazards);
  }
}
