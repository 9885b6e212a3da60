package io.lakesync.cli.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakesync.cli.columns.ColumnFlags;
import io.lakesync.cli.columns.FlagColumnNameMatcher;
import io.lakesync.cli.columns.SelectedColumns;
import io.lakesync.core.mirror.settings.AllowedFolders;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TuningProposerTest {
  private static final Type TEXT = Type.of(Kind.STRING);
  private static final Type TEXTS = Type.list(TEXT);
  private static final Snapshot SNAPSHOT =
      new Snapshot(
          "table",
          "0",
          "",
          List.of(
              Field.of("id", Type.of(Kind.LONG)),
              Field.of("customer_id", Type.of(Kind.LONG)),
              Field.of("placed", Type.of(Kind.TIMESTAMP)),
              Field.of("uuid", TEXT),
              Field.of("status", TEXT),
              Field.of("address", Type.struct(List.of(Field.of("city", TEXT)))),
              Field.of("tags", TEXTS),
              Field.of("vector", Type.list(Type.of(Kind.FLOAT))),
              Field.of("crossed", Type.struct(List.of(Field.of("a", TEXTS), Field.of("b", TEXTS)))),
              Field.of("keyed", Type.map(TEXT, TEXTS))),
          "");
  private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");

  private final ObjectNode config = JsonNodeFactory.instance.objectNode();

  @Test
  void aHugeTableInTimeOrderIsSampledBrieflyAndSortedByTime() {
    GeneratedTable table = new GeneratedTable(START::plusSeconds);

    String explained = propose(() -> table, false);

    assertThat(config.get("tableIndexConfig"))
        .hasToString(
            "{\"sortedColumn\":[\"placed\"],\"noDictionaryColumns\":[\"uuid\",\"address\",\"tags\","
                + "\"vector\",\"crossed\",\"keyed\"],\"jsonIndexColumns\":[\"address\",\"tags\"]}");
    assertThat(explained).contains("Time pruner, choice=placed", "not on vector");
    assertThat(config.findValue("timeColumnName").asText()).isEqualTo("placed");
    assertThat(config.findValue("segmentPrunerTypes")).hasToString("[\"time\"]");
    assertThat(table.filesListed).isEqualTo(1_000);
    assertThat(table.rowsRead).isLessThan(20_000);
  }

  @Test
  void withNoOrderInTimeASharedKeyIsTheSort() {
    propose(() -> new GeneratedTable(row -> START.plusSeconds(row % GeneratedTable.ROWS)), true);

    assertThat(config.findValue("sortedColumn")).hasToString("[\"customer_id\"]");
    assertThat(config.findValue("segmentPrunerTypes")).hasToString("[\"time\"]");
  }

  @Test
  void thePrunerIsNotProposedWhereItWouldSkipNothing() {
    propose(() -> new GeneratedTable(row -> START.plusSeconds(row % GeneratedTable.ROWS)), false);

    assertThat(config.toString()).doesNotContain("timeColumnName", "segmentPrunerTypes");
  }

  @Test
  void oneFileWithATimeBefore1971RulesOutThePruner() {
    LongFunction<Instant> times = row -> row == 0 ? Instant.EPOCH : START.plusSeconds(row);

    assertThat(propose(() -> new GeneratedTable(times), true)).contains("Time pruner, choice=none");
    assertThat(config.toString()).doesNotContain("timeColumnName", "segmentPrunerTypes");
  }

  @Test
  void aFailedSampleLeavesTheProposalsThatNeedNone() {
    String explained =
        propose(
            () -> {
              throw new OutOfMemoryError("hunter2");
            },
            false);

    assertThat(explained).contains("could not be read").doesNotContain("hunter2");
    assertThat(config.findValue("jsonIndexColumns")).hasToString("[\"address\",\"tags\"]");
  }

  @Test
  void aSourceThatHangsIsGivenUpOn() {
    Supplier<LakeTable> hanging =
        () -> {
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
          throw new IllegalStateException();
        };

    assertThatThrownBy(
            () -> SourceSampler.sample(hanging, SNAPSHOT, List.of(), Duration.ofMillis(10)))
        .hasMessageContaining("took over");
  }

  private String propose(Supplier<LakeTable> source, boolean timePruner) {
    TuningFlags flags =
        new TuningFlags(
            Optional.empty(),
            Optional.empty(),
            List.of(),
            Optional.empty(),
            timePruner,
            false,
            List.of(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Set.of());
    MirrorSettings settings =
        MirrorSettings.parse(
            TaskType.DELTA, Map.of("delta.ingestion.table.uri", "/t"), AllowedFolders.ANY);
    SelectedColumns columns =
        new SelectedColumns(
            SNAPSHOT.columns(), settings, ColumnFlags.NONE, new FlagColumnNameMatcher());
    TableTuning tuning = new TableTuning(columns, flags);
    List<ExplainedChoice> explained =
        new TuningProposer(columns.columns(), flags, tuning).propose(source, SNAPSHOT);
    tuning.writeToTableConfig(config);
    return explained.toString();
  }

  /** A million files of a million rows each, which counts what is taken from it. */
  private static final class GeneratedTable implements LakeTable {
    static final long ROWS = 1_000_000;

    private final LongFunction<Instant> times;
    int filesListed;
    long rowsRead;

    GeneratedTable(LongFunction<Instant> times) {
      this.times = times;
    }

    @Override
    public void slices(
        Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
      for (long file = 0; file < 1_000_000; file++) {
        long first = file * ROWS;
        filesListed++;
        sink.accept(
            new Slice(Long.toString(first), "", 1 << 30, true, ""),
            columns.stream()
                .map(c -> new Bounds(value(c, first), value(c, first + ROWS - 1), false, true))
                .toList());
      }
    }

    @Override
    public void read(
        Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
      for (long done = 0; done < ROWS; done += 1_000) {
        long first = Long.parseLong(slice.id()) + done;
        rowsRead += 1_000;
        sink.accept(new Batch(1_000, columns.stream().map(c -> vector(c, first)).toList()));
      }
    }

    private Vector vector(Field column, long first) {
      return new Vector.Boxed(
          LongStream.range(first, first + 1_000).mapToObj(row -> value(column, row)).toArray());
    }

    private Object value(Field column, long row) {
      return switch (column.name()) {
        case "id" -> row;
        case "customer_id" -> row % 500;
        case "placed" -> times.apply(row);
        case "uuid" -> "u" + row;
        default -> "status " + row % 3;
      };
    }

    @Override
    public Snapshot latest() {
      return SNAPSHOT;
    }

    @Override
    public Snapshot at(String id) {
      return SNAPSHOT;
    }

    @Override
    public Optional<Backlog> backlog(String id, Snapshot upTo) {
      throw new UnsupportedOperationException();
    }

    @Override
    public int rowGroups(Slice slice) {
      return 1;
    }

    @Override
    public void readByLibrary(
        Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
  }
}
