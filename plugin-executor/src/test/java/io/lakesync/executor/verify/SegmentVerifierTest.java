package io.lakesync.executor.verify;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.lakesync.core.Refusal;
import io.lakesync.core.mask.MaskFile;
import io.lakesync.core.mask.SortOrderFile;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.SegmentPartitioning;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.RecordedFilter;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.plan.provenance.SegmentNames;
import io.lakesync.core.plan.provenance.SnapshotStamp;
import io.lakesync.core.wire.verify.VerificationFinding;
import io.lakesync.core.wire.verify.VerificationFinding.Kind;
import io.lakesync.core.wire.verify.VerificationTaskPlan;
import io.lakesync.core.wire.verify.VerificationUnit;
import io.lakesync.core.wire.verify.VerifiedCounts;
import io.lakesync.lake.api.Backlog;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.DataFileWithDeletesOrLogs;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Vector;
import io.lakesync.pinot.adapter.PinotAdapter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.readers.GenericRowRecordReader;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

/** Real segments of literal rows, against a source of literal rows. */
class SegmentVerifierTest {
  private static final Type LONG = Type.of(Type.Kind.LONG);
  private static final Type STRING = Type.of(Type.Kind.STRING);
  private static final List<Field> FIELDS =
      List.of(
          Field.of("id", LONG),
          Field.of("amount", LONG),
          Field.of("note", STRING),
          Field.of("scores", Type.list(Type.of(Type.Kind.FLOAT))),
          Field.of("tags", Type.map(STRING, LONG)));
  private static final Schema SCHEMA =
      new Schema.SchemaBuilder()
          .setSchemaName("t")
          .addMetric("id", DataType.LONG)
          .addMetric("amount", DataType.LONG)
          .addSingleValueDimension("note", DataType.STRING)
          .addMultiValueDimension("scores", DataType.FLOAT)
          .addSingleValueDimension("tags", DataType.STRING)
          .build();
  private static final Snapshot SNAPSHOT = new Snapshot("t", "1", "", FIELDS, "");
  private static final List<Slice> SLICES = List.of(new Slice("file", "", 1, true, ""));

  private static final Row A = new Row(1, 10L, "a");
  private static final Row B = new Row(2, 20L, "b");
  private static final Row C = new Row(3, null, "c");

  @TempDir Path folder;
  private final Map<String, Path> served = new HashMap<>();

  private SegmentLayout layout = SegmentLayout.NONE;

  private record Row(long id, @Nullable Long amount, String note) {}

  @Test
  void theSameRowsInAnyOrderMatchOnEveryServer() throws Exception {
    SegmentVerifier verifier =
        check(source(A, A, B, C), segment("s", Part.WHOLE, copy(C, A, B, A), copy(A, A, B, C)));
    assertThat(verifier.findings()).isEmpty();
    assertThat(verifier.counts()).isEqualTo(new VerifiedCounts(1, 4));
  }

  @Test
  void eachPartitionMustHaveItsOwnRows() throws Exception {
    layout = new SegmentLayout("", List.of(new SegmentPartitioning("id", "modulo", 2, Map.of())));
    SegmentVerifier right = check(source(A, B, C), partition(0, copy(B)), partition(1, copy(A, C)));
    assertThat(right.findings()).isEmpty();
    assertThat(right.counts()).isEqualTo(new VerifiedCounts(2, 3));

    assertThat(check(source(A, B, C), partition(0, copy(A, B)), partition(1, copy(C))).findings())
        .map(VerificationFinding::message)
        .containsExactly("It has 2 rows, and the source 1.", "It has 1 rows, and the source 2.");
  }

  @Test
  void oneChangedValueNamesItsColumnAndOnlyItsServer() throws Exception {
    String wrong = copy(A, new Row(2, 20L, "secret"), C);
    assertThat(check(source(A, B, C), segment("s", Part.WHOLE, copy(A, B, C), wrong)).findings())
        .containsExactly(
            new VerificationFinding(
                Kind.DIFFERS,
                List.of("s"),
                wrong,
                List.of("note"),
                "It differs from the source in column \"note\"."));
  }

  @Test
  void valuesThatChangedRowsNameTheirColumn() throws Exception {
    VerificationFinding finding = onlyFinding(new Row(1, 20L, "a"), new Row(2, 10L, "b"), C);
    assertThat(finding.columns()).containsExactly("amount");
    assertThat(finding.message()).contains("wrong rows");
  }

  @Test
  void aNullThatBecameItsDefaultDiffers() throws Exception {
    assertThat(onlyFinding(A, B, new Row(3, 0L, "c")).columns()).containsExactly("amount");
  }

  @Test
  void aMissingOrDoubledRowDiffers() throws Exception {
    assertThat(onlyFinding(A, B).message()).isEqualTo("It has 2 rows, and the source 3.");
    assertThat(onlyFinding().message()).isEqualTo("It has 0 rows, and the source 3.");
    assertThat(onlyFinding(A, B, B, C).message()).isEqualTo("It has 4 rows, and the source 3.");
    assertThat(onlyFinding(A, A, C).columns()).contains("id");
  }

  @Test
  void ofASplitSliceOnlyTheWrongPartIsNamed() throws Exception {
    List<List<Row>> groups = List.of(List.of(A), List.of(B), List.of(C));
    Source source = new Source(groups, () -> List.of(A, B, C));
    VerificationUnit.Segment first = segment("first", new Part(0, 3), copy(A));
    VerificationUnit.Segment last = segment("last", new Part(2, 3), copy(C));
    assertThat(check(source, first, segment("mid", new Part(1, 3), copy(B)), last).findings())
        .isEmpty();
    assertThat(check(source, first, last).findings()).isEmpty();
    assertThat(check(source, first, segment("mid", new Part(1, 3), copy(A)), last).findings())
        .extracting(VerificationFinding::kind, VerificationFinding::segments)
        .containsExactly(tuple(Kind.DIFFERS, List.of("mid")));
  }

  @Test
  void aMaskedSegmentMatchesOnlyWithTheRightMask() throws Exception {
    String name = SegmentNames.masked("00000000000002", 0, SegmentNames.data("00000000000001", 0));
    String right = masking(copy(A, B, C), 1);
    String wrongRow = masking(copy(A, B, C), 0);
    String noRow = masking(copy(A, B, C));
    assertThat(check(source(A, C), segment(name, Part.WHOLE, right)).findings()).isEmpty();
    assertThat(check(source(A, C), segment(name, Part.WHOLE, right, wrongRow, noRow)).findings())
        .extracting(VerificationFinding::kind, VerificationFinding::server)
        .containsExactlyInAnyOrder(tuple(Kind.DIFFERS, wrongRow), tuple(Kind.DIFFERS, noRow));
  }

  @Test
  void theHalvesOfASliceWithLogsMatchAndAWrongOneIsFound() throws Exception {
    Source source = new Source(List.of(List.of(A, B)), List.of(C), () -> List.of(A, B, C));
    assertThat(checkHalf(source, Slice.Rows.STORED, A, B)).isEmpty();
    assertThat(checkHalf(source, Slice.Rows.LOGGED, C)).isEmpty();
    assertThat(checkHalf(source, Slice.Rows.STORED, A, C)).containsExactly(Kind.DIFFERS);
    assertThat(checkHalf(source, Slice.Rows.STORED, A, B, C)).containsExactly(Kind.DIFFERS);
    assertThat(checkHalf(source, Slice.Rows.LOGGED, B)).containsExactly(Kind.DIFFERS);
  }

  @Test
  void halvesThatDoNotAddUpToTheLibrarysRowsAreDisputed() throws Exception {
    Source source = new Source(List.of(List.of(A, B)), List.of(C), () -> List.of(A, C));
    assertThat(checkHalf(source, Slice.Rows.STORED, A, B)).containsExactly(Kind.DISPUTED);
  }

  @Test
  void rowsThatOnlyTheOwnReaderGivesAreDisputed() throws Exception {
    Source source = new Source(List.of(List.of(A)), () -> List.of(new Row(1, 11L, "a")));
    assertThat(check(source, segment("s", Part.WHOLE, copy(A))).findings())
        .extracting(VerificationFinding::kind, VerificationFinding::columns)
        .containsExactly(tuple(Kind.DISPUTED, List.of("amount")));
  }

  @Test
  void withoutTheLibraryNothingMatchesButDamageStillShows() throws Exception {
    Source source =
        new Source(
            List.of(List.of(A)),
            () -> {
              throw new LakeException("No reader.");
            });
    assertThat(check(source, segment("s", Part.WHOLE, copy(A))).findings())
        .containsExactly(
            VerificationFinding.of(Kind.UNCHECKED, List.of("s"), "Could not check it. No reader."));
    assertThat(check(source, segment("s", Part.WHOLE, copy(B))).findings())
        .extracting(VerificationFinding::kind)
        .containsExactly(Kind.UNCHECKED, Kind.DIFFERS);
  }

  @Test
  void aLibraryThatRunsOutOfMemoryHidesNoDifference() throws Exception {
    Source source =
        new Source(
            List.of(List.of(A)),
            () -> {
              throw new OutOfMemoryError();
            });
    assertThat(check(source, segment("s", Part.WHOLE, copy(B))).findings())
        .extracting(VerificationFinding::kind)
        .containsExactly(Kind.UNCHECKED, Kind.DIFFERS);
  }

  @Test
  void aCopyThatIsNotToBeHadIsUncheckedAndOneThatCannotBeReadIsDamaged() throws Exception {
    String broken = copy(A);
    Path indexes = requireNonNull(served.get(broken)).resolve("v3/columns.psf");
    Files.write(indexes, new byte[(int) Files.size(indexes)]);
    assertThat(check(source(A), segment("s", Part.WHOLE, copy(A), broken, "down")).findings())
        .extracting(VerificationFinding::kind, VerificationFinding::server)
        .containsExactlyInAnyOrder(tuple(Kind.DAMAGED, broken), tuple(Kind.UNCHECKED, "down"));
    assertThat(check(source(A), segment("s", Part.WHOLE)).findings())
        .extracting(VerificationFinding::kind)
        .containsExactly(Kind.UNCHECKED);
  }

  @Test
  void onlyTheOrderOfAnObjectsMembersIsLeftOutOfItsHash() {
    String json = "{'a':[1,2],'b\\',':{'x':1,'y':'}'}}";
    assertThat(hash(json)).isEqualTo(hash("{'b\\',':{'y':'}','x':1},'a':[1,2]}"));
    assertThat(
            Stream.of(
                    json,
                    "{'a':[2,1],'b\\',':{'x':1,'y':'}'}}",
                    "{'a':[1,2],'b\\',':{'y':1,'x':'}'}}",
                    "{'a':[1,2],'b\\',':{'x':1},'y':'}'}",
                    "{'a':[1,2],'b\\',':{'x':1,'y':'}'",
                    "{'a':[1,3],'b\\',':{'x':1,'y':'}'",
                    "{'a':'{1,2}'}",
                    "{'a':'{2,1}'}")
                .map(SegmentVerifierTest::hash))
        .doesNotHaveDuplicates();
  }

  private static long hash(String json) {
    return ValueHashFunctions.ofJson(json.replace('\'', '"'));
  }

  private VerificationFinding onlyFinding(Row... held) throws Exception {
    List<VerificationFinding> findings =
        check(source(A, B, C), segment("s", Part.WHOLE, copy(held))).findings();
    assertThat(findings).extracting(VerificationFinding::kind).containsExactly(Kind.DIFFERS);
    return findings.get(0);
  }

  private List<Kind> checkHalf(Source source, Slice.Rows half, Row... held) throws Exception {
    DataFileWithDeletesOrLogs logs =
        new DataFileWithDeletesOrLogs(DataFileWithDeletesOrLogs.Kind.LOG_RECORDS, "file", 1, true);
    Slice whole = new Slice("file+log", "", 2, false, "", logs, Slice.Rows.ALL);
    VerificationUnit unit =
        new VerificationUnit(
            List.of(whole.withRows(half)), List.of(segment("s", Part.WHOLE, copy(held))));
    return check(source, unit).findings().stream().map(VerificationFinding::kind).toList();
  }

  private SegmentVerifier check(Source source, VerificationUnit.Segment... segments)
      throws Exception {
    return check(source, new VerificationUnit(SLICES, List.of(segments)));
  }

  private SegmentVerifier check(Source source, VerificationUnit unit) throws Exception {
    List<PinotColumn> columns =
        SCHEMA.getAllFieldSpecs().stream()
            .map(
                spec ->
                    new PinotColumn(
                        spec.getName(),
                        PinotType.valueOf(spec.getDataType().name()),
                        !spec.isSingleValueField(),
                        0,
                        "",
                        "",
                        TRIM_LENGTH,
                        false))
            .toList();
    Recipe recipe =
        Recipe.of(
            SNAPSHOT,
            columns,
            Map.of(),
            TimeColumnAndPruning.NONE,
            new DeclaredIngestionFunctions(Map.of(), Optional.empty()),
            RecordedFilter.ALL);
    SegmentVerifier verifier =
        new SegmentVerifier(
            source,
            new VerificationTaskPlan(
                "",
                SNAPSHOT,
                SnapshotStamp.of(SNAPSHOT, 0),
                SCHEMA.toString(),
                recipe,
                List.of(),
                layout),
            (address, segment) ->
                Optional.ofNullable(served.get(address)).orElseThrow(() -> new Refusal("Down.")),
            failure -> String.valueOf(failure.getMessage()));
    verifier.verify(unit);
    return verifier;
  }

  private static VerificationUnit.Segment partition(int partition, String server) {
    return new VerificationUnit.Segment(
        "s" + partition, Part.WHOLE, partition, Map.of(server, server));
  }

  private static VerificationUnit.Segment segment(String name, Part part, String... servers) {
    return new VerificationUnit.Segment(
        name, part, Stream.of(servers).collect(Collectors.toMap(s -> s, s -> s)));
  }

  /** Builds a segment with Pinot's own builder, and returns the name of a server that has it. */
  private String copy(Row... rows) throws Exception {
    String server = "server" + served.size();
    TableConfig table =
        new TableConfigBuilder(TableType.OFFLINE)
            .setTableName("t")
            .setNullHandlingEnabled(true)
            .setNoDictionaryColumns(List.of("scores"))
            .build();
    SegmentGeneratorConfig config = new SegmentGeneratorConfig(table, SCHEMA);
    config.setOutDir(folder.toString());
    config.setSegmentName(server);
    List<GenericRow> stored = Stream.of(rows).map(SegmentVerifierTest::stored).toList();
    PinotAdapter.current().untransformedDriver(config, new GenericRowRecordReader(stored)).build();
    served.put(server, folder.resolve(server));
    return server;
  }

  /** Hides these rows in a server's copy, and returns the server's name. */
  private String masking(String server, int... rows) throws Exception {
    Path segment = requireNonNull(served.get(server));
    SortOrderFile.writeUnsorted(segment);
    MaskFile.write(segment, RoaringBitmap.bitmapOf(rows));
    return server;
  }

  private static GenericRow stored(Row row) {
    GenericRow stored = new GenericRow();
    stored.putValue("id", row.id);
    if (row.amount == null) {
      stored.putDefaultNullValue("amount", 0L);
    } else {
      stored.putValue("amount", row.amount);
    }
    stored.putValue("note", row.note);
    stored.putValue("scores", new Object[] {Float.NaN, -0f});
    stored.putValue("tags", "{\"y\":2,\"x\":1}");
    return stored;
  }

  private static Source source(Row... rows) {
    return new Source(List.of(List.of(rows)), () -> List.of(rows));
  }

  /**
   * A source of one slice, for which LakeSync's reader and the library may return different rows.
   *
   * @param logged the rows of the slice's logged half
   */
  private record Source(List<List<Row>> groups, List<Row> logged, Supplier<List<Row>> library)
      implements LakeTable {
    Source(List<List<Row>> groups, Supplier<List<Row>> library) {
      this(groups, List.of(), library);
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
    public void slices(Snapshot snapshot, Consumer<Slice> sink) {
      SLICES.forEach(sink);
    }

    @Override
    public void slices(
        Snapshot snapshot, List<Field> columns, BiConsumer<Slice, List<Bounds>> sink) {
      SLICES.forEach(s -> sink.accept(s, Collections.nCopies(columns.size(), Bounds.UNKNOWN)));
    }

    @Override
    public Optional<Backlog> backlog(String id, Snapshot upTo) {
      return Optional.empty();
    }

    @Override
    public int rowGroups(Slice slice) {
      return groups.size();
    }

    @Override
    public void read(
        Snapshot snapshot, Slice slice, Part part, List<Field> columns, Consumer<Batch> sink) {
      if (slice.rows() == Slice.Rows.LOGGED) {
        sink.accept(batch(logged, columns));
        return;
      }
      IntStream.range(0, groups.size())
          .filter(group -> part.holds(group, groups.size()))
          .forEach(group -> sink.accept(batch(groups.get(group), columns)));
    }

    @Override
    public void readByLibrary(
        Snapshot snapshot, Slice slice, List<Field> columns, Consumer<Batch> sink) {
      sink.accept(batch(library.get(), columns));
    }

    @Override
    public void close() {}

    private static Batch batch(List<Row> rows, List<Field> columns) {
      return new Batch(
          rows.size(),
          columns.stream()
              .<Vector>map(c -> new Vector.Boxed(rows.stream().map(r -> cell(r, c)).toArray()))
              .toList());
    }

    private static @Nullable Object cell(Row row, Field column) {
      return switch (column.name()) {
        case "id" -> row.id;
        case "amount" -> row.amount;
        case "note" -> row.note;
        case "scores" -> List.of(Float.NaN, -0f);
        default -> List.of(Map.entry("x", 1L), Map.entry("y", 2L));
      };
    }
  }
}
