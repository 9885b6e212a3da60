package io.lakesync.core.filter;

import static io.lakesync.core.filter.MemoryTable.field;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.lake.api.Batch;
import io.lakesync.lake.api.Bounds;
import io.lakesync.lake.api.Field;
import io.lakesync.lake.api.LakeTable;
import io.lakesync.lake.api.Slice;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.Vector;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random filters on random slices, whose bounds are as tight or as loose as a source may give. */
class SliceSkippingTest {
  private static final LocalDate DAY = LocalDate.of(2024, 1, 10);
  private static final int SLICES = 12;

  /**
   * Each column's values, in the order that {@link Bounds} names, and constants to compare with.
   */
  private record Sample(Field field, List<Object> values, List<String> constants) {}

  private static final List<String> DAYS =
      List.of(
          "current_date",
          "current_date - 2",
          "date_add(current_date, 1)",
          "DATE '2024-01-09'",
          "NULL");
  private static final List<Sample> SAMPLES =
      List.of(
          new Sample(
              field("n", Kind.LONG),
              List.of(-3L, 0L, 1L, 2L, (1L << 53) + 1),
              List.of("0", "1", "1.5", "-3", "9007199254740992e0", "NULL")),
          new Sample(
              field("f", Kind.DOUBLE),
              List.of(Double.NEGATIVE_INFINITY, -0.0, 0.0, 1.5, Double.NaN),
              List.of("0", "1.5", "2", "CAST('NaN' AS DOUBLE)")),
          new Sample(
              field("s", Kind.STRING),
              List.of("", "a", "ab", "b", "\uFFFD", "😀"),
              List.of("''", "'a'", "'aa'", "'\uFFFD'", "'😀'")),
          new Sample(
              field("d", Kind.DATE),
              IntStream.range(-3, 4).<Object>mapToObj(DAY::plusDays).toList(),
              DAYS),
          new Sample(
              field("t", Kind.TIMESTAMP),
              IntStream.range(-4, 5)
                  .<Object>mapToObj(
                      i -> DAY.atStartOfDay().plusHours(12L * i).toInstant(ZoneOffset.UTC))
                  .toList(),
              DAYS),
          new Sample(
              field("ds", Kind.STRING),
              List.of("2024-01-08", "2024-01-10", "2024-01-1x", "2024-1-7", "2025"),
              DAYS));

  private final Random random = new Random(7);

  @Test
  void skippingChangesNoRowAndAnIdAlwaysStandsForTheSameRows() {
    int skipped = 0;
    int carriedOver = 0;
    for (int round = 0; round < 300; round++) {
      MemoryTable table = table();
      String sql = predicate(3);
      Map<String, List<Object>> rowsById = new HashMap<>();
      for (LocalDate day : DAY.minusDays(2).datesUntil(DAY.plusDays(3)).toList()) {
        LakeTable filtered = table.filtered(sql, day);
        List<Slice> kept = MemoryTable.slices(filtered);
        assertThat(MemoryTable.firstColumn(filtered, kept))
            .as("%s on %s", sql, day)
            .isEqualTo(MemoryTable.firstColumn(filtered, MemoryTable.slices(table)));
        skipped += SLICES - kept.size();
        for (Slice slice : kept) {
          List<Object> rows = MemoryTable.firstColumn(filtered, List.of(slice));
          carriedOver += sql.contains("current_date") && rowsById.containsKey(slice.id()) ? 1 : 0;
          assertThat(rowsById.computeIfAbsent(slice.id(), id -> rows)).as(sql).isEqualTo(rows);
        }
      }
    }
    assertThat(skipped).isGreaterThan(1500);
    assertThat(carriedOver).isGreaterThan(1500);
  }

  private String predicate(int depth) {
    if (depth > 0 && random.nextInt(3) > 0) {
      String form =
          pick(List.of("(A AND B)", "(A OR B)", "(NOT A)", "(A IS NOT TRUE)", "(A IS FALSE)"));
      return fill(form, predicate(depth - 1), predicate(depth - 1));
    }
    Sample sample = pick(SAMPLES);
    String name = sample.field.name();
    List<String> forms =
        new ArrayList<>(
            List.of(
                "= A",
                "<> A",
                "< A",
                "<= A",
                "> A",
                ">= A",
                "BETWEEN A AND B",
                "IS NULL",
                "IS DISTINCT FROM A"));
    if (!name.equals("ds")) {
      forms.addAll(List.of("IN (A, B)", "NOT IN (A, B)"));
    }
    if (name.equals("s")) {
      forms.addAll(List.of("LIKE 'a%'", "NOT LIKE 'a_'", "LIKE '%b'"));
    }
    if (name.equals("t")) {
      forms.add("< d");
    }
    return "("
        + name
        + " "
        + fill(pick(forms), pick(sample.constants), pick(sample.constants))
        + ")";
  }

  private static String fill(String form, String a, String b) {
    return Pattern.compile("\\b[AB]\\b")
        .matcher(form)
        .replaceAll(hole -> Matcher.quoteReplacement(hole.group().equals("A") ? a : b));
  }

  private MemoryTable table() {
    MemoryTable table =
        new MemoryTable(
            Stream.concat(Stream.of(field("id", Kind.INT)), SAMPLES.stream().map(Sample::field))
                .toArray(Field[]::new));
    for (int slice = 0; slice < SLICES; slice++) {
      int rows = 1 + random.nextInt(4);
      List<Vector> vectors =
          new ArrayList<>(
              List.of(
                  new Vector.Boxed(
                      IntStream.range(0, rows).map(row -> random.nextInt()).boxed().toArray())));
      List<Bounds> bounds = new ArrayList<>(List.of(Bounds.UNKNOWN));
      for (Sample sample : SAMPLES) {
        int low = random.nextInt(sample.values.size());
        int high = Math.min(low + random.nextInt(3), sample.values.size() - 1);
        boolean nulls = random.nextInt(3) == 0;
        boolean values = !nulls || random.nextInt(4) > 0;
        int[] codes = new int[rows];
        Arrays.setAll(
            codes,
            row -> !values || (nulls && random.nextBoolean()) ? -1 : random.nextInt(low, high + 1));
        vectors.add(new Vector.Coded(codes, new Vector.Boxed(sample.values.toArray())));
        bounds.add(
            new Bounds(
                orUnknown(sample.values.get(low)),
                orUnknown(sample.values.get(high)),
                nulls,
                values));
      }
      table.add(new Batch(rows, vectors), bounds);
    }
    return table;
  }

  private Object orUnknown(Object limit) {
    return random.nextInt(6) == 0 ? null : limit;
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
