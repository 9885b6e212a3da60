package io.lakesync.core.mirror.columns;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions.Formula;
import io.lakesync.core.mirror.paths.PathValueExtractor;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.VariantValue;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests {@code lakesync.column.*} settings that are paths, from the setting to the value. */
class ColumnPathsTest {
  private static final Type STRING = Type.of(Kind.STRING);
  private static final Type VARIANT = Type.of(Kind.VARIANT);
  private static final Type ITEM =
      Type.struct(
          List.of(
              Field.of("sku", STRING),
              Field.of("odd", Type.unsupported("tensor")),
              Field.of("extra", VARIANT)));
  private static final List<Field> COLUMNS =
      List.of(
          Field.of("v", VARIANT),
          Field.of("tags", Type.map(STRING, STRING)),
          Field.of("byId", Type.map(Type.of(Kind.INT), VARIANT)),
          Field.of("items", Type.list(ITEM)),
          Field.of("tags['own']", STRING),
          Field.of("byDay", Type.map(Type.of(Kind.DATE), STRING)));
  private static final Map<String, Object> ROW =
      Map.of(
          "v", new VariantValue(payload()),
          "tags", List.of(Map.entry("a.b", "dot"), Map.entry("it's", "q"), Map.entry("k", "plain")),
          "byId", List.of(Map.entry(-7, new VariantValue("seven"))),
          "items", Arrays.asList(Arrays.asList("s0", null, new VariantValue(List.of(4L))), null),
          "tags['own']", "own");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          tags['a.b']         | STRING      | dot
          TAGS [ "a.b" ]      | STRING      | dot
          tags.`a.b`          | STRING      | dot
          tags['it''s']       | STRING      | q
          tags.k              | STRING      | plain
          tags.K              | STRING      | null
          tags['own']         | STRING      | own
          byId[-7]            | STRING      | seven
          byId[7]             | STRING      | null
          items[0].SKU        | STRING      | s0
          items[1].sku        | STRING      | null
          items[2].sku        | STRING      | null
          items.sku           | STRING[]    | [s0, null]
          items[0].extra[0]   | INT         | 4
          items[0].extra      | LONG[]      | [4]
          v.user.id           | LONG        | 9007199254740993
          V:user.id           | STRING      | 9007199254740993
          v:['user']['id']    | BIG_DECIMAL | 9007199254740993
          v:User.id           | LONG        | null
          v:user.id.more[0]   | LONG        | null
          v:user              | STRING      | {"id":9007199254740993}
          v:user[0]           | JSON        | null
          v:nothing           | STRING      | null
          v:nothing           | JSON        | VariantValue[content=null]
          v:digits            | INT         | 12
          v:whole             | INT         | 100
          v:whole             | BIG_DECIMAL | 100
          v:tenth             | BIG_DECIMAL | 0.1
          v:tenth             | FLOAT       | 0.1
          v:pi                | DOUBLE      | 3.141592653589793
          v:tenth::decimal(3,2) | STRING    | 0.10
          v:when              | TIMESTAMP   | 2024-01-31T21:59:00.500Z
          v:when::date        | TIMESTAMP   | 2024-01-31
          v:instant           | STRING      | 1970-01-01 00:00:01.5
          v:zero              | DOUBLE      | -0.0
          v:price             | FLOAT       | 19.9
          v:price             | DOUBLE      | 19.9
          v:yes               | BOOLEAN     | true
          """)
  void aPathGivesItsValueAsTheColumnsType(String path, String type, String value) {
    assertThat(value(path, type)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "v.user.id, INT",
    "v.user.id, DOUBLE",
    "v.user.id, FLOAT",
    "v.user.id, TIMESTAMP",
    "v.tenth, LONG",
    "v.pi, FLOAT",
    "v.yes, INT",
    "v.whole, BOOLEAN",
    "v.when, LONG",
    "v.instant, LONG",
    "v.user, BYTES",
    "v.user, STRING[]",
    "v.huge, BIG_DECIMAL",
    "v.huge, DOUBLE",
    "v.week, DOUBLE",
    "v.week, FLOAT",
    "v.odd, DOUBLE"
  })
  void aValueThatWouldChangeIsRefusedWithoutBeingShown(String path, String type) {
    assertThatThrownBy(() -> value(path, type))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("Pinot column \"c\" reads " + path + " as ")
        .hasMessageContaining("STRING and JSON")
        .message()
        .doesNotContainPattern("\\d|true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          items[0]            | JSON   | cannot read
          items[0].odd        | STRING | is tensor
          items[0].colour     | STRING | Its "items[0]" is struct<sku:string
          items[0].sku.a      | STRING | only into a struct, list, map or variant
          items[0].sku::int   | INT    | Only a variant can be cast
          items[*]            | STRING | A path is written like
          v:a::uuid           | STRING | timestamp_ntz
          tags[k]             | STRING | A path is written like
          tags[1]             | STRING | string key as ['a']
          byDay['2024-01-01'] | STRING | is map<date,string>
          tags.k              | INT    | is string
          """)
  void aPathThatCannotWorkIsRefusedBeforeAnyRowIsRead(String path, String type, String words) {
    assertThatThrownBy(() -> recipe(COLUMNS, path, type))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("\"c\"", path, words);
  }

  @Test
  void aFunctionGetsAVariantsValueAsItsColumnsTypeOrElseAsText() {
    Formula filter = new Formula("f(c, v.digits, v)", List.of("c", "v.digits", "v"));
    Recipe recipe = recipe(COLUMNS, "v.digits", "INT", Optional.of(filter));
    assertThat(recipe.transforms().inputs())
        .map(in -> PathValueExtractor.forColumn(in.path(), in.name()).extract(ROW.get("v")))
        .containsExactly(12, ROW.get("v"), "12");
  }

  @Test
  void theHashChangesWithWhatAPathSelectsButNotWithItsSpelling() {
    assertThat(Stream.of("v.a.b", "V:a['b']", "v:[\"a\"].`b`::string").map(this::hash).distinct())
        .hasSize(1);
    assertThat(
            Stream.of("v", "v.a", "v.A", "v.a.b", "v['a.b']", "v[0]", "v['0']", "tags.a", "tags.b")
                .map(this::hash))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"%s[0].%s, STRING", "%s.%s, STRING[]"})
  void aRenameAlongAPathKeepsTheHashAndAFieldThatIsAddedAgainDoesNot(String path, String type) {
    String hash = recipe(list("a", "x", "id-2"), path.formatted("a", "x"), type).hash();
    assertThat(recipe(list("b", "y", "id-2"), path.formatted("b", "y"), type).hash())
        .isEqualTo(hash);
    assertThat(recipe(list("a", "x", "id-3"), path.formatted("a", "x"), type).hash())
        .isNotEqualTo(hash);
  }

  private static List<Field> list(String name, String fieldName, String fieldId) {
    Type element = Type.struct(List.of(new Field(fieldName, fieldId, STRING, false)));
    return List.of(new Field(name, "id-1", Type.list(element), false));
  }

  private static Map<String, Object> payload() {
    Map<String, Object> payload = new HashMap<>();
    payload.put("user", Map.of("id", 9007199254740993L));
    payload.put("nothing", null);
    payload.put("digits", "12");
    payload.put("whole", new BigDecimal("100.00"));
    payload.put("tenth", new BigDecimal("0.10"));
    payload.put("pi", Math.PI);
    payload.put("huge", "1e999999999");
    payload.put("when", "2024-01-31T23:59:00.5+02:00");
    payload.put("instant", Instant.ofEpochMilli(1500));
    payload.put("zero", "-0");
    payload.put("week", "7d");
    payload.put("odd", "9007199254740993.0");
    payload.put("price", "19.90");
    payload.put("yes", true);
    return payload;
  }

  private String hash(String path) {
    return recipe(COLUMNS, path, "STRING").hash();
  }

  private static String value(String path, String type) {
    List<Field> fields = recipe(COLUMNS, path, type).feeds().get(0).path();
    return String.valueOf(
        PathValueExtractor.forColumn(fields, "c").extract(ROW.get(fields.get(0).name())));
  }

  private static Recipe recipe(List<Field> columns, String path, String type) {
    return recipe(columns, path, type, Optional.empty());
  }

  private static Recipe recipe(
      List<Field> columns, String path, String type, Optional<Formula> filterFunction) {
    PinotType scalar = PinotType.valueOf(type.replace("[]", ""));
    return Recipe.of(
        new Snapshot("table", "0", "", columns, ""),
        List.of(new PinotColumn("c", scalar, type.endsWith("[]"), 0, "", "0", TRIM_LENGTH, false)),
        Map.of("c", path),
        TimeColumnAndPruning.NONE,
        new DeclaredIngestionFunctions(Map.of(), filterFunction),
        RecordedFilter.ALL);
  }
}
