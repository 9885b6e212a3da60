package io.lakesync.it.builders;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;

/**
 * A sort of source column.
 *
 * @param stored its Parquet field, with %s for the name
 * @param targets the Pinot types that can hold it, each with [] or a time format if it has one
 */
record SourceColumnKind(DataType type, String stored, Filler filler, List<String> targets) {
  interface Filler {
    void add(Group row, String field, Random random);
  }

  private static final List<String> PIECES =
      List.of(
          "",
          "a",
          "b",
          "\0",
          " ",
          ",",
          "'",
          "${x}",
          "\\",
          "é",
          "ı",
          "\uD7FF",
          "\uE000",
          "\uFFFD",
          "\uFFFF",
          "😀",
          "😁",
          "\uDBFF\uDFFF",
          "null",
          "a long shared start, ");
  private static final List<String> TIMES =
      List.of(
          "TIMESTAMP",
          "LONG 1:MILLISECONDS:EPOCH",
          "LONG 1:MICROSECONDS:EPOCH",
          "LONG 15:MINUTES:EPOCH",
          "LONG 2:DAYS:EPOCH",
          "INT 1:DAYS:EPOCH",
          "STRING 1:DAYS:SIMPLE_DATE_FORMAT:yyyy-MM-dd");
  private static final List<String> DECIMALS =
      List.of("BIG_DECIMAL", "BIG_DECIMAL", "DOUBLE", "STRING");

  static final SourceColumnKind BOOLEAN =
      of(BooleanType.BOOLEAN, "boolean %s", (g, f, r) -> g.add(f, r.nextBoolean()), "BOOLEAN");
  static final SourceColumnKind INT =
      of(
          IntegerType.INTEGER,
          "int32 %s",
          (g, f, r) -> g.add(f, (int) whole(r, 32)),
          "INT",
          "LONG",
          "DOUBLE",
          "BIG_DECIMAL");
  static final SourceColumnKind DOUBLE =
      of(DoubleType.DOUBLE, "double %s", (g, f, r) -> g.add(f, real(r)), "DOUBLE");
  static final SourceColumnKind STRING =
      of(StringType.STRING, "binary %s (STRING)", (g, f, r) -> g.add(f, text(r)), "STRING");
  static final SourceColumnKind LONG =
      of(LongType.LONG, "int64 %s", (g, f, r) -> g.add(f, whole(r, 64)), "LONG", "BIG_DECIMAL");
  static final SourceColumnKind FLOAT =
      of(FloatType.FLOAT, "float %s", (g, f, r) -> g.add(f, (float) real(r)), "FLOAT", "DOUBLE");
  static final SourceColumnKind BINARY =
      of(BinaryType.BINARY, "binary %s", (g, f, r) -> g.add(f, text(r)), "BYTES");

  static final List<SourceColumnKind> ALL =
      List.of(
          BOOLEAN,
          INT,
          LONG,
          FLOAT,
          DOUBLE,
          STRING,
          STRING,
          STRING,
          BINARY,
          of(
              ShortType.SHORT,
              "int32 %s (INTEGER(16,true))",
              (g, f, r) -> g.add(f, (int) whole(r, 16)),
              "INT",
              "FLOAT"),
          of(DoubleType.DOUBLE, "double %s", (g, f, r) -> g.add(f, odd(r)), "DOUBLE"),
          new SourceColumnKind(
              new DecimalType(9, 2),
              "optional int32 %s (DECIMAL(9,2));",
              (g, f, r) -> g.add(f, (int) whole(r, 29)),
              DECIMALS),
          new SourceColumnKind(
              new DecimalType(18, 4),
              "optional int64 %s (DECIMAL(18,4));",
              (g, f, r) -> g.add(f, whole(r, 59)),
              DECIMALS),
          new SourceColumnKind(
              new DecimalType(38, 10),
              "optional fixed_len_byte_array(16) %s (DECIMAL(38,10));",
              (g, f, r) -> g.add(f, wide(r)),
              DECIMALS),
          new SourceColumnKind(
              DateType.DATE,
              "optional int32 %s (DATE);",
              (g, f, r) -> g.add(f, (int) whole(r, 16)),
              TIMES),
          new SourceColumnKind(
              TimestampType.TIMESTAMP,
              "optional int64 %s (TIMESTAMP(MICROS,true));",
              (g, f, r) -> g.add(f, whole(r, 53)),
              TIMES),
          new SourceColumnKind(
              TimestampType.TIMESTAMP,
              "optional int96 %s;",
              (g, f, r) ->
                  g.add(
                      f,
                      new NanoTime(
                          2_440_588 + (int) whole(r, 16), r.nextInt(86_400_000) * 1_000_000L)),
              TIMES),
          list(STRING, "STRING[]", "JSON"),
          list(INT, "INT[]", "LONG[]"),
          list(FLOAT, "FLOAT[]", "DOUBLE[]"),
          new SourceColumnKind(
              new StructType().add("n", LongType.LONG).add("s", StringType.STRING),
              "optional group %s { optional int64 n; optional binary s (STRING); }",
              (g, f, r) -> g.addGroup(f).append("n", whole(r, 64)).append("s", text(r)),
              List.of("JSON", "STRING")));

  private static SourceColumnKind of(
      DataType type, String stored, Filler filler, String... targets) {
    return new SourceColumnKind(type, "optional " + stored + ";", filler, List.of(targets));
  }

  private static SourceColumnKind list(SourceColumnKind element, String... targets) {
    return new SourceColumnKind(
        new ArrayType(element.type(), true),
        "optional group %s (LIST) { repeated group list { "
            + element.stored().formatted("element")
            + " } }",
        (row, field, random) -> {
          Group list = row.addGroup(field);
          for (int left = random.nextInt(4); left > 0; left--) {
            Group item = list.addGroup("list");
            if (random.nextInt(8) > 0) {
              element.filler().add(item, "element", random);
            }
          }
        },
        List.of(targets));
  }

  /** Of any size that fits the bits, and now and then the very least or greatest. */
  private static long whole(Random random, int bits) {
    long least = Long.MIN_VALUE >> (Long.SIZE - bits);
    return switch (random.nextInt(20)) {
      case 0 -> least;
      case 1 -> ~least;
      default -> random.nextLong() >> (Long.SIZE - 1 - random.nextInt(bits));
    };
  }

  private static double real(Random random) {
    return random.nextInt(30) == 0
        ? Math.copySign(Double.POSITIVE_INFINITY, random.nextGaussian())
        : random.nextGaussian() * Math.pow(10, random.nextInt(-5, 20));
  }

  private static double odd(Random random) {
    return List.of(Double.NaN, 0.0, -0.0, real(random)).get(random.nextInt(4));
  }

  private static Binary wide(Random random) {
    BigInteger value = new BigInteger(random.nextInt(1, 126), random);
    byte[] digits = (random.nextBoolean() ? value : value.negate()).toByteArray();
    byte[] bytes = new byte[16];
    Arrays.fill(bytes, (byte) (digits[0] >> 7));
    System.arraycopy(digits, 0, bytes, bytes.length - digits.length, digits.length);
    return Binary.fromConstantByteArray(bytes);
  }

  /** Now and then it is long, or cut in the middle of a character. */
  private static Binary text(Random random) {
    StringBuilder text = new StringBuilder(random.nextInt(100) == 0 ? "x".repeat(1500) : "");
    for (int left = random.nextInt(6); left > 0; left--) {
      text.append(PIECES.get(random.nextInt(PIECES.size())));
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    int length = random.nextInt(20) == 0 ? Math.max(0, bytes.length - 1) : bytes.length;
    return Binary.fromConstantByteArray(bytes, 0, length);
  }
}
