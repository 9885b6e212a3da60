package io.lakesync.generator.table;

import io.lakesync.core.JsonObject;
import io.lakesync.core.Refusal;
import io.lakesync.core.mirror.columns.PinotColumn;
import io.lakesync.core.mirror.columns.PinotColumn.Overflow;
import io.lakesync.core.mirror.columns.PinotType;
import io.lakesync.pinot.PinotJson;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;

/** Reads the stored columns out of a Pinot schema. */
public final class SchemaColumnReader {
  private static final String STRATEGY = "maxLengthExceedStrategy";

  private SchemaColumnReader() {}

  public static List<PinotColumn> of(Schema schema) {
    // The JSON has only what the user declared, and no default of Pinot's.
    JsonObject json = PinotJson.parseObject(schema.toSingleLineJsonString());
    Map<String, JsonObject> declared =
        declaredFields(json).collect(Collectors.toMap(field -> field.text("name"), field -> field));
    boolean nullsByColumn = json.isTrue(SchemaNullHandlingEnabler.FLAG);
    JsonObject nothing = new JsonObject(Map.of());
    return schema.getAllFieldSpecs().stream()
        .filter(spec -> !spec.isVirtualColumn())
        .map(spec -> column(spec, declared.getOrDefault(spec.getName(), nothing), nullsByColumn))
        .toList();
  }

  static Stream<JsonObject> declaredFields(JsonObject schema) {
    return Stream.of("dimensionFieldSpecs", "metricFieldSpecs", "dateTimeFieldSpecs")
        .flatMap(section -> schema.children(section).stream());
  }

  private static PinotColumn column(FieldSpec spec, JsonObject declared, boolean nullsByColumn) {
    if (spec.getFieldType() == FieldSpec.FieldType.TIME) {
      throw new Refusal(
          "Pinot column \"%s\" is a timeFieldSpec, which Pinot has deprecated. Declare it under dateTimeFieldSpecs."
              .formatted(spec.getName()));
    }
    PinotType type = type(spec);
    Object nullValue = spec.getDefaultNullValue();
    int maxLength = limit(type, declared);
    return new PinotColumn(
        spec.getName(),
        type,
        !spec.isSingleValueField(),
        maxLength,
        spec instanceof DateTimeFieldSpec dateTime ? dateTime.getFormat() : "",
        nullValue instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : nullValue.toString(),
        maxLength == 0 || declared.text(STRATEGY).isEmpty()
            ? Overflow.TRIM_LENGTH
            : Overflow.valueOf(declared.text(STRATEGY)),
        nullsByColumn && declared.isTrue("notNull"));
  }

  /** As in Pinot, maxLength limits JSON and BYTES only if maxLengthExceedStrategy is set. */
  private static int limit(PinotType type, JsonObject declared) {
    String strategy = declared.text(STRATEGY);
    boolean binds =
        strategy.isEmpty()
            ? type == PinotType.STRING
            : !strategy.equals("NO_ACTION")
                && Set.of(PinotType.STRING, PinotType.JSON, PinotType.BYTES).contains(type);
    String length = declared.text("maxLength");
    return binds && !length.isEmpty() ? Integer.parseInt(length) : 0;
  }

  private static PinotType type(FieldSpec spec) {
    return Arrays.stream(PinotType.values())
        .filter(type -> type.name().equals(spec.getDataType().name()))
        .findAny()
        .orElseThrow(
            () ->
                new Refusal(
                    "Pinot column \"%s\" is %s, which LakeSync cannot fill. Declare it JSON."
                        .formatted(spec.getName(), spec.getDataType())));
  }
}
