package io.lakesync.executor.segment;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.plan.SegmentBuildWeightTracker;
import io.lakesync.core.segment.NanNulAndLongValueTracker;
import io.lakesync.core.segment.StoredValueConverter;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.core.wire.TaskPlan;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.pinot.PinotJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/** The plan, config and schema of one segment's build, and the steps that both builders have. */
public final class SharedSegmentBuildSteps {
  private final TaskPlan plan;
  private final TableConfig table;
  private final boolean hybrid;
  private final Schema schema;
  private final RowMapAndSortOrderRecorder rowMap;
  private final SegmentIndexAndMetadataFinisher finisher;

  /** Known once the rows are read. */
  private @Nullable SegmentBuildWeightTracker weigher;

  private int partition;

  /**
   * The segment is sorted and partitioned as the plan says, even if the table has changed since.
   */
  public SharedSegmentBuildSteps(TaskPlan plan, TableConfig table, boolean hybrid)
      throws IOException {
    JsonObject config = PinotJson.parseObject(table.toJsonString());
    if (!TimeColumnAndPruning.of(config).equals(plan.recipe().time())) {
      throw new Refusal("The time column changed during the swap. The next run plans anew.");
    }
    plan.layout().applyTo(config);
    this.plan = plan;
    this.rowMap = new RowMapAndSortOrderRecorder(plan.rowMaps());
    this.table = PinotJson.fromJson(PinotJson.toJson(config.fields()), TableConfig.class);
    this.hybrid = hybrid;
    this.schema = Schema.fromString(plan.schema());
    this.finisher = new SegmentIndexAndMetadataFinisher(plan, this.table, schema);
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

  /** The rows of a spec that has one segment, straight from the lake. */
  public BatchStream rows(LakeTable source, SegmentSpec spec) throws IOException {
    return rows(new PartitioningSliceReader(source, plan, spec).only(spec.partition()));
  }

  /** The rows for the builder, which are noted for the row map as it takes them. */
  public BatchStream rows(SegmentRowSource source) {
    return new BatchStream() {
      @Override
      public List<StoredValueConverter> converters() {
        return source.converters();
      }

      @Override
      public void forEach(Consumer<Batch> sink) throws Exception {
        PartitioningSliceReader.Summary summary =
            source
                .rows()
                .forEach(
                    rows -> {
                      sink.accept(rows.batch());
                      rowMap.add(rows);
                    });
        rowMap.finish(summary.slices());
        weigher = summary.weigher();
      }
    };
  }

  /** Gives the build up if its rows should be several segments, and a plan can make them so. */
  void requireCutInto(int pieces) throws OverweightSegmentException {
    if (pieces > 1 && weigher != null && weigher.canBeCut()) {
      throw new OverweightSegmentException(weigher, pieces);
    }
  }

  /** The position among these of the column that the segment's rows must be sorted by, if any. */
  public OptionalInt sortedColumn(List<PinotColumn> columns) {
    String sorted = plan.layout().sortedColumn();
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
    partition = spec.partition();
    SegmentGeneratorConfig config =
        new SegmentGeneratorConfig(
            SegmentBuildTableConfigs.forValues(table, schema, hazards), schema);
    config.setOutDir(folder.toString());
    config.setSegmentName(spec.segment());
    Map<String, String> custom = new TreeMap<>();
    Map<String, String> provenance =
        weigher == null ? spec.provenance() : weigher.recordedIn(spec.provenance());
    rowMap.save(provenance, folder).forEach((key, value) -> custom.put("custom." + key, value));
    config.setCustomProperties(custom);
    return config;
  }

  public Path finish(Path segment, NanNulAndLongValueTracker hazards) throws Exception {
    return finisher.finish(segment, partition, hazards);
  }
}
