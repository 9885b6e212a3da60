package io.lakesync.core.segment;

import static java.lang.Integer.signum;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Columns large enough for every pass of the sorts, against the JDK's own order. */
class DictionaryBuilderTest {
  private static final int VALUES = 60_000;
  private static final List<String> PIECES =
      List.of(
          "", "\0", "a", "b", "é", "\uD7FF", "\uE000", "\uFFFF", "😀", "😁", "0123456789abcdef");

  private final Random random = new Random(1);

  @TempDir Path folder;

  @Test
  void wholeNumbersOfEveryRange() throws IOException {
    check(StoredType.LONG, () -> random.nextLong() >> random.nextInt(64));
    check(StoredType.LONG, () -> Long.MAX_VALUE - random.nextInt(200_000));
    check(StoredType.LONG, () -> Long.MIN_VALUE + random.nextInt(200_000));
    check(StoredType.LONG, () -> random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE);
    check(StoredType.INT, () -> random.nextInt(300) - 150);
  }

  @Test
  void doublesWithBothZerosAndNan() throws IOException {
    List<Double> odd = List.of(0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE);
    check(
        StoredType.DOUBLE,
        () ->
            random.nextInt(50) == 0 ? odd.get(random.nextInt(odd.size())) : random.nextGaussian());
  }

  @Test
  void stringsInTheOrderOfUtf16() throws IOException {
    check(
        StoredType.STRING,
        () ->
            random
                .ints(random.nextInt(9), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining()));
  }

  @Test
  void valuesThatComeAgainOnlyAfterManyOthers() throws IOException {
    List<BigDecimal> decimals =
        IntStream.range(0, VALUES)
            .mapToObj(
                i -> BigDecimal.valueOf(i % 25_000 - 9000, 2).multiply(BigDecimal.TEN.pow(i % 20)))
            .toList();

    check(StoredType.BIG_DECIMAL, decimals);
    check(
        StoredType.BIG_DECIMAL,
        Stream.concat(decimals.stream(), Stream.of(new BigDecimal("0.001"))).toList());
    check(StoredType.STRING, decimals.stream().map(BigDecimal::toString).toList());
  }

  @Test
  void stringsThatDifferOnlyAfterAMegabyte() throws IOException {
    String start = "x".repeat(1 << 20);
    check(StoredType.STRING, List.of(start + "b", start, start + "a", start + "b"));
  }

  @Test
  void decimalsOfEveryWidth() throws IOException {
    check(
        StoredType.BIG_DECIMAL,
        () ->
            new BigDecimal(new BigInteger(random.nextInt(1, 127), random), 3)
                .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1)));
  }

  @Test
  void decimalsThatFitALong() throws IOException {
    check(
        StoredType.BIG_DECIMAL,
        () -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 4));
    check(StoredType.BIG_DECIMAL, () -> BigDecimal.valueOf(random.nextInt(90_000) - 40_000, -2));
  }

  @Test
  void equalDecimalsOfDifferentScalesShareAnId() throws IOException {
    check(
        StoredType.BIG_DECIMAL,
        () -> BigDecimal.valueOf(random.nextInt(3000), 1).setScale(random.nextInt(1, 6)));
  }

  private <T extends Comparable<T>> void check(StoredType type, Supplier<T> values)
      throws IOException {
    check(type, Stream.generate(values).limit(VALUES).toList());
  }

  private <T extends Comparable<T>> void check(StoredType type, List<T> values) throws IOException {
    try (ColumnSpoolFile spool = new ColumnSpoolFile(folder.resolve("spool"))) {
      DictionaryBuilder entries = DictionaryBuilder.of(type, spool);
      int[] codes = new int[values.size()];
      for (int i = 0; i < codes.length; i++) {
        codes[i] = entries.add(values.get(i));
        if (i % 1000 == 999 || i == codes.length - 1) {
          entries.endChunk();
        }
      }
      spool.flush();
      List<T> distinct = List.copyOf(new TreeSet<>(values));
      // All at once, and then in several runs that are merged on disk.
      for (long heap : List.of(Long.MAX_VALUE, entries.heapToRank() / 3)) {
        try (ScratchMemory scratch = new ScratchMemory(folder.resolve("scratch"), heap)) {
          ValuesWithEntryIds<SortedDictionary> ranked = entries.rank(scratch);
          assertThat(ranked.ids().isDirect()).isEqualTo(heap != Long.MAX_VALUE);
          checkValues(ranked.values(), IntStream.range(0, ranked.values().size()), distinct);
          checkValues(ranked.values(), Arrays.stream(codes).map(ranked.ids()::get), values);
          if (type == StoredType.STRING) {
            checkUnsorted(
                ((VarLengthDictionaryBuilder) entries).unsorted(scratch).values(), values);
          }
        }
      }
    }
  }

  private static <T extends Comparable<T>> void checkUnsorted(
      ColumnValuesById raw, List<T> values) {
    checkValues(raw, IntStream.range(0, raw.size()), values);
    assertThat(raw.cardinality()).isEqualTo(new HashSet<>(values).size());
    assertThat(IntStream.range(1, raw.size()).map(id -> signum(raw.compare(id - 1, id))).toArray())
        .isEqualTo(
            IntStream.range(1, raw.size())
                .map(id -> signum(values.get(id - 1).compareTo(values.get(id))))
                .toArray());
  }

  @SuppressWarnings("unchecked") // The values are of the class that was added.
  private static <T extends Comparable<T>> void checkValues(
      ColumnValuesById values, IntStream ids, List<T> expected) {
    List<T> actual = ids.mapToObj(id -> (T) values.value(id)).toList();
    assertThat(actual.size()).isEqualTo(expected.size());
    assertThat(
            IntStream.range(0, actual.size())
                .filter(i -> actual.get(i).compareTo(expected.get(i)) != 0)
                .findFirst())
        .as("the first place with a wrong value")
        .isEmpty();
  }
}
