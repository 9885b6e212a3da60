package io.lakesync.simulation;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.swap.CombinedTaskState;
import io.lakesync.core.swap.CommitResult;
import io.lakesync.core.swap.LineageAndPlacement;
import io.lakesync.core.swap.SwapCleanupDelays;
import io.lakesync.core.swap.SwapDriver;
import io.lakesync.core.swap.incremental.PlanningCache;
import io.lakesync.core.swap.incremental.TablePlanningCache;
import io.lakesync.core.swap.run.EarlierSwapsAndRepairsLookup;
import io.lakesync.core.swap.run.MirrorRun;
import io.lakesync.core.swap.run.RunResult;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Real runs under a filter on the current date, as the model's clock passes midnight. */
class DateFilterRunsTest {
  private static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);
  private static final MirrorDefinition MIRROR =
      new MirrorDefinition(
          MirrorSettings.parse(
              TaskType.DELTA,
              Map.of(
                  "delta.ingestion.table.uri", "/model",
                  "lakesync.segment.targetSize", "1KB",
                  "lakesync.filter", "day >= current_date - 4 AND region <> 'south'")),
          List.of(
              new PinotColumn("day", PinotType.TIMESTAMP, false, 0, "", "0", TRIM_LENGTH, false)),
          TimeColumnAndPruning.NONE,
          new DeclaredIngestionFunctions(Map.of(), Optional.empty()),
          "",
          SegmentLayout.NONE,
          MaskChoice.off("the model has none"));

  private final PinotModel pinot = new PinotModel();
  private final SwapDriver driver =
      new SwapDriver(pinot, SwapCleanupDelays.DEFAULT, pinot, (swap, event) -> {});
  private final Source source = new Source();
  private final TablePlanningCache cache = new PlanningCache(1 << 20).of("table");
  private final Random random = new Random(1);
  private final Map<String, String> fileOfSegment = new HashMap<>();
  private final Map<String, SnapshotStamp> stamps = new HashMap<>();

  @Test
  void eachDayRebuildsOnlyTheEdgeAndOtherRunsListNoFiles() {
    assertThat(sync()).containsExactly("0..1", "2..3", "4..5", "unknown");
    pinot.now += Duration.ofHours(23).toMillis();
    assertThat(run()).isInstanceOf(RunResult.UpToDate.class);
    assertThat(source.listings).isEqualTo(1);

    pinot.now += Duration.ofHours(1).toMillis();
    assertThat(sync()).containsExactly("unknown");
    assertThat(mirrored()).containsExactly("0..1", "2..3", "unknown");

    pinot.now += Duration.ofDays(1).toMillis();
    assertThat(sync()).containsExactly("2..3", "unknown");
    assertThat(mirrored()).containsExactly("0..1", "2..3", "unknown");
    assertThat(run()).isInstanceOf(RunResult.UpToDate.class);
    assertThat(source.listings).isEqualTo(3);
  }

  @Test
  void aSwapThatIsResumedAfterMidnightKeepsItsDay() {
    upload(((RunResult.Opened) run()).tasks().get(0).orders().get(0));
    pinot.now += Duration.ofDays(1).toMillis();
    assertThat(sync()).hasSize(3);
    assertThat(stamps.values()).map(SnapshotStamp::day).containsExactly(FIRST_DAY, FIRST_DAY);
    assertThat(mirrored()).contains("4..5");
    sync();
    assertThat(mirrored()).containsExactly("0..1", "2..3", "unknown");
  }

  @Test
  void smallFilesArePackedByTheirDayWhateverTheirPartition() {
    source.files.clear();
    for (int age = 0; age < 4; age++) {
      for (String tenant : List.of("a", "b", "c", "d")) {
        source.files.put(
            new Slice(tenant + age, tenant, 256, false, tenant + age),
            Bounds.exactly(FIRST_DAY.minusDays(age)));
      }
    }
    assertThat(sync()).hasSize(16);
    pinot.now += Duration.ofDays(2).toMillis();
    assertThat(sync()).isEmpty();
    assertThat(mirrored()).hasSize(3);
  }

  /** Carries out a swap, and returns the files that it built. */
  private List<String> sync() {
    RunResult.Opened opened = (RunResult.Opened) run();
    List<SegmentSpec> orders = opened.tasks().get(0).orders();
    orders.forEach(this::upload);

    assertThat(driver.tryCommit(opened.swap())).isEqualTo(CommitResult.COMMITTED);
    return orders.stream().flatMap(o -> o.slices().stream()).map(Slice::locator).sorted().toList();
  }

  private void upload(SegmentSpec spec) {
    spec.slices().forEach(slice -> fileOfSegment.put(spec.segment(), slice.locator()));
    pinot.record(spec.segment(), spec.provenance());
    pinot.assign(spec.segment());
    pinot.settle();
  }

  private List<String> mirrored() {
    return LineageAndPlacement.of(pinot).visible().stream()
        .map(fileOfSegment::get)
        .filter(Objects::nonNull)
        .sorted()
        .toList();
  }

  private RunResult run() {
    EarlierSwapsAndRepairsLookup finished =
        new EarlierSwapsAndRepairsLookup() {
          @Override
          public CombinedTaskState tasksOf(String swap) {
            return CombinedTaskState.FINISHED;
          }

          @Override
          public Optional<SnapshotStamp> snapshotOf(String swap) {
            return Optional.ofNullable(stamps.get(swap));
          }

          @Override
          public Set<String> unmaskableBases(String swap) {
            return Set.of();
          }

          @Override
          public Set<String> segmentsToRepair() {
            return Set.of();
          }
        };
    RunResult result =
        new MirrorRun(
                pinot,
                driver,
                finished,
                () -> true,
                pinot,
                random,
                (p, swap, v) -> p.plan(swap, v, cache))
            .reconcile(MIRROR, () -> source, 1);
    if (result instanceof RunResult.Opened opened) {
      stamps.put(opened.swap(), opened.tasks().get(0).goal());
    }
    return result;
  }

  /** Its files are named for their rows' ages on the first day, and each has every region. */
  private static final class Source implements LakeTable {
    private static final Field DAY = Field.of("day", Type.of(Type.Kind.DATE));
    private static final Field REGION = Field.of("region", Type.of(Type.Kind.STRING));

    final Map<Slice, Bounds> files = new HashMap<>();
    int listings;

    Source() {
      add("unknown", Bounds.UNKNOWN);
      for (int age = 0; age < 8; age += 2) {
        LocalDate newest = FIRST_DAY.minusDays(age);
        add(age + ".." + (age + 1), new Bounds(newest.minusDays(1), newest, true, true));
      }
    }

    private void add(String name, Bounds days) {
      files.put(new Slice(name, "", 1024, false, name), days);
    }

    @Override
    public Snapshot latest() {
      return at("0");
    }

    @Override
    public Snapshot at(String id) {
      return new Snapshot("table", id, "", List.of(DAY, REGION), "");
    }

    @Override
    public void slices(Snapshot snapshot, Consumer<Slice> sink) {
      throw new AssertionError("A filter asks for bounds");
    }

    @Override
    public void slices(
        Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
      listings++;
      files.forEach(
          (slice, days) ->
              sink.accept(
                  slice,
                  columns.stream().map(c -> c.equals(DAY) ? days : Bounds.UNKNOWN).toList()));
    }

    @Override
    public Optional<Backlog> backlog(String id, Snapshot upTo) {
      return Optional.empty();
    }

    @Override
    public int rowGroups(Slice slice) {
      return 1;
    }

    @Override
    public void read(
        Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
      throw new AssertionError("The controller must never read rows");
    }

    @Override
    public void readByLibrary(
        Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
      read(snapshot, slice, Part.WHOLE, columns, sink);
    }

    @Override
    public void close() {}
  }
}
