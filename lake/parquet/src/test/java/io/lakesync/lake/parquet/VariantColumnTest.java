package io.lakesync.lake.parquet;

import static io.lakesync.lake.parquet.ParquetTestFile.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.LakeException;
import io.lakesync.lake.api.Part;
import io.lakesync.lake.api.Type;
import io.lakesync.lake.api.Type.Kind;
import io.lakesync.lake.api.VariantValue;
import io.lakesync.lake.parquet.variant.ReencodedVariant;
import io.lakesync.lake.parquet.variant.VariantDecoder;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantJsonParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Variants that parquet-java encodes and shreds. Each is expected as the JSON beside it. */
class VariantColumnTest {
  private static final String UUID_TEXT = "f79c3e09-677c-4bbd-a479-3f349cb785e7";
  private static final byte[] NO_KEYS = {1, 0, 0};

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "optional boolean typed_value;",
        "optional int32 typed_value (INTEGER(8,true));",
        "optional int64 typed_value;",
        "optional float typed_value;",
        "optional double typed_value;",
        "optional int32 typed_value (DECIMAL(9,2));",
        "optional binary typed_value (DECIMAL(38,3));",
        "optional int32 typed_value (DATE);",
        "optional int64 typed_value (TIME(MICROS,false));",
        "optional int64 typed_value (TIMESTAMP(MICROS,true));",
        "optional int64 typed_value (TIMESTAMP(MICROS,false));",
        "optional int64 typed_value (TIMESTAMP(NANOS,true));",
        "optional int64 typed_value (TIMESTAMP(NANOS,false));",
        "optional binary typed_value;",
        "optional binary typed_value (STRING);",
        "optional fixed_len_byte_array(16) typed_value (UUID);",
        """
        optional group typed_value {
          required group b { optional binary value; optional int64 typed_value; }
          required group B { optional binary value; }
          required group list {
            optional binary value;
            optional group typed_value (LIST) { repeated group list {
              required group element { optional binary value; optional binary typed_value (STRING); }
            } }
          }
        }
        """
      })
  void howAVariantIsShreddedDoesNotChangeItsJson(String typedValue) throws IOException {
    Map<String, Variant> samples = samples();

    assertThat(write(typedValue, samples.values()).values(named("v", Kind.VARIANT)))
        .map(value -> ((VariantValue) value).toJson())
        .containsExactlyElementsOf(samples.keySet());
  }

  @Test
  void aVariantSurvivesBeingEncodedAgain() throws IOException {
    Map<String, Variant> samples = samples();

    assertThat(write("", samples.values()).values(named("v", Kind.VARIANT)))
        .map(value -> ReencodedVariant.of((VariantValue) value))
        .map(bytes -> VariantDecoder.decode("v", bytes.metadata(), bytes.value()).toJson())
        .containsExactlyElementsOf(samples.keySet());
  }

  @Test
  void aSqlNullIsNotAVariantsNull() throws IOException {
    ParquetTestFile file = file("");
    file.newRow();
    addRow(file, new byte[] {0});

    assertThat(file.write().values(named("v", Kind.VARIANT)))
        .containsExactly(null, new VariantValue(null));
  }

  @Test
  void aVariantThatNestsTooDeeplyIsRefused() throws IOException {
    Variant deep = VariantJsonParser.parseJson("[".repeat(499) + "1" + "]".repeat(499));
    VariantBuilder deeper = new VariantBuilder();
    var outer = deeper.startArray();
    outer.startArray().appendEncodedValue(deep.getValueBuffer());
    outer.endArray();
    deeper.endArray();

    assertThat(write("", List.of(deep)).values(named("v", Kind.VARIANT))).hasSize(1);
    assertRefused(write("", List.of(deeper.build())), "column \"v\"", "500 levels");
  }

  /** Both elements of each array point at the same bytes, which would make 2^30 strings. */
  @Test
  void aVariantThatDecodesToTooMuchIsRefused() throws IOException {
    ByteBuffer value = ByteBuffer.allocate(30 * 5 + 64);
    while (value.remaining() > 64) {
      value.put(new byte[] {3, 2, 0, 0, (byte) (value.remaining() - 5)});
    }
    value.put((byte) (63 << 2 | 1)); // The header of a string of 63 bytes.
    ParquetTestFile file = file("");
    addRow(file, value.array());

    assertRefused(file.write(), "column \"v\"", "64 MiB");
  }

  @Test
  void aVariantThatIsCutShortOrShreddedIntoAnotherTypeIsRefused() throws IOException {
    ParquetTestFile cut = file("");
    addRow(cut, new byte[] {3, 2, 0});
    assertRefused(cut.write(), "data.parquet", "damaged");

    ParquetTestFile unsigned = file("optional int32 typed_value (INTEGER(32,false));");
    unsigned.newRow();
    assertRefused(unsigned.write(), "column \"v\"", "typed_value");
  }

  @Test
  void aDeletedRowsVariantIsNotDecoded() throws IOException {
    ParquetTestFile file = file("");
    addRow(file, new byte[] {3, 2, 0}); // An array that is cut short.
    addRow(file, new byte[] {4}); // True.
    List<Object> values = new ArrayList<>();

    file.write()
        .read(
            Part.WHOLE,
            List.of(named("v", Kind.VARIANT)),
            row -> row == 0,
            batch -> ParquetTestFile.values(batch, 0, Type.of(Kind.VARIANT)).forEach(values::add));

    assertThat(values).containsExactly(new VariantValue(true));
  }

  /** Readers differ on such a key, and Spark refuses it even if its shredded columns are null. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aShreddedKeyThatIsAlsoInTheEncodedValueIsRefused(boolean shreddedValue) throws IOException {
    Variant object = VariantJsonParser.parseJson("{\"a\":1}");
    ParquetTestFile file =
        file("optional group typed_value { required group a { optional int64 typed_value; } }");
    Group a =
        file.newRow()
            .addGroup("v")
            .append("metadata", Binary.fromConstantByteBuffer(object.getMetadataBuffer()))
            .append("value", Binary.fromConstantByteBuffer(object.getValueBuffer()))
            .addGroup("typed_value")
            .addGroup("a");
    if (shreddedValue) {
      a.append("typed_value", 2L);
    }

    assertRefused(file.write(), "data.parquet", "damaged");
  }

  private static void assertRefused(ParquetTestFile file, String... words) {
    assertThatThrownBy(() -> file.values(named("v", Kind.VARIANT)))
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll(words);
  }

  private static Map<String, Variant> samples() throws IOException {
    Map<String, Variant> samples = new LinkedHashMap<>();
    for (String json :
        List.of(
            "null",
            "true",
            "-7",
            "9007199254740993",
            "\"é😀\\\"\\\\\\n\\u001F\"",
            "{}",
            "[]",
            "{\"B\":null,\"a\":{\"z\":[1]},\"b\":9007199254740993,\"list\":[\"x\",null,2]}",
            "{\"b\":\"no number\",\"list\":[]}")) {
      samples.put(json, VariantJsonParser.parseJson(json));
    }
    samples.put("1.1", variant(v -> v.appendFloat(1.1f)));
    samples.put("1.5E300", variant(v -> v.appendDouble(1.5e300)));
    samples.put("\"NaN\"", variant(v -> v.appendDouble(Double.NaN)));
    samples.put("100", variant(v -> v.appendDecimal(new BigDecimal("100.00"))));
    samples.put("0.00000001", variant(v -> v.appendDecimal(new BigDecimal("1E-8"))));
    String wide = "-12345678901234567890.123";
    samples.put(wide, variant(v -> v.appendDecimal(new BigDecimal(wide))));
    samples.put("\"1969-12-31\"", variant(v -> v.appendDate(-1)));
    samples.put("\"00:00:01.5\"", variant(v -> v.appendTime(1_500_000)));
    samples.put("\"1969-12-31 23:59:59.999999+00:00\"", variant(v -> v.appendTimestampTz(-1)));
    samples.put("\"1970-01-01 00:00:00\"", variant(v -> v.appendTimestampNtz(0)));
    samples.put(
        "\"1970-01-01 00:00:00.000000001+00:00\"", variant(v -> v.appendTimestampNanosTz(1)));
    samples.put("\"1969-12-31 23:59:59.999999999\"", variant(v -> v.appendTimestampNanosNtz(-1)));
    samples.put("\"AP8=\"", variant(v -> v.appendBinary(ByteBuffer.wrap(new byte[] {0, -1}))));
    samples.put('"' + UUID_TEXT + '"', variant(v -> v.appendUUID(UUID.fromString(UUID_TEXT))));
    return samples;
  }

  private static Variant variant(Consumer<VariantBuilder> content) {
    VariantBuilder builder = new VariantBuilder();
    content.accept(builder);
    return builder.build();
  }

  private ParquetTestFile file(String typedValue) {
    return new ParquetTestFile(
        folder,
        "optional group v { required binary metadata; optional binary value; %s }"
            .formatted(typedValue));
  }

  private ParquetTestFile write(String typedValue, Collection<Variant> variants)
      throws IOException {
    return file(typedValue).writeVariants(variants);
  }

  private static void addRow(ParquetTestFile file, byte[] value) {
    file.newRow()
        .addGroup("v")
        .append("metadata", Binary.fromConstantByteArray(NO_KEYS))
        .append("value", Binary.fromConstantByteArray(value));
  }
}
