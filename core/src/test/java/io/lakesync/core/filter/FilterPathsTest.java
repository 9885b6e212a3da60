package io.lakesync.core.filter;

import static io.lakesync.core.filter.MemoryTable.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.core.Refusal;
import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.api.Vector;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests filters on paths, on variants, and on the types that Spark 3.5 lacks. */
class FilterPathsTest {
  private static final Type STRING = Type.of(Kind.STRING);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          v:kind = 'sale' AND v:n > 5                            | [2]
          v.kind <> 'sale' OR v.n IN (5, 7)                      | [1, 3]
          id < 3 AND v:n::int = 5                                | [1, 2]
          id < 3 AND CAST(v:n AS DECIMAL(3, 0)) = 6              | [2]
          id < 3 AND variant_get(v, '$["n"]', 'double') = 5.5    | [2]
          id < 3 AND (v:n)::long BETWEEN 5 AND 5                 | [1, 2]
          id < 3 AND v:n > id AND v:n < 55e-1                    | [1]
          try_variant_get(v, '$.n', 'int') IS NULL               | [3, 4, 5]
          try_variant_get(variant_get(v, '$.order'), '$[0].date', 'date') = DATE '2024-03-31' | [1]
          v:order[0].date > current_date                         | [1]
          v:order[0].date::date > current_date                   | []
          v:order[0].date::timestamp = '2024-03-31 10:00:00'     | [1]
          v:order::string LIKE '[{"date"%'                       | [1]
          v:n LIKE '5%'                                          | [1, 2]
          v:n = 'v:n' OR "v":"kind" = 'note' -- v:[               | [3]
          v:paid                                                 | [2]
          v:KIND IS NOT NULL                                     | []
          v:n IS NULL                                            | [5]
          v:n::string IS NULL                                    | [4, 5]
          v:n IS DISTINCT FROM '5'                               | [2, 3, 4, 5]
          v IS NULL                                              | [5]
          s.tags['a`b''c'] = 'x' AND `s` . tags['no'] IS NULL    | [1]
          at > '12:00:00' AND at <= TIME '12:00:00.5'            | [1]
          nanos = '1970-01-01 00:00:00.000000001'                | [1]
          nanos > DATE '1970-01-01'                              | [1]
          span IS NOT NULL AND shape IS NOT NULL AND void IS NULL | [1]
          """)
  void aFilterKeepsTheseRows(String sql, String ids) {
    RowFilter.validate(sql);
    assertThat(ids(sql)).hasToString(ids);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          v:n > 5                           | reads v.n as a number, but a row has text there
          v:n::int > 5                      | Use try_variant_get
          v:n = v:kind                      | Cast it
          v:n::uuid = 'a'                   | casts "v.n" to UUID
          variant_get(v, 'n', 'int') = 1    | the variant path 'n'
          variant_get(v, id) IS NULL        | uses VARIANT_GET
          id::string = '1'                  | Only a variant can be cast
          CAST(id AS DOUBLE) > 1            | casts "id", which is int
          s.odd IS NULL                     | cannot read the type tensor
          s IS NULL                         | cannot read the type struct
          span > 1                          | of type day_time_interval
          shape = 'POINT (1 1)'             | only test that type with IS NULL
          void = 1                          | of type void
          at = 'noon'                       | written '23:59:00'
          """)
  void whatCannotWorkIsRefusedByName(String sql, String words) {
    assertThatThrownBy(() -> ids(sql))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith("lakesync.filter ")
        .hasMessageContaining(words)
        .hasMessageNotContaining("private");
  }

  @Test
  void anApostropheInACommentTurnsNoTextIntoAPath() {
    assertThat(ids("id = 1 // it's one\n AND 'a.b' LIKE 'a_b'")).containsExactly(1);
  }

  @Test
  void aPathAsLongAsAFilterMayBeOverflowsNoStack() {
    assertThat(ids("v" + ".a[0]".repeat(19_000) + " IS NULL")).hasSize(5);
  }

  private static List<Object> ids(String sql) {
    List<Bounds> bounds = new ArrayList<>(Collections.nCopies(8, Bounds.UNKNOWN));
    // Statistics of a variant's parts must not be taken for those of a path or a cast.
    bounds.set(1, Bounds.exactly("other"));
    Type struct =
        Type.struct(
            List.of(
                Field.of("odd", Type.unsupported("tensor")),
                Field.of("tags", Type.map(STRING, STRING))));
    List<Vector> vectors =
        List.of(
            column(1, 2, 3, 4, 5),
            column(
                new VariantValue(
                    Map.of(
                        "kind",
                        "sale",
                        "n",
                        5L,
                        "order",
                        List.of(Map.of("date", "2024-03-31T10:00:00Z")))),
                new VariantValue(Map.of("kind", "sale", "n", new BigDecimal("5.5"), "paid", true)),
                new VariantValue(Map.of("kind", "note", "n", "private")),
                new VariantValue(Collections.singletonMap("n", null))),
            column(Arrays.asList(null, List.of(Map.entry("a`b'c", "x")))),
            column(LocalTime.parse("12:00:00.5"), LocalTime.NOON),
            column(Instant.EPOCH.plusNanos(1), Instant.EPOCH),
            column(1L),
            column((Object) new byte[] {1}),
            column());
    LakeTable filtered =
        new MemoryTable(
                field("id", Kind.INT),
                field("v", Kind.VARIANT),
                Field.of("s", struct),
                field("at", Kind.TIME),
                field("nanos", Kind.TIMESTAMP_NANOS),
                field("span", Kind.DAY_TIME_INTERVAL),
                field("shape", Kind.GEOSPATIAL),
                field("void", Kind.VOID))
            .add(new Batch(5, vectors), bounds)
            .filtered(sql, LocalDate.of(2024, 3, 31));
    return MemoryTable.firstColumn(filtered, MemoryTable.slices(filtered));
  }

  /** The first rows' values. The other rows are null. */
  private static Vector column(Object... values) {
    return new Vector.Boxed(Arrays.copyOf(values, 5));
  }
}
