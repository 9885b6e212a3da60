package io.lakesync.testing.current.masks;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random queries of an {@link IndexedTable}. A seed always gives the same ones. */
public final class QueryGenerator {
  private static final List<String> KEYS = List.of("batch", "city", "code", "amount", "plain");
  private static final List<String> COLUMNS =
      List.of("id", "batch", "city", "code", "amount", "price", "plain", "note");
  private static final Set<String> NULLABLE = Set.of("city", "price", "plain");
  private static final List<String> NUMBERS = List.of("id", "batch", "amount", "price", "plain");

  private final Random random;
  private final boolean multiStage;
  private boolean nullHandling;

  /**
   * @param multiStage whether the queries are for the multi-stage engine, which has joins but
   *     treats lists differently
   */
  public QueryGenerator(long seed, boolean multiStage) {
    this.random = new Random(seed);
    this.multiStage = multiStage;
  }

  public GeneratedQuery next() {
    nullHandling = chance(2);
    return switch (random.nextInt(multiStage ? 11 : 10)) {
      case 0, 1, 2 -> query("SELECT " + aggregation(), 1, true);
      case 3, 4 -> groups();
      case 5, 6 -> distinct();
      case 7 -> query("SELECT id, " + pick(COLUMNS) + from(), limit(), false);
      case 8, 9 -> orderedSelection();
      default -> join();
    };
  }

  private GeneratedQuery groups() {
    List<String> keys = !multiStage && chance(6) ? List.of(pick("tags", "scores")) : some(KEYS);
    String sql =
        "SELECT %1$s, %2$s GROUP BY %1$s".formatted(String.join(", ", keys), aggregation());
    return chance(2)
        ? query(sql + orderBy(keys), limit(), true)
        : query(sql, GeneratedQuery.ALL, false);
  }

  private GeneratedQuery distinct() {
    List<String> columns = some(COLUMNS);
    String sql = "SELECT DISTINCT " + String.join(", ", columns) + from();
    return chance(2) ? query(sql + orderBy(columns), limit(), true) : query(sql, limit(), false);
  }

  /** Rows that tie in the order are equal, or else the id decides. */
  private GeneratedQuery orderedSelection() {
    List<String> order = new ArrayList<>(chance(3) ? List.of("batch") : some(COLUMNS));
    // Pinot skips segments by the first column's bounds, and fails on any table if that has nulls.
    if (nullHandling && NULLABLE.contains(order.get(0))) {
      order.remove("batch");
      order.add(0, "batch");
    }
    List<String> selected = new ArrayList<>(order);
    if (chance(2) && !order.contains("id")) {
      order.add("id");
      selected.add("id");
      selected.add("doc");
    }
    return query("SELECT " + String.join(", ", selected) + from() + orderBy(order), limit(), true);
  }

  private GeneratedQuery join() {
    return query(
        "SELECT COUNT(*), SUM(a.amount) FROM (SELECT amount, code%s) a JOIN (SELECT DISTINCT code%s) b ON a.code = b.code"
            .formatted(from(), from()),
        1,
        true);
  }

  private String aggregation() {
    String aggregates = aggregates();
    String from = from();
    while (pinotMiscounts(aggregates, from)) {
      from = from();
    }
    return aggregates + from;
  }

  /**
   * On any table, Pinot gets an aggregate's FILTER wrong if the query's own filter has a NOT. And a
   * lone COUNT of an AND takes nulls for matches if it can be answered from bitmaps.
   */
  private boolean pinotMiscounts(String aggregates, String from) {
    return (aggregates.contains("FILTER") && from.contains("NOT ("))
        || (nullHandling
            && aggregates.matches("COUNT\\([\\w*]+\\)")
            && from.contains(" AND ")
            && NULLABLE.stream().anyMatch(from::contains));
  }

  private String aggregates() {
    return Stream.generate(
            () -> aggregate() + (chance(6) ? " FILTER (WHERE " + filter(1) + ")" : ""))
        .limit(chance(2) ? 1 : 3)
        .collect(Collectors.joining(", "));
  }

  private String aggregate() {
    return switch (random.nextInt(multiStage ? 7 : 9)) {
      case 0, 1 -> "COUNT(*)";
      case 2 -> "SUM(amount)";
      case 3, 4 -> pick("MIN", "MAX", "SUM", "AVG") + "(" + pick(NUMBERS) + ")";
      case 5 -> "COUNT(" + pick(COLUMNS) + ")";
      case 6 -> "DISTINCTCOUNT(" + pick(KEYS) + ")";
      case 7 ->
          pick("MINMAXRANGE", "DISTINCTSUM", "DISTINCTCOUNTHLL")
              + "("
              + pick("amount", "batch")
              + ")";
      default -> pick("MINMV", "MAXMV", "SUMMV", "COUNTMV", "DISTINCTCOUNTMV") + "(scores)";
    };
  }

  private String from() {
    return " FROM $T" + (chance(3) ? "" : " WHERE " + filter(2));
  }

  private String filter(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(8)) {
      case 4, 5 -> "(" + filter(depth - 1) + " AND " + filter(depth - 1) + ")";
      case 6 -> "(" + filter(depth - 1) + " OR " + filter(depth - 1) + ")";
      case 7 -> negation(depth - 1);
      default -> predicate();
    };
  }

  /** On any table, whether Pinot's NOT matches a null depends on the plan that it picks. */
  private String negation(int depth) {
    String negated = filter(depth);
    while (nullHandling && NULLABLE.stream().anyMatch(negated::contains)) {
      negated = filter(depth);
    }
    return "NOT (" + negated + ")";
  }

  private String predicate() {
    int amount = random.nextInt(-20, IndexedTable.AMOUNTS + 20);
    return switch (random.nextInt(multiStage ? 13 : 16)) {
      case 0 -> "batch " + comparison() + " " + random.nextInt(-2, IndexedTable.BATCHES + 2);
      case 1 -> "city " + pick("=", "<>") + " '" + word() + "'";
      case 2 -> "city %s ('%s', '%s')".formatted(pick("IN", "NOT IN"), word(), word());
      case 3 -> "amount " + comparison() + " " + amount;
      case 4 -> "price BETWEEN %s AND %s".formatted(amount / 4.0, amount / 4.0 + 9);
      case 5 -> "plain " + comparison() + " " + random.nextInt(17);
      case 6 -> "id " + comparison() + " " + random.nextInt(3000);
      case 7 -> "code = '" + word() + random.nextInt(10) + "'";
      case 8 -> "REGEXP_LIKE(code, '" + word() + ".*')";
      case 9 -> "TEXT_MATCH(note, '" + word() + "')";
      case 10 -> "JSON_MATCH(doc, '\"$.kind\" = ''" + word() + "''')";
      case 11 -> pick("city", "price", "plain") + pick(" IS NULL", " IS NOT NULL");
      case 12 -> "amount + batch " + comparison() + " " + amount;
      case 13 -> "tags = '" + word() + "'";
      case 14 -> "scores " + comparison() + " " + random.nextInt(24);
      default -> "ST_DISTANCE(place, ST_POINT(0.5, 0.5, 1)) < " + random.nextInt(5_000, 50_000);
    };
  }

  private GeneratedQuery query(String sql, int limit, boolean ordered) {
    StringBuilder options = new StringBuilder();
    options.append("SET useMultistageEngine = ").append(multiStage);
    options.append("; SET enableNullHandling = ").append(nullHandling).append("; ");
    for (String option :
        List.of(
            "skipUpsert = true",
            "skipUpsertView = true",
            "skipUpsertDelete = true",
            "useStarTree = true",
            "allowReverseOrder = true",
            "useIndexBasedDistinctOperator = true",
            "AndScanReordering = true",
            "skipIndexes = 'city=inverted&amount=range'")) {
      if (chance(4)) {
        options.append("SET ").append(option).append("; ");
      }
    }
    return new GeneratedQuery(options.toString(), sql, limit, ordered);
  }

  private String orderBy(List<String> columns) {
    return columns.stream()
        .map(column -> column + pick("", " DESC"))
        .collect(Collectors.joining(", ", " ORDER BY ", ""));
  }

  /** Some limits are near a segment's size, where Pinot begins to need another segment. */
  private int limit() {
    return chance(5) ? random.nextInt(200, 1500) : random.nextInt(1, 30);
  }

  private String comparison() {
    return pick("=", "<>", "<", "<=", ">", ">=");
  }

  private String word() {
    return chance(6) ? IndexedTable.ERASED : IndexedTable.word(random);
  }

  /** One or two of them. */
  private List<String> some(List<String> columns) {
    return Stream.generate(() -> pick(columns)).limit(chance(3) ? 2 : 1).distinct().toList();
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
