package io.lakesync.it.readers;

import static io.lakesync.it.sources.LakeRows.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.it.sources.ChangedSlices;
import io.lakesync.it.sources.LakeRows;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeFormat;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Location;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.testing.Checkout;
import io.lakesync.testing.Rows;
import io.lakesync.testing.S3Front;
import io.lakesync.testing.S3Request;
import io.lakesync.testing.S3Server;
import io.lakesync.testing.Spark;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What {@code lake/api} promises, held against tables that Spark writes. Each format has a
 * subclass, which says only how Spark makes a table.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LakeFormatContract {
  private static final String ORDERS =
      "SELECT id, IF(id = 2, NULL, id * 10) AS amount, 'n' || id AS note,"
          + " IF(id < 4, 'north', 'south') AS region FROM range(8)";

  private final S3Server s3 = S3Server.shared();
  private final S3Front front = s3.front();
  private final String bucket = s3.newBucket();
  private final String orders = bucket + "/orders";

  /** The orders as created, after an insert, after an update, and after a delete. */
  private final List<State> history = new ArrayList<>();

  record State(Snapshot snapshot, List<Slice> slices, Rows rows, Instant seen) {
    Set<String> sliceIds() {
      return slices.stream().map(Slice::id).collect(Collectors.toSet());
    }
  }

  abstract Spark spark();

  abstract LakeFormat format();

  /**
   * Makes a table of a query's rows, partitioned by their last column, {@code region}. Their column
   * {@code id} is unique.
   *
   * @return the table's name in Spark's SQL
   */
  abstract String create(String uri, String query);

  /** As {@link #create}, with row groups of a few kilobytes. */
  abstract String createWithSmallRowGroups(String uri, String query);

  /** Whether an object holds rows, as opposed to the format's metadata. */
  abstract boolean isDataFile(String key);

  /** Select-list items, one for each type that the format can hold. */
  List<String> typedValues() {
    return List.of(
        "true AS yes",
        "-128Y AS tiny",
        "32767S AS small",
        "-2147483648 AS whole",
        "9007199254740993L AS big",
        "float('NaN') AS single",
        "4.9E-324D AS twice",
        "CAST(-999.99 AS DECIMAL(9,2)) AS price",
        "CAST(1234567890123456.78 AS DECIMAL(18,2)) AS money",
        "CAST(-99999999999999999999.999999999999999999 AS DECIMAL(38,18)) AS wide",
        "DATE'1900-01-01' AS day",
        "TIMESTAMP'1969-12-31 23:59:59.999501' AS moment",
        "TIMESTAMP_NTZ'2024-03-10 02:30:00.123456' AS wall",
        "'Zoë 😀' AS words",
        "X'00FF' AS raw",
        "array(1, NULL, 3) AS numbers",
        "map('a', CAST(1.50 AS DECIMAL(9,2)), 'b', NULL) AS prices",
        "named_struct('at', DATE'2024-02-29', 'tags', array(named_struct('k', 'v'))) AS nest");
  }

  @BeforeAll
  void writeHistory() {
    String table = create(orders, ORDERS);
    remember(table);
    for (String statement :
        List.of(
            "INSERT INTO %s VALUES (100, 5, 'new', 'west')",
            "UPDATE %s SET amount = 77 WHERE id = 1", "DELETE FROM %s WHERE id = 6")) {
      spark().sql(statement.replace("%s", table));
      remember(table);
    }
  }

  @AfterEach
  void nothingIsWrittenToTheLake() {
    assertThat(front.requests()).isNotEmpty().noneMatch(S3Request::writes);
  }

  @AfterAll
  void closeFront() {
    front.close();
  }

  @Test
  void everyTypeIsDeclaredAndReadAsSparkHasIt() {
    Path folder = Checkout.folder("types");
    String values = "SELECT 1L AS id, " + String.join(", ", typedValues());
    String nulls = "SELECT 2L" + ", NULL".repeat(typedValues().size());
    String query = "SELECT *, 'north' AS region FROM (" + values + " UNION ALL " + nulls + ")";
    Rows expected = spark().query("SELECT * FROM " + create("file:" + folder, query));
    List<String> files = filesIn(folder);
    try (LakeTable table = format().open(new Location("file:" + folder, Map.of()))) {
      assertThat(table.latest().columns())
          .map(field -> field.name() + " " + field.type())
          .containsExactlyElementsOf(
              expected.columns().stream().map(c -> c.name() + " " + LakeRows.typeOf(c)).toList());
      LakeRows.latest(table).assertEqualTo(expected);
      Snapshot snapshot = table.latest();
      LakeRows.byLibrary(table, snapshot, slices(table, snapshot)).assertEqualTo(expected);
      SliceBounds.assertHold(table, snapshot);
    }
    assertThat(expected.size()).isEqualTo(2);
    assertThat(filesIn(folder)).isEqualTo(files);
  }

  @Test
  void aFreshTableReadsAnOldSnapshotAfterTheTableMovedOn() {
    for (State state : history) {
      try (LakeTable table = open(orders)) {
        LakeRows.read(table, state.snapshot, state.slices, state.snapshot.columns())
            .assertEqualTo(state.rows);
      }
    }
    assertThat(history).map(State::rows).doesNotHaveDuplicates();
  }

  @Test
  void theLibraryReadsAnOldSnapshotAfterTheTableMovedOn() {
    try (LakeTable table = open(orders)) {
      for (State state : history) {
        LakeRows.byLibrary(table, state.snapshot, state.slices).assertEqualTo(state.rows);
      }
    }
  }

  @Test
  void atGivesEachSnapshotAsItWasWhenItWasLatest() {
    try (LakeTable table = open(orders)) {
      for (State state : history) {
        Snapshot snapshot = table.at(state.snapshot.id());
        assertThat(snapshot).isEqualTo(state.snapshot);
        assertThat(slices(table, snapshot)).hasSameElementsAs(state.slices);
      }
      assertThat(table.latest()).isEqualTo(last().snapshot);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"99999999999999999", "yesterday"})
  void aSnapshotThatNeverWasIsAnErrorThatNamesIt(String id) {
    try (LakeTable table = open(orders)) {
      assertThatThrownBy(() -> table.at(id))
          .isInstanceOf(LakeException.class)
          .hasMessageContaining(id);
    }
  }

  @Test
  void aBacklogFollowsTheHistoryAndOpensNoDataFile() {
    try (LakeTable table = open(orders)) {
      assertThat(front.during(new BacklogContract(table, history)::check))
          .noneMatch(request -> isDataFile(request.key()));
    }
  }

  @Test
  void aCommitChangesTheSnapshotIdAndKeepsTheTableId() {
    assertThat(history).map(state -> state.snapshot.id()).doesNotHaveDuplicates();
    assertThat(history).map(s -> s.snapshot.tableId()).containsOnly(last().snapshot.tableId());
    assertThat(history).map(s -> s.snapshot.columns()).containsOnly(last().snapshot.columns());
  }

  @Test
  void aSliceIdChangesWhenItsRowsDoAndOnlyThen() {
    assertThat(history).allSatisfy(s -> assertThat(s.sliceIds()).hasSameSizeAs(s.slices));
    assertThat(regionsOfNewSlices(1)).containsOnly("west");
    assertThat(history.get(1).sliceIds()).containsAll(history.get(0).sliceIds());
    assertThat(regionsOfNewSlices(2)).containsOnly("north");
    assertThat(regionsOfNewSlices(3)).containsOnly("south");
  }

  @Test
  void slicesHaveASizeAndTheirPartitionsKey() {
    Map<String, Set<Object>> regions = new HashMap<>();
    try (LakeTable table = open(orders)) {
      for (Slice slice : last().slices) {
        assertThat(slice.bytes()).isPositive();
        regions
            .computeIfAbsent(slice.partition(), key -> new HashSet<>())
            .addAll(read(table, last(), List.of(slice), "region").column("region"));
      }
    }
    assertThat(regions.values())
        .containsExactlyInAnyOrder(Set.of("north"), Set.of("south"), Set.of("west"));
  }

  @Test
  void boundsHoldInEverySnapshotAndGiveAPartitionsValue() {
    try (LakeTable table = open(orders)) {
      for (State state : history) {
        assertThat(SliceBounds.assertHold(table, table.at(state.snapshot.id())))
            .map(bounds -> bounds.get("region"))
            .contains(Bounds.exactly("north"), Bounds.exactly("south"));
      }
    }
  }

  @Test
  void aTableMadeAgainAtTheSamePlaceIsAnotherTable() {
    String uri = bucket + "/again";
    String name = create(uri, ORDERS);
    try (LakeTable table = open(uri)) {
      List<String> first = identities(table);
      s3.list(uri + "/").forEach(s3::delete);
      forget(name);
      Rows expected = spark().query("SELECT * FROM " + create(uri, ORDERS + " WHERE id > 2"));
      try (LakeTable fresh = open(uri)) {
        assertThat(identities(fresh)).doesNotContainAnyElementsOf(first);
        assertThat(table.latest()).isEqualTo(fresh.latest());
        LakeRows.latest(fresh).assertEqualTo(expected);
      }
    }
  }

  /** What a mirror knows slices by. A format that records no table id has only their own ids. */
  private static List<String> identities(LakeTable table) {
    Snapshot snapshot = table.latest();
    return slices(table, snapshot).stream().map(slice -> snapshot.tableId() + slice.id()).toList();
  }

  /** Makes Spark forget a table whose files are gone. */
  void forget(String table) {
    spark().sql("DROP TABLE IF EXISTS " + table);
  }

  @Test
  void snapshotsAndSlicesAreFoundWithoutOpeningDataFiles() {
    try (LakeTable table = open(orders)) {
      assertThat(front.during(() -> table.at(table.latest().id())))
          .isNotEmpty()
          .noneMatch(request -> isDataFile(request.key()) || request.key().contains("north"));
      assertThat(front.during(() -> slices(table, table.latest())))
          .noneMatch(request -> !request.listing() && isDataFile(request.key()));
    }
  }

  @Test
  void aFileWithDeletesKeepsItsFileIdAndIsItsStoredRowsLessTheDeletedOnes() {
    Map<String, Slice> files = new HashMap<>();
    try (LakeTable table = open(orders)) {
      assertThat(history)
          .map(s -> ChangedSlices.assertHold(table, s.snapshot, s.slices, s.rows, files))
          .containsExactly(0, 0, 1, 2);
    }
  }

  @Test
  void thePartsOfASliceMakeUpTheWholeAndEachHasItsOwnDeletes() {
    String uri = "file:" + Checkout.folder("parts");
    String query = "SELECT id, sha(string(id)) AS note, 'north' AS region FROM range(3000)";
    String name = createWithSmallRowGroups(uri, query);

    try (LakeTable table = format().open(new Location(uri, Map.of()))) {
      List<Slice> files = slices(table, table.latest());
      assertThat(files).singleElement().matches(Slice::splittable);
      spark().sql("DELETE FROM " + name + " WHERE id % 7 = 0");
      Rows expected = spark().query("SELECT * FROM " + name);
      Snapshot snapshot = table.latest();
      Slice slice = ChangedSlices.halved(slices(table, snapshot)).get(0);
      assertThat(slice.fileId()).isEqualTo(files.get(0).id());
      assertThat(table.rowGroups(slice)).isGreaterThan(3);
      List<Field> note = snapshot.columns().stream().filter(c -> c.name().equals("note")).toList();
      SliceSize size = table.size(snapshot, slice, note);
      assertThat(size.rows()).isEqualTo(3000);
      assertThat(size.decodedBytes()).isBetween(3000L * 40, 3000L * 50);
      ChangedSlices.assertPartsHold(table, snapshot, slice, files.get(0), expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"amount", "region", "region note id"})
  void onlyTheColumnsAskedForComeBackInThatOrder(String columns) {
    String[] names = columns.split(" ", -1);
    try (LakeTable table = open(orders)) {
      read(table, last(), last().slices, names)
          .assertEqualTo(last().rows.keep(List.of(names)::contains));
      List<Field> fields = fields(last(), names);
      List<Batch> batches = new ArrayList<>();
      last().slices.forEach(s -> table.readByLibrary(last().snapshot, s, fields, batches::add));
      LakeRows.of(fields, batches).assertEqualTo(last().rows.keep(List.of(names)::contains));
    }
  }

  @Test
  void severalThreadsReadAtOnce() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try (LakeTable table = open(orders)) {
      List<Future<Rows>> reads = new ArrayList<>();
      for (State s : history) {
        reads.add(
            threads.submit(() -> LakeRows.read(table, s.snapshot, s.slices, s.snapshot.columns())));
      }
      for (int i = 0; i < reads.size(); i++) {
        reads.get(i).get().assertEqualTo(history.get(i).rows);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void whatASinkThrowsPassesThroughUnchanged() {
    RuntimeException full = new UncheckedIOException(new IOException("No space left on device"));
    Snapshot snapshot = last().snapshot;
    Consumer<Batch> sink =
        batch -> {
          throw full;
        };
    try (LakeTable table = open(orders)) {
      for (Slice slice : last().slices) {
        assertThatThrownBy(() -> table.read(snapshot, slice, Part.WHOLE, snapshot.columns(), sink))
            .isSameAs(full);
        assertThatThrownBy(() -> table.readByLibrary(snapshot, slice, snapshot.columns(), sink))
            .isSameAs(full);
      }
    }
  }

  @Test
  void aPlaceWithNoTableIsAnErrorThatNamesIt() {
    assertThat(format().holdsTable(location(orders))).isTrue();
    s3.put(bucket + "/other/notes.txt", new byte[1]);
    for (String uri :
        List.of(bucket + "/absent", bucket + "/other", "file:" + Checkout.folder("empty"))) {
      assertThat(format().holdsTable(location(uri))).isFalse();
      assertThatThrownBy(() -> latest(location(uri)))
          .isInstanceOf(LakeException.class)
          .hasMessageContaining(uri);
    }
  }

  @Test
  void storageThatCannotBeReadIsAnErrorAndNotAnAbsentTable() {
    S3Server.Account wrong = new S3Server.Account(S3Server.READER.accessKey(), "wrong-secret");
    Map.of(
            "access was denied",
            new Location(orders, front.options(wrong)),
            "bucket does not exist",
            location("s3a://no-such-bucket/orders"))
        .forEach(
            (cause, location) -> {
              assertThatThrownBy(() -> format().holdsTable(location))
                  .isInstanceOf(LakeException.class)
                  .hasMessageContaining(cause);
              assertThatThrownBy(() -> latest(location))
                  .isInstanceOf(LakeException.class)
                  .hasMessageContaining(cause);
            });
  }

  @Test
  void aMissingDataFileIsAnErrorAndNotAnEmptySlice() {
    Map<String, byte[]> lost =
        s3.list(orders + "/").stream()
            .filter(uri -> uri.contains("west") && isDataFile(uri))
            .collect(Collectors.toMap(uri -> uri, s3::get));
    lost.keySet().forEach(s3::delete);
    try (LakeTable table = open(orders)) {
      assertThatThrownBy(() -> read(table, last(), last().slices, "id"))
          .isInstanceOf(LakeException.class)
          .hasMessageContaining("missing");
      assertThatThrownBy(() -> LakeRows.byLibrary(table, last().snapshot, last().slices))
          .isInstanceOf(LakeException.class)
          .hasMessageContaining("missing");
      assertThatThrownBy(() -> LakeRows.latest(table)).isInstanceOf(LakeException.class);
    } finally {
      lost.forEach(s3::put);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SLOW_DOWN", "SERVER_ERROR", "CUT"})
  void aPassingStorageFaultChangesNoRow(S3Front.Fault fault) {
    try (S3Front.Injection inData = front.inject(fault, 2, r -> isDataFile(r.key()));
        S3Front.Injection inLog = front.inject(fault, 2, r -> !isDataFile(r.key()));
        LakeTable table = open(orders)) {
      LakeRows.latest(table).assertEqualTo(last().rows);
      assertThat(List.of(inData.hits(), inLog.hits())).containsOnly(2);
    }
  }

  @Test
  void whatTravelsToAMinionHoldsNoSecret() {
    assertThat(history)
        .map(state -> state.snapshot + " " + state.slices)
        .noneMatch(text -> text.contains(S3Server.READER.secretKey()));
  }

  private void remember(String name) {
    try (LakeTable table = open(orders)) {
      Snapshot snapshot = table.latest();
      history.add(
          new State(
              snapshot,
              slices(table, snapshot),
              spark().query("SELECT * FROM " + name),
              Instant.now()));
    }
  }

  private List<Object> regionsOfNewSlices(int step) {
    Set<String> before = history.get(step - 1).sliceIds();
    State after = history.get(step);
    List<Slice> added = after.slices.stream().filter(s -> !before.contains(s.id())).toList();
    try (LakeTable table = open(orders)) {
      return read(table, after, added, "region").column("region");
    }
  }

  private static Rows read(LakeTable table, State state, List<Slice> slices, String... names) {
    return LakeRows.read(table, state.snapshot, slices, fields(state, names));
  }

  private static List<Field> fields(State state, String... names) {
    return Stream.of(names)
        .flatMap(name -> state.snapshot.columns().stream().filter(c -> c.name().equals(name)))
        .toList();
  }

  private static List<String> filesIn(Path folder) {
    return Checkout.files(folder).stream().map(f -> f + " " + f.toFile().lastModified()).toList();
  }

  private State last() {
    return history.get(history.size() - 1);
  }

  private Snapshot latest(Location location) {
    try (LakeTable table = format().open(location)) {
      return table.latest();
    }
  }

  private LakeTable open(String uri) {
    return format().open(location(uri));
  }

  private Location location(String uri) {
    return new Location(uri, front.options(S3Server.READER));
  }
}
