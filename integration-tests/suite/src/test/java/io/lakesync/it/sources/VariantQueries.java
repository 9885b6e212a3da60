package io.lakesync.it.sources;

import java.util.List;
import java.util.stream.Collectors;

/** Spark 4 queries that make rows with variants. Any 30 ids in a row give every sort of value. */
public final class VariantQueries {
  private static final List<String> VALUES =
      List.of(
          "NULL",
          "parse_json('null')",
          "true",
          "false",
          "-128Y",
          "32767S",
          "-2147483648",
          "9223372036854775807L",
          "1.1F",
          "1.0E-7D",
          "double('NaN')",
          "float('-Infinity')",
          "-0.0D",
          "1.50BD",
          "123456789012.345600BD",
          "12345678901234567890123456.789012345678BD",
          "100BD",
          "0.000000001BD",
          "DATE'1969-12-31'",
          "TIMESTAMP'2024-02-29 01:02:03.456789'",
          "TIMESTAMP'1500-01-01 00:00:00'",
          "TIMESTAMP_NTZ'1969-12-31 23:59:59.9'",
          "X'7e3f3e21'",
          "''",
          "'é\"\\\\\\n😀'",
          "repeat('long ', 120)",
          "parse_json('[]')",
          "parse_json('{}')",
          "parse_json('[1, null, \"a\", [2.5], {\"b\": {}}]')",
          // UTF-8 and UTF-16 put the first two keys in opposite orders.
          "parse_json('{\"😀\": 1, \"～\": 2, \"b\": null, \"a.b\": 1e300}')");

  /** Each field but {@code any} has one type, so writers give it a typed column when they shred. */
  private static final String OBJECT =
      """
      to_variant_object(named_struct(
        'any', scalar, 'n', id * 1000, 'ok', id % 2 = 0, 'f', float(id / 4), 'd', double(id / 3),
        'price', CAST(id * 1.5 AS DECIMAL(9, 2)), 'wide', CAST(id + 0.125 AS DECIMAL(30, 20)),
        'day', date_add(DATE'1969-11-20', int(id)), 'at', timestamp_micros(id * 1001),
        'ntz', CAST(timestamp_micros(-id * 1001) AS TIMESTAMP_NTZ), 'bytes', binary(string(id)),
        'user', named_struct('name', IF(id % 5 = 0, NULL, concat('u', id))),
        'tags', array('a', NULL, string(id))))
      """;

  private VariantQueries() {}

  /**
   * Rows in which {@code scalar} is any value, and {@code v} is an object, a SQL null or a variant
   * null. The columns {@code nest}, {@code items} and {@code tags} hold both within a struct, a
   * list and a map.
   */
  public static String objects(int from, int to) {
    return rows(from, to, "IF(id % 2 = 0, NULL, parse_json('null'))");
  }

  /** The same, except that every seventh {@code v} may be any value. */
  public static String mixed(int from, int to) {
    return rows(from, to, "scalar");
  }

  private static String rows(int from, int to, String everySeventh) {
    String values =
        VALUES.stream()
            .map(value -> "CAST(" + value + " AS VARIANT)")
            .collect(Collectors.joining(", "));
    return """
    SELECT id, scalar, v, named_struct('k', id, 'v', v) AS nest,
      array(v, NULL, scalar) AS items, map('v', v, 'scalar', scalar) AS tags
    FROM (SELECT *, IF(id %% 7 = 5, %s, %s) AS v
      FROM (SELECT id, array(%s)[int(id %% %s)] AS scalar FROM range(%s, %s)))
    """
        .formatted(everySeventh, OBJECT, values, VALUES.size(), from, to);
  }
}
