package io.lakesync.core.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakesync.core.segment.DictionaryBuilder.Ranked;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Arrays;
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

  private <T extends Comparable<T>> void check(StoredType type, Supplier<T> values)
      throws IOException {
    check(type, Stream.generate(values).limit(VALUES).toList());
  }

  private <T extends Comparable<T>> void check(StoredType type, List<T> values) throws IOException {
    try (ColumnSpoolFile spool = new ColumnSpoolFile(folder.resolve("spool"))) {
      DictionaryBuilder entries = DictionaryBuilder.of(type, spool.out());
      ColumnSpoolFile.Track track = spool.newTrack();
      int[] codes = new int[values.size()];
      for (int from = 0; from < codes.length; from += 1000) {
        long start = spool.out().position();
        for (int i = from; i < Math.min(codes.length, from + 1000); i++) {
          codes[i] = entries.add(values.get(i));
        }
        track.claimFrom(start);
      }
      spool.out().flush();
      check(entries.rank(track, true), codes, values);
      check(entries.rank(track, false), codes, values);
    }
  }

  private static <T extends Comparable<T>> void check(Ranked ranked, int[] codes, List<T> values) {
    SortedDictionary dictionary = ranked.dictionary();
    assertThat(IntStream.range(0, dictionary.size()).mapToObj(dictionary::value).toList())
        .isEqualTo(List.copyOf(new TreeSet<>(values)));
    assertThat(Arrays.stream(codes).mapToObj(code -> dictionary.value(ranked.ids()[code])).toList())
        .isEqualTo(values);
  }
}
