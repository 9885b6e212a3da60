package io.lakesync.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakesync.testing.Mirror;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Times filters, groups and sums on two mirrors of lineitem, which must give the same answers. */
record LineItemQueryMix(MaskingCluster cluster, Mirror masked, Mirror rebuilt) {
  private static final int WARM_UP_ROUNDS = 2;
  private static final int TIMED_ROUNDS = 7;

  /** Sums of doubles depend on the order of the rows. One row among millions changes them more. */
  private static final double ROUNDING = 1e-10;

  /** Dates are days since 1970. */
  private static final List<Query> QUERIES =
      List.of(
          new Query("a sum of all rows", "SUM(extendedprice)", ""),
          new Query(
              "groups of all rows",
              "shipmode, SUM(quantity)",
              "GROUP BY shipmode ORDER BY shipmode"),
          new Query("a filter by scan", "COUNT(*), SUM(extendedprice)", "WHERE quantity > 45"),
          new Query(
              "a filter by inverted index",
              "COUNT(*), SUM(extendedprice)",
              "WHERE shipmode = 'AIR'"),
          new Query("one order, by bloom filter", "COUNT(*), SUM(quantity)", "WHERE orderkey = 7"),
          new Query(
              "a month's top suppliers, by range index",
              "suppkey, SUM(quantity)",
              "WHERE shipdate BETWEEN 9496 AND 9526"
                  + " GROUP BY suppkey ORDER BY SUM(quantity) DESC, suppkey"),
          new Query(
              "groups after TPC-H's query 1",
              "returnflag, linestatus, SUM(extendedprice), COUNT(*)",
              "WHERE shipdate <= 10471"
                  + " GROUP BY returnflag, linestatus ORDER BY returnflag, linestatus"),
          new Query(
              "TPC-H's query 6",
              "SUM(extendedprice * discount)",
              "WHERE shipdate BETWEEN 8766 AND 9130"
                  + " AND discount BETWEEN 0.05 AND 0.07 AND quantity < 24"));

  private record Query(String name, String select, String clauses) {}

  private record Answer(JsonNode rows, double millis) {}

  private record AnswerPair(Answer masked, Answer rebuilt) {}

  /** Prints each query's median times, and returns the geometric mean of masked over rebuilt. */
  double timeRatio() {
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      for (Query query : QUERIES) {
        askBoth(query, round);
      }
    }
    double logarithms = 0;
    for (Query query : QUERIES) {
      List<AnswerPair> answers = new ArrayList<>();
      for (int round = 0; round < TIMED_ROUNDS; round++) {
        answers.add(askBoth(query, round));
      }
      double withMasks = Median.of(answers, pair -> pair.masked().millis());
      double without = Median.of(answers, pair -> pair.rebuilt().millis());
      System.out.printf(
          Locale.ROOT,
          "%s: masked %.1f ms, rebuilt %.1f ms, %.2f times as long%n",
          query.name(),
          withMasks,
          without,
          withMasks / without);
      logarithms += Math.log(withMasks / without);
    }
    return Math.exp(logarithms / QUERIES.size());
  }

  /** The mirrors take turns to go first. */
  private AnswerPair askBoth(Query query, int round) {
    boolean maskedFirst = round % 2 == 0;
    Answer first = ask(query, maskedFirst ? masked : rebuilt);
    Answer second = ask(query, maskedFirst ? rebuilt : masked);
    AnswerPair pair = maskedFirst ? new AnswerPair(first, second) : new AnswerPair(second, first);
    if (first.rows().isEmpty() || !areEqual(first.rows(), second.rows())) {
      throw new IllegalStateException("The answers to " + query + " are empty or differ: " + pair);
    }
    return pair;
  }

  private Answer ask(Query query, Mirror mirror) {
    String sql =
        "SELECT %s FROM %s %s LIMIT 10".formatted(query.select(), mirror.name(), query.clauses());
    long start = System.nanoTime();
    JsonNode rows = cluster.query(sql);
    return new Answer(rows, (System.nanoTime() - start) / 1e6);
  }

  private static boolean areEqual(JsonNode one, JsonNode other) {
    if (one.isArray()) {
      return one.size() == other.size()
          && IntStream.range(0, one.size()).allMatch(i -> areEqual(one.get(i), other.get(i)));
    }
    return one.isFloatingPointNumber()
        ? Math.abs(one.asDouble() - other.asDouble()) <= ROUNDING * Math.abs(one.asDouble())
        : one.equals(other);
  }
}
