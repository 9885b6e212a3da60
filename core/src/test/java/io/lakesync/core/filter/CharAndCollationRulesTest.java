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
import io.lakesync.lake.api.Vector;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CharAndCollationRulesTest {
  private static final Type CHAR = Type.character(4);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          c = 'ab'                     | [1, 2]
          'ab      ' = c               | [1, 2]
          c <> 'ab'                    | [3, 4, 5, 7]
          c IN ('ab', 'abcd ')         | [1, 2, 3]
          c IS NOT DISTINCT FROM 'ab ' | [1, 2]
          c = ''                       | [5]
          c IS NULL                    | [6]
          """)
  void aCharColumnEqualsAConstantWhateverTheirPadding(String sql, String ids) {
    LakeTable filtered = table(CHAR).filtered(sql, LocalDate.EPOCH);
    assertThat(MemoryTable.firstColumn(filtered, MemoryTable.slices(filtered))).hasToString(ids);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          c > 'ab'        | "c" of type char(4)
          c LIKE 'ab'     | by =, <> or IN
          plain = c       | "c" of type char(4)
          c = plain       | "c" of type char(4)
          s.loose = 'a'   | "s.loose"
          loose = 'a'     | "loose" of type string collate spark.UTF8_LCASE
          loose IN ('a')  | a plain STRING column
          'a' < loose     | "loose"
          loose LIKE 'a%' | "loose"
          """)
  void otherComparisonsOfSuchTextAreRefusedByName(String sql, String words) {
    List<Field> columns =
        List.of(
            Field.of("c", CHAR),
            field("plain", Kind.STRING),
            Field.of("s", Type.struct(List.of(Field.of("loose", Type.collated("icu.de"))))),
            Field.of("loose", Type.collated("spark.UTF8_LCASE")));
    assertThatThrownBy(() -> new RowFilter(sql, columns, LocalDate.EPOCH))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(words);
  }

  private static MemoryTable table(Type type) {
    Object[] ids = {1, 2, 3, 4, 5, 6, 7};
    Object[] texts = {"ab  ", "ab", "abcd", " ab ", "    ", null, "ab\t "};
    return new MemoryTable(field("id", Kind.INT), Field.of("c", type))
        .add(
            new Batch(7, List.of(new Vector.Boxed(ids), new Vector.Boxed(texts))),
            List.of(Bounds.UNKNOWN, new Bounds("    ", "abcd", true, true)));
  }
}
