package io.lakesync.core.mirror.columns;

import static io.lakesync.core.mirror.columns.PinotColumn.Overflow.TRIM_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.Snapshot;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecipeTest {
  private static final Type INT = Type.of(Kind.INT);

  @Test
  void aColumnIsFoundInAnyLetterCaseOrByItsSetting() {
    Field city = Field.of("City", Type.of(Kind.STRING));
    Field address = Field.of("address", Type.struct(List.of(city)));
    Field id = Field.of("ID", INT);
    Recipe recipe =
        recipe(
            snapshot(id, address),
            List.of(column("id", PinotType.LONG), column("town", PinotType.STRING)),
            Map.of("TOWN", "address.city"));
    assertThat(recipe.feeds())
        .map(SourceFieldMapping::path)
        .containsExactly(List.of(id), List.of(address, city));
  }

  @Test
  void onlyWhatDecidesTheRowsChangesTheHash() {
    Field stored = new Field("n", "col-1", INT, false);
    List<PinotColumn> n = List.of(column("n", PinotType.LONG));
    String hash = recipe(snapshot(stored), n, Map.of()).hash();

    Field renamed = new Field("m", "col-1", INT, false);
    assertThat(recipe(snapshot(renamed, Field.of("unused", INT)), n, Map.of("n", "m")).hash())
        .isEqualTo(hash);

    Field addedAgain = new Field("n", "col-2", INT, false);
    Snapshot recreated = new Snapshot("other", "0", "", List.of(stored), "");
    assertThat(
            List.of(
                hash,
                recipe(snapshot(addedAgain), n, Map.of()).hash(),
                recipe(recreated, n, Map.of()).hash(),
                recipe(snapshot(stored), List.of(column("n", PinotType.INT)), Map.of()).hash()))
        .doesNotHaveDuplicates();
  }

  /** The first release computed the expected hash, and its segments record it. */
  @Test
  void aCharOrCollatedColumnKeepsItsReleasedHash() {
    assertThat(List.of(Type.character(4), Type.collated("icu.de")))
        .map(type -> recipe(type, PinotType.STRING).hash())
        .containsOnly("C38QxscKqSV6bc04HpAwaA");
  }

  @Test
  void aReadRuleOnAColumnThatOnlyTheFilterReadsChangesTheHash() {
    List<String> hashes =
        Stream.of(Field.of("p", INT), new Field("p", "p", INT, false, "from folder"))
            .map(p -> new RecordedFilter("p = 1", List.of(List.of(p)), false, FormerNames.NONE))
            .map(
                filter ->
                    new Recipe(
                        "t",
                        List.of(),
                        TimeColumnAndPruning.NONE,
                        ResolvedIngestionFunctions.NONE,
                        filter))
            .map(Recipe::hash)
            .toList();

    assertThat(hashes).doesNotHaveDuplicates();
  }

  @Test
  void aReadRuleChangesTheHashOfOnlyTheMirrorsThatReadItsField() {
    Field other = Field.of("other", INT);
    Field plain = Field.of("s", Type.struct(List.of(Field.of("n", INT), other)));
    Field ruledInside =
        Field.of("s", Type.struct(List.of(new Field("n", "n", INT, false, "default 1"), other)));
    Field ruledItself = new Field("s", "s", plain.type(), false, "presence");

    assertThat(Stream.of(plain, ruledInside, ruledItself).map(s -> hash(s, "s", PinotType.JSON)))
        .doesNotHaveDuplicates();
    assertThat(hash(plain, "s.n", PinotType.INT))
        .isEqualTo(hash(ruledItself, "s.n", PinotType.INT))
        .isNotEqualTo(hash(ruledInside, "s.n", PinotType.INT));
    assertThat(hash(plain, "s.other", PinotType.INT))
        .isEqualTo(hash(ruledInside, "s.other", PinotType.INT));
  }

  @Test
  void aTypeThatWouldLoseValuesIsRefusedWithTheRightOne() {
    assertThatThrownBy(() -> recipe(Type.decimal(18, 2), PinotType.INT))
        .hasMessageStartingWith(
            "Pinot column \"n\" is INT, but the source's \"n\" is decimal(18,2). Declare it"
                + " BIG_DECIMAL, or DOUBLE to accept rounding.");
    assertThatThrownBy(() -> recipe(Type.list(Type.unsupported("variant")), PinotType.JSON))
        .hasMessageContainingAll("list<variant>", "leave the column out");
  }

  @ParameterizedTest
  @CsvSource({
    "INT, FLOAT",
    "LONG, DOUBLE",
    "LONG, INT",
    "DOUBLE, FLOAT",
    "TIMESTAMP, LONG",
    "BINARY, STRING"
  })
  void narrowingIsRefused(Kind source, PinotType column) {
    assertThatThrownBy(() -> recipe(Type.of(source), column)).isInstanceOf(Refusal.class);
  }

  @Test
  void anUnfedOrAmbiguousColumnIsRefused() {
    List<PinotColumn> id = List.of(column("id", PinotType.INT));
    assertThatThrownBy(() -> recipe(snapshot(Field.of("n", INT)), id, Map.of()))
        .hasMessageContainingAll("Nothing feeds", "lakesync.column.id");
    assertThatThrownBy(
            () -> recipe(snapshot(Field.of("Id", INT), Field.of("ID", INT)), id, Map.of()))
        .hasMessageContaining("could mean any of [Id, ID]");
    assertThatThrownBy(() -> recipe(snapshot(Field.of("id", INT)), id, Map.of("di", "id")))
        .hasMessageContaining("lakesync.column.di is set");
  }

  @Test
  void theLimitsOnColumnsAndNestingAreExact() {
    Type deep = Stream.iterate(INT, Type::list).skip(Recipe.MAX_NESTING).findFirst().orElseThrow();
    assertThat(recipe(deep, PinotType.JSON).feeds()).hasSize(1);
    assertThatThrownBy(() -> recipe(Type.list(deep), PinotType.JSON))
        .hasMessageContaining("limit of 100 levels");

    Field[] wide =
        IntStream.rangeClosed(0, Recipe.MAX_COLUMNS)
            .mapToObj(i -> Field.of("c" + i, INT))
            .toArray(Field[]::new);
    assertThat(
            recipe(snapshot(Arrays.copyOf(wide, Recipe.MAX_COLUMNS)), List.of(), Map.of()).feeds())
        .isEmpty();
    assertThatThrownBy(() -> recipe(snapshot(wide), List.of(), Map.of()))
        .hasMessageContaining("the limit is 10000");
  }

  @Test
  void theTimeColumnAndItsPrunerCount() {
    Stream<TimeColumnAndPruning> times =
        Stream.of(
            TimeColumnAndPruning.NONE,
            new TimeColumnAndPruning("a", false),
            new TimeColumnAndPruning("b", false),
            new TimeColumnAndPruning("a", true));
    assertThat(
            times.map(
                time ->
                    new Recipe(
                            "table",
                            List.of(),
                            time,
                            ResolvedIngestionFunctions.NONE,
                            RecordedFilter.ALL)
                        .hash()))
        .doesNotHaveDuplicates();
  }

  private static String hash(Field source, String path, PinotType type) {
    return recipe(snapshot(source), List.of(column("c", type)), Map.of("c", path)).hash();
  }

  private static Recipe recipe(
      Snapshot snapshot, List<PinotColumn> columns, Map<String, String> sources) {
    return Recipe.of(
        snapshot,
        columns,
        sources,
        TimeColumnAndPruning.NONE,
        new DeclaredIngestionFunctions(Map.of(), Optional.empty()),
        RecordedFilter.ALL);
  }

  private static Recipe recipe(Type source, PinotType column) {
    return recipe(snapshot(Field.of("n", source)), List.of(column("n", column)), Map.of());
  }

  private static Snapshot snapshot(Field... columns) {
    return new Snapshot("table", "0", "", List.of(columns), "");
  }

  private static PinotColumn column(String name, PinotType type) {
    return new PinotColumn(name, type, false, 0, "", "0", TRIM_LENGTH, false);
  }
}
