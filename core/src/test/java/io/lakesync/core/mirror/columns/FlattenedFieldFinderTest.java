package io.lakesync.core.mirror.columns;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.ComplexTypeOptions.ListsAsJson;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions.Formula;
import io.lakesync.core.mirror.paths.ResolvedFieldPaths;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests which source a Pinot column gets under a {@code complexTypeConfig}. */
class FlattenedFieldFinderTest {
  private static final Type TEXT = Type.of(Kind.STRING);
  private static final Type ITEM =
      Type.struct(
          List.of(
              Field.of("sku", TEXT),
              Field.of("extra", Type.of(Kind.VARIANT)),
              Field.of("notes", Type.list(TEXT))));
  private static final List<Field> SOURCE =
      List.of(
          Field.of("home", Type.struct(List.of(Field.of("city", TEXT), Field.of("zip", TEXT)))),
          Field.of("home_zip", TEXT),
          Field.of("items", Type.list(ITEM)),
          Field.of("tags", Type.list(TEXT)),
          Field.of("attrs", Type.map(TEXT, TEXT)),
          Field.of("attrs_count", TEXT),
          Field.of("byId", Type.map(Type.of(Kind.INT), TEXT)));
  private static final Map<String, Object> UNNESTING =
      Map.of("delimiter", "_", "fieldsToUnnest", List.of(" ITEMS", "tags"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Home_City       |                 | home.city
          home            |                 | home
          items_sku       |                 | items[*].sku
          items           |                 | items
          tags            |                 | tags[*]
          items_extra_a_b |                 | items[*].extra.a.b
          attrs_user_id   |                 | attrs.user_id
          attrs_count     |                 | attrs_count
          byId_7          |                 | byId[7]
          c               | items.sku       | items[*].sku
          c               | items_sku       | items[*].sku
          c               | items[0].sku    | items[0].sku
          c               | items.notes[1]  | items[*].notes[1]
          c               | items.extra:a   | items[*].extra.a
          c               | tags            | tags[*]
          home_zip        | home.zip        | home.zip
          home_zip        | home_zip        | home_zip
          """)
  void aNameOrASettingLeadsToItsSource(String column, @Nullable String setting, String path) {
    Map<String, String> settings = setting == null ? Map.of() : Map.of(column, setting);
    Recipe recipe = recipe(UNNESTING, column, "STRING", settings);

    assertThat(ResolvedFieldPaths.text(recipe.feeds().get(0).path())).isEqualTo(path);
  }

  @Test
  void theLeavesAreWhatIsLeftOfStructsAndUnnestedLists() {
    ComplexTypeOptions options = ComplexTypeOptions.of(".", List.of("items", "items.notes"));

    assertThat(new FlattenedFieldFinder(SOURCE.subList(0, 5), options).leaves())
        .map(leaf -> leaf.name() + " " + leaf.type())
        .containsExactly(
            "home.city string",
            "home.zip string",
            "home_zip string",
            "items.sku string",
            "items.extra variant",
            "items.notes string",
            "tags list<string>",
            "attrs map<string,string>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          items       | items_sku | INT      | is string. Declare it STRING
          tags        | tags      | STRING[] | is string. Declare it STRING
          tags        | items_sku | STRING   | a list a that is in fieldsToUnnest
          tags        | home_zip  | STRING   | each of [home.zip, home_zip]
          gone        | tags      | STRING   | "gone", but the source has no such list
          attrs       | tags      | STRING   | is map<string,string>
          items_notes | tags      | STRING   | name both
          tags,TAGS   | tags      | STRING   | twice
          """)
  void whatCannotWorkIsRefusedBeforeAnyRowIsRead(
      String unnest, String column, String type, String words) {
    Map<String, Object> config =
        Map.of("delimiter", "_", "fieldsToUnnest", List.of(unnest.split(",", -1)));

    assertThatThrownBy(() -> recipe(config, column, type, Map.of()))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource({
    "collectionNotUnnestedToJson, ALL, Set that to NON_PRIMITIVE",
    "delimiter, '', delimiter is empty",
    "maxDepth, 2, does not apply complexTypeConfig's maxDepth"
  })
  void anOptionThatCannotApplyIsRefusedByName(String key, String value, String words) {
    assertThatThrownBy(() -> recipe(Map.of(key, value), "tags", "STRING[]", Map.of()))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(words);
  }

  @Test
  void theHashChangesWithTheRowsButNotWithTheSpellingOfTheConfig() {
    Map<String, String> city = Map.of("c", "home.city");

    assertThat(
            Stream.of(List.of(), List.of("tags"), List.of("items"), List.of("items", "tags"))
                .map(lists -> recipe(Map.of("fieldsToUnnest", lists), "c", "STRING", city).hash()))
        .doesNotHaveDuplicates();
    assertThat(
            recipe(Map.of("fieldsToUnnest", List.of("tags", "items")), "c", "STRING", city).hash())
        .isEqualTo(recipe(UNNESTING, "c", "STRING", city).hash());
    assertThat(recipe(Map.of(), "c", "STRING", city).hash())
        .isEqualTo(recipe("c", "STRING", city, Optional.empty(), Optional.empty()).hash());
  }

  @Test
  void whetherAFunctionGetsAListAsJsonIsPartOfTheHash() {
    Optional<Formula> filter = Optional.of(new Formula("f(items)", List.of("items")));

    assertThat(
            Stream.of(ListsAsJson.values())
                .map(mode -> Optional.of(new ComplexTypeOptions(".", List.of(), mode, List.of())))
                .map(options -> recipe("home", "JSON", Map.of(), filter, options).hash()))
        .doesNotHaveDuplicates();
  }

  private static Recipe recipe(
      Map<String, Object> config, String column, String type, Map<String, String> settings) {
    JsonObject ingestion = JsonObject.of(Map.of("complexTypeConfig", config));
    return recipe(column, type, settings, Optional.empty(), ComplexTypeOptions.of(ingestion));
  }

  private static Recipe recipe(
      String column,
      String type,
      Map<String, String> settings,
      Optional<Formula> filter,
      Optional<ComplexTypeOptions> options) {
    PinotType scalar = PinotType.valueOf(type.replace("[]", ""));
    return Recipe.of(
        new Snapshot("t", "0", "", SOURCE, ""),
        List.of(
            new PinotColumn(column, scalar, type.endsWith("[]"), 0, "", "", TRIM_LENGTH, false)),
        settings,
        TimeColumnAndPruning.NONE,
        new DeclaredIngestionFunctions(Map.of(), filter, options),
        RecordedFilter.ALL);
  }
}
