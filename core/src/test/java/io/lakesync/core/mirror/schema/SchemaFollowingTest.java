package io.lakesync.core.mirror.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.JsonObject;
import io.lakesync.core.mirror.MaskChoice;
import io.lakesync.core.mirror.MirrorDefinition;
import io.lakesync.core.mirror.SegmentLayout;
import io.lakesync.core.mirror.columns.ComplexTypeOptions;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions;
import io.lakesync.core.mirror.columns.DeclaredIngestionFunctions.Formula;
import io.lakesync.core.mirror.columns.FormerNames;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.core.mirror.columns.Recipe;
import io.lakesync.core.mirror.columns.TimeColumnAndPruning;
import io.lakesync.core.mirror.settings.MirrorSettings;
import io.lakesync.core.mirror.settings.TaskType;
import io.lakesync.core.plan.SnapshotWithRecipe;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A mirror's runs over a source whose columns change, with no cluster. */
class SchemaFollowingTest {
  private static final Type INT = Type.of(Kind.INT);
  private static final Field ID = field("id", 1);

  private final Map<String, String> entry =
      new HashMap<>(
          Map.of("delta.ingestion.table.uri", "/orders", "lakesync.followSchema", "true"));
  private final List<PinotColumn> columns =
      new ArrayList<>(List.of(column("id", PinotType.INT, false)));
  private final Map<String, Formula> transforms = new HashMap<>();
  private Optional<ComplexTypeOptions> flattening = Optional.empty();
  private SeenSourceColumnHistory remembered = SeenSourceColumnHistory.NOTHING;
  private String tableId = "table";
  private Snapshot snapshot = new Snapshot(tableId, "0", "", List.of(), "");

  @Test
  void renamesKeepTheRecipeOfColumnsPathsTransformsAndTheFilter() {
    mirror("note", "city", "next");
    entry.put("lakesync.column.city", "address.city");
    entry.put("lakesync.filter", "address.zip > 0");
    transforms.put("next", new Formula("plus(step, 1)", List.of("step")));
    run(
        ID,
        field("note", 2),
        struct("address", 3, field("city", 4), field("zip", 5)),
        field("step", 6));
    String hash = recipe(definition()).hash();

    run(
        ID,
        field("remark", 2),
        struct("address", 3, field("town", 4), field("zip", 5)),
        field("step", 6));
    assertThat(
            run(
                ID,
                field("memo", 2),
                struct("home", 3, field("town", 4), field("code", 5)),
                field("pace", 6)))
        .isEmpty();

    assertThat(recipe(definition()).hash()).isEqualTo(hash);
    assertThat(definition().resolver(snapshot, formerNames()).renamedSources())
        .isEqualTo(Map.of("note", "memo", "city", "home.town"));
  }

  @Test
  void renamesKeepTheRecipeOfFlattenedAndUnnestedColumns() {
    flattening = Optional.of(ComplexTypeOptions.of("_", List.of("items")));
    mirror("address_city", "items_sku");
    run(ID, struct("address", 2, field("city", 3)), list("items", 4, field("sku", 5)));
    String hash = recipe(definition()).hash();

    assertThat(run(ID, struct("home", 2, field("town", 3)), list("lines", 4, field("code", 5))))
        .isEmpty();

    assertThat(recipe(definition()).hash()).isEqualTo(hash);
  }

  @Test
  void aPresentNameWinsAndADroppedColumnNeverFallsBackToAnEarlierHolder() {
    mirror("note");
    run(ID, field("note", 2));
    run(ID, field("remark", 2), field("note", 3));
    assertThat(recipe(definition()).feeds().get(1).path()).containsExactly(field("note", 3));

    assertThatThrownBy(() -> run(ID, field("remark", 2)))
        .hasMessageContaining("no column \"note\"");
  }

  @Test
  void aFormerNameOutlastsAReplacedTableByNameAndNeverById() {
    mirror("note");
    run(ID, field("note", 2));
    run(ID, field("remark", 2));
    assertThat(run(field("id", 7), field("remark", 8))).isEmpty();

    tableId = "other";
    assertThat(run(ID, field("remark", 2))).isEmpty();
    tableId = "a third";
    assertThatThrownBy(() -> run(ID, field("salary", 2)))
        .hasMessageContaining("no column \"note\"");
  }

  @Test
  void aRenameIsFollowedUnderIcebergsNameMapping() {
    mirror("note");
    run(ID, new Field("note", "2:[note]", INT, false));
    assertThat(run(ID, new Field("remark", "2:[note, remark]", INT, false))).isEmpty();
  }

  @Test
  void aFormerNameDoesNotBeatATransform() {
    mirror("price");
    run(ID, field("price", 2));
    transforms.put("price", new Formula("div(cents, 100)", List.of("cents")));
    run(ID, field("cents", 2));
    assertThat(recipe(definition()).feeds()).hasSize(1);
  }

  @Test
  void aColumnOfTheFirstRunIsNeverAddedUnderAnyName() {
    run(ID, field("ssn", 2));
    assertThat(run(ID, field("tax_id", 2), field("ssn", 3), field("extra", 4)))
        .containsExactly("extra");
    tableId = "re-created";
    assertThat(run(field("id", 7), field("TAX_ID", 8), field("extra", 9))).isEmpty();
    assertThat(compare().missingColumns()).containsExactly("TAX_ID");
  }

  @Test
  void aColumnThatWasRemovedFromPinotStaysOut() {
    run(ID);
    assertThat(run(ID, field("extra", 2))).containsExactly("extra");
    columns.remove(1);
    assertThat(run(ID, field("extra", 2))).isEmpty();
  }

  @Test
  void aColumnThatOnlyAFilterReadsStaysOutUntilItIsNamed() {
    run(ID);
    entry.put("lakesync.filter", "secret > 0");
    assertThat(run(ID, field("secret", 2))).isEmpty();
    assertThat(compare().requestedUpdate(List.of()).changesNothing()).isTrue();
    assertThat(compare().requestedUpdate(List.of("SECRET")).sentences())
        .containsExactly("Added secret as INT.");
    entry.remove("lakesync.filter");
    assertThat(run(ID, field("secret", 2))).isEmpty();
  }

  @Test
  void anExcludedColumnIsNeitherAddedNorMentioned() {
    entry.put("lakesync.excludeColumns", "SSN, card.number, unit_price");
    run(ID);
    assertThat(
            run(ID, field("ssn", 2), struct("card", 3, field("number", 4)), field("unit price", 5)))
        .isEmpty();
    assertThat(run(ID, field("tax_id", 2))).isEmpty();
    assertThat(compare().missingColumns()).isEmpty();
    assertThatThrownBy(() -> compare().requestedUpdate(List.of("tax_id")))
        .hasMessageContaining("lakesync.excludeColumns");
    assertThatThrownBy(() -> compare().requestedUpdate(List.of("typo")))
        .hasMessageContaining("no column \"typo\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Card.Number     | card          | true",
        "card_number     | card          | true",
        "card:number     | card          | true",
        "card.later      | card          | true",
        "card            | card.number   | true",
        "card.number     | card.number   | true",
        "held            | card.number   | true",
        "items.price     | items         | true",
        "items[*].price  | items[0]      | true",
        "items.price     | items.price   | true",
        "tags['ssn']     | tags          | true",
        "tags_ssn        | tags['ssn']   | true",
        "text.ssn        | text          | true",
        "card.number     | card.brand    | false",
        "card_holder     | card          | false",
        "items.price     | items[0].sku  | false",
        "tags['ssn']     | tags['size']  | false",
        "text_later      | text          | false"
      })
  void aColumnThatWouldHoldAnExcludedFieldIsRefused(
      String excluded, String source, boolean refused) {
    Type string = Type.of(Kind.STRING);
    Field[] fields = {
      ID,
      struct("card", 2, Field.of("number", string), Field.of("brand", string)),
      field("card_holder", 3),
      list("items", 4, Field.of("price", string), Field.of("sku", string)),
      Field.of("tags", Type.map(string, string)),
      Field.of("text", string)
    };
    flattening = Optional.of(ComplexTypeOptions.of("_", List.of()));
    columns.add(column("held", PinotType.JSON, false));
    entry.put("lakesync.column.held", source);
    run(fields);
    String hash = recipe(definition()).hash();

    entry.put("lakesync.excludeColumns", excluded);

    if (refused) {
      assertThatThrownBy(() -> run(fields))
          .hasMessageContainingAll("has \"" + excluded + "\"", "column \"held\"", "remove the");
    } else {
      assertThat(recipe(definition()).hash()).isEqualTo(hash);
    }
  }

  @Test
  void anExcludedColumnThatTakesAMirroredOnesNameIsRefused() {
    entry.remove("lakesync.followSchema");
    entry.put("lakesync.excludeColumns", "ssn");
    mirror("note");
    run(ID, field("note", 2), field("ssn", 3));

    assertThatThrownBy(() -> run(ID, field("ssn", 2), field("note", 3)))
        .hasMessageContainingAll("has \"ssn\"", "Pinot column \"note\"");
  }

  @Test
  void aFilterMayReadAnExcludedColumnAndATransformMayNot() {
    entry.put("lakesync.excludeColumns", "ssn");
    entry.put("lakesync.filter", "ssn > 0");
    assertThat(run(ID, field("ssn", 2))).isEmpty();

    mirror("copy");
    transforms.put("step", new Formula("plus(ssn, 0)", List.of("ssn")));
    transforms.put("copy", new Formula("plus(step, 0)", List.of("step")));
    assertThatThrownBy(() -> run(ID, field("ssn", 2)))
        .hasMessageContainingAll("has \"ssn\"", "transform fills Pinot column \"copy\"");
  }

  @Test
  void aRenameNeverLeadsAFlattenedNameToAnotherColumn() {
    flattening = Optional.of(ComplexTypeOptions.of("_", List.of()));
    mirror("tags_size", "address_zip");
    Type map = Type.map(Type.of(Kind.STRING), INT);
    run(ID, new Field("tags", "2", map, false), struct("address", 3, field("zip", 4)));
    String hash = recipe(definition()).hash();

    entry.remove("lakesync.followSchema");
    run(
        ID,
        new Field("box", "2", map, false),
        struct("home", 3, field("zip", 4)),
        field("box_size", 5),
        field("home_zip", 6));

    assertThat(recipe(definition()).hash()).isEqualTo(hash);
  }

  @Test
  void aRenameBeforeTheFirstRunIsRefusedWithARemedyThatWorks() {
    mirror("note");
    assertThatThrownBy(() -> run(ID, field("remark", 2)))
        .hasMessageContainingAll("rename", "first run", "set lakesync.column.note to");

    entry.put("lakesync.column.note", "remark");
    run(ID, field("remark", 2));
    assertThat(recipe(definition()).feeds().get(1).path()).containsExactly(field("remark", 2));
  }

  @Test
  void onlyAStructThatIsMirroredInPartGetsItsNewFields() {
    run(
        ID,
        struct("address", 2, field("city", 3), field("zip", 4)),
        struct("card", 5, field("number", 6)));
    flattening = Optional.of(ComplexTypeOptions.of("_", List.of()));
    entry.put("lakesync.excludeColumns", "address_phone");
    mirror("address_city");
    Field address =
        struct(
            "address", 2, field("city", 3), field("zip", 4), field("floor", 7), field("phone", 8));

    assertThat(run(ID, address, struct("card", 5, field("number", 6), field("pin", 9))))
        .containsExactly("address_floor");
    assertThat(compare().missingColumns()).containsExactly("address.zip", "card");
  }

  @Test
  void aColumnThatAppearedWhileFollowingWasOffIsAddedOnceItIsOn() {
    entry.remove("lakesync.followSchema");
    run(ID);
    assertThat(run(ID, field("extra", 2))).isEmpty();
    entry.put("lakesync.followSchema", "true");
    assertThat(run(ID, field("extra", 2))).containsExactly("extra");
  }

  @Test
  void nothingIsNewAfterAFirstPinALostStateOrAMove() {
    entry.put("lakesync.snapshot", "0");
    run(ID);
    entry.remove("lakesync.snapshot");
    assertThat(run(ID, field("a", 2))).isEmpty();
    remembered = SeenSourceColumnHistory.NOTHING;
    assertThat(run(ID, field("b", 3))).isEmpty();
    entry.put("delta.ingestion.table.uri", "/salaries");
    assertThat(run(ID, field("c", 4))).isEmpty();
  }

  @Test
  void aNameThatLooksLikeAVariableIsQuotedInTheSetting() {
    run(ID);
    assertThat(run(ID, field("${HOME}", 2))).containsExactly("HOME");
    assertThat(entry).containsEntry("lakesync.column.HOME", "`${HOME}`");
  }

  @Test
  void numberTypesAreWidenedAndADecimalBecomesAMetric() {
    columns.add(column("scores", PinotType.FLOAT, true));
    snapshot =
        new Snapshot(
            tableId,
            "0",
            "",
            List.of(
                Field.of("id", Type.decimal(20, 0)),
                Field.of("scores", Type.list(Type.of(Kind.DOUBLE)))),
            "");
    Map<String, Object> id = new HashMap<>(Map.of("name", "id", "dataType", "INT"));
    Map<String, Object> scores = new HashMap<>(Map.of("name", "scores", "dataType", "FLOAT"));
    JsonObject schema = new JsonObject(new HashMap<>());
    schema.list("dimensionFieldSpecs").addAll(List.of(id, scores));

    compare().automaticUpdate().applyToSchema(schema);

    assertThat(schema.list("metricFieldSpecs"))
        .containsExactly(Map.of("name", "id", "dataType", "BIG_DECIMAL"));
    assertThat(schema.list("dimensionFieldSpecs"))
        .containsExactly(Map.of("name", "scores", "dataType", "DOUBLE"));
  }

  /** Does what a run does, until the schema is up to date. Returns the added columns' names. */
  private List<String> run(Field... fields) {
    snapshot = new Snapshot(tableId, "0", "", List.of(fields), "");
    remembered = remembered.afterSeeing(snapshot, definition().settings());
    SchemaUpdatePlanner comparison = compare();
    remembered = comparison.toRemember();
    List<InferredSchemaColumn> added = comparison.automaticUpdate().added();
    for (InferredSchemaColumn column : added) {
      columns.add(column(column.name(), column.type(), false));
      if (column.renamed()) {
        entry.put("lakesync.column." + column.name(), column.source());
      }
    }
    if (!added.isEmpty()) {
      assertThat(run(fields)).isEmpty();
    }
    return added.stream().map(InferredSchemaColumn::name).toList();
  }

  private SchemaUpdatePlanner compare() {
    return new SchemaUpdatePlanner(
        definition(), snapshot, remembered.namesFor(snapshot), remembered, this::recipe);
  }

  private Recipe recipe(MirrorDefinition mirror) {
    return SnapshotWithRecipe.of(snapshot, remembered.namesFor(snapshot), 0, mirror).recipe();
  }

  private FormerNames formerNames() {
    return FormerNames.of(remembered.namesFor(snapshot), snapshot.columns());
  }

  private MirrorDefinition definition() {
    return new MirrorDefinition(
        MirrorSettings.parse(TaskType.DELTA, entry),
        List.copyOf(columns),
        TimeColumnAndPruning.NONE,
        new DeclaredIngestionFunctions(transforms, Optional.empty(), flattening),
        "",
        SegmentLayout.NONE,
        MaskChoice.ON);
  }

  private void mirror(String... names) {
    Stream.of(names).forEach(name -> columns.add(column(name, PinotType.INT, false)));
  }

  private static PinotColumn column(String name, PinotType type, boolean multiValue) {
    return new PinotColumn(
        name, type, multiValue, 0, "", "0", PinotColumn.Overflow.TRIM_LENGTH, false);
  }

  private static Field field(String name, int id) {
    return new Field(name, Integer.toString(id), INT, false);
  }

  private static Field struct(String name, int id, Field... fields) {
    return new Field(name, Integer.toString(id), Type.struct(List.of(fields)), false);
  }

  private static Field list(String name, int id, Field... fields) {
    return new Field(name, Integer.toString(id), Type.list(Type.struct(List.of(fields))), false);
  }
}
