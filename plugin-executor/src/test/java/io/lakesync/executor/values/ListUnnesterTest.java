package io.lakesync.executor.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.plan.SegmentBuildWeightTracker;
import io.lakesync.core.plan.provenance.FileWeights;
import io.lakesync.core.wire.SegmentSpec;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.SliceSize;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Flattening and unnesting, against Pinot's own ingestion, and within their bounds. */
class ListUnnesterTest {
  private static final int ROWS = 60;
  private static final Type INT = Type.of(Kind.INT);
  private static final Type TEXT = Type.of(Kind.STRING);
  private static final Type PART = Type.struct(List.of(Field.of("code", TEXT)));
  private static final Type ITEM =
      Type.struct(
          List.of(
              Field.of("sku", TEXT),
              Field.of("size", Type.struct(List.of(Field.of("w", INT)))),
              Field.of("attrs", Type.map(TEXT, INT)),
              Field.of("parts", Type.list(PART))));
  private static final List<Field> SOURCE =
      List.of(
          Field.of("id", INT),
          Field.of("items", Type.list(ITEM)),
          Field.of("tags", Type.list(TEXT)),
          Field.of("grid", Type.list(Type.list(INT))),
          Field.of("maps", Type.list(Type.map(TEXT, INT))),
          Field.of("byKey", Type.map(TEXT, PART)),
          Field.of(
              "home", Type.struct(List.of(Field.of("geo", PART), Field.of("ns", Type.list(INT))))));

  /** A column is its name, its type, and perhaps its transform. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                 | id INT; home.geo.code STRING; byKey.k1.code STRING |
          {'fieldsToUnnest': ['items']}      | id INT; items.sku STRING; items.size.w INT; items.attrs.k0 INT |
          {'fieldsToUnnest': ['items']}      | id INT |
          {'fieldsToUnnest': ['tags', 'home.ns']} | id INT; tags STRING; home.ns INT |
          {'fieldsToUnnest': ['maps']}       | id INT; maps.k0 INT; maps.k1 INT |
          {'fieldsToUnnest': ['grid']}       | id INT; c INT Groovy({grid.size()},grid) |
          {'fieldsToUnnest': ['items__parts', 'tags', 'items'], 'delimiter': '__'} | items__sku STRING; items__parts__code STRING; tags STRING |
          {'prefixesToRename': {'home.geo.': 'geo_', 'byKey.': ''}} | geo_code STRING; k0.code STRING |
          {'fieldsToUnnest': ['items'], 'delimiter': '_'} | id INT; c DOUBLE plus(items_size_w,id) | strcmp(items_sku, 's1') = 0
          {'fieldsToUnnest': ['items']}      | items.sku STRING reverse(home.geo.code) |
          {'fieldsToUnnest': ['items']}      | c STRING Groovy({grid.getClass().simpleName},grid) |
          {'collectionNotUnnestedToJson': 'ALL'}  | c STRING reverse(tags); d INT length(home.ns) |
          {'collectionNotUnnestedToJson': 'NONE'} | c STRING Groovy({items.getClass().simpleName},items) |
          """)
  void theRowsAreThoseOfPinotsOwnIngestion(String config, String columns, @Nullable String filter)
      throws Exception {
    TestMirror mirror = mirror(config, columns, filter == null ? "" : filter);
    Random random = new Random(1);
    Map<Field, @Nullable Object[]> values = new HashMap<>();
    for (Field field : SOURCE) {
      values.put(field, Stream.generate(() -> value(field.type(), random)).limit(ROWS).toArray());
    }

    List<Map<String, @Nullable Object>> expected = new ArrayList<>();
    TransformPipeline pinot = new TransformPipeline(mirror.config(), mirror.schema());
    for (int row = 0; row < ROWS; row++) {
      GenericRow record = new GenericRow();
      for (Field field : SOURCE) {
        record.putValue(field.name(), asPinotReads(values.get(field)[row], field.type()));
      }
      TransformPipeline.Result result = new TransformPipeline.Result();
      pinot.processRow(record, result);
      for (GenericRow made : result.getTransformedRows()) {
        Map<String, @Nullable Object> stored = new TreeMap<>();
        for (String column : mirror.columns().keySet()) {
          stored.put(column, made.isNullValue(column) ? null : made.getValue(column));
        }
        expected.add(stored);
      }
    }

    assertThat(expected.stream().distinct()).hasSizeGreaterThan(1);
    assertThat(mirror.rows(ROWS, field -> new Vector.Boxed(values.get(field))))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void eachRowKnowsItsSourceRowAndNoBatchGrowsWithTheList() {
    List<ConvertedBatch> batches =
        convert("tags STRING", "strcmp(tags, 'b') = 0", List.of("b"), copies(10_000, "a"), null);

    assertThat(batches).allMatch(b -> b.batch().rows() <= ListUnnester.BATCH_ROWS);
    assertThat(batches.stream().flatMapToInt(b -> Arrays.stream(b.sourceRows())).boxed())
        .isEqualTo(IntStream.range(0, 10_001).mapToObj(i -> i < 10_000 ? 1 : 2).toList());
  }

  @Test
  void largeValuesMakeSmallBatches() {
    assertThat(convert("tags STRING", "", copies(1000, "x".repeat(100_000))))
        .isNotEmpty()
        .allMatch(b -> b.batch().rows() < 100);
  }

  @Test
  void aCrossProductOverTheLimitIsRefused() {
    PinotBatchConverter converter =
        mirror("{'fieldsToUnnest': ['tags', 'grid']}", "tags STRING", "").converter();
    Vector list = new Vector.Boxed(new Object[] {Collections.nCopies(100_000, null)});

    assertThatThrownBy(() -> converter.convert(new Batch(1, List.of(list, list)), batch -> {}))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("[tags, grid]", "1000000", "fieldsToUnnest");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {"{} | 1", "{'fieldsToUnnest': ['home.ns']} | 1000"})
  void aFieldOfAStructWeighsNoMoreThanItsOwnValues(String config, int rows) {
    Slice file = new Slice("file", "", 1, true, "");
    SegmentSpec spec =
        new SegmentSpec("s", List.of(file), Part.WHOLE, Map.of(), Map.of(0, "s"), 1 << 20);
    SegmentBuildWeightTracker weigher = new SegmentBuildWeightTracker(spec, SegmentLayout.NONE);
    Object[] homes = {List.of(List.of("x".repeat(96)), Collections.nCopies(1000, 7))};

    mirror(config, "home.geo.code STRING", "")
        .converter()
        .convert(
            new Batch(1, List.of(new Vector.Boxed(homes))),
            converted -> weigher.add(file, 0, converted.batch()));

    long bytes = rows * (96L + Integer.BYTES);
    assertThat(weigher.weights().of(file))
        .isEqualTo(FileWeights.weightOf(new SliceSize(rows, bytes, bytes)));
  }

  private static List<String> copies(int count, String text) {
    return Collections.nCopies(count, text);
  }

  private static List<ConvertedBatch> convert(
      String columns, String filter, @Nullable Object... tags) {
    List<ConvertedBatch> batches = new ArrayList<>();
    mirror("{'fieldsToUnnest': ['tags']}", columns, filter)
        .converter()
        .convert(new Batch(tags.length, List.of(new Vector.Boxed(tags))), batches::add);
    return batches;
  }

  private static TestMirror mirror(String config, String columns, String filter) {
    Map<String, String> types = new HashMap<>();
    Map<String, String> transforms = new HashMap<>();
    for (String column : columns.split("; ", -1)) {
      String[] words = column.split(" ", -1);
      types.put(words[0], words[1]);
      if (words.length > 2) {
        transforms.put(words[0], words[2]);
      }
    }
    return new TestMirror(SOURCE, types, transforms, filter, config);
  }

  /** At every depth, a value may be null, and a list or map empty. */
  private static @Nullable Object value(Type type, Random random) {
    if (random.nextInt(5) == 0) {
      return null;
    }
    IntStream items = IntStream.range(0, random.nextInt(4));
    return switch (type.kind()) {
      case INT -> random.nextInt(100);
      case STRUCT -> type.children().stream().map(field -> value(field.type(), random)).toList();
      case LIST -> items.mapToObj(i -> value(type.child(0), random)).toList();
      case MAP -> {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        items.forEach(i -> map.put("k" + i, value(type.child(1), random)));
        yield List.copyOf(map.entrySet());
      }
      default -> "s" + random.nextInt(4);
    };
  }

  /** Pinot's record readers give structs and maps as maps, and lists as arrays. */
  private static @Nullable Object asPinotReads(@Nullable Object value, Type type) {
    if (!(value instanceof List<?> items)) {
      return value;
    }
    if (type.kind() == Kind.LIST) {
      return items.stream().map(item -> asPinotReads(item, type.child(0))).toArray();
    }
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof Map.Entry<?, ?> entry) {
        map.put(entry.getKey(), asPinotReads(entry.getValue(), type.child(1)));
      } else {
        map.put(type.children().get(i).name(), asPinotReads(items.get(i), type.child(i)));
      }
    }
    return map;
  }
}
