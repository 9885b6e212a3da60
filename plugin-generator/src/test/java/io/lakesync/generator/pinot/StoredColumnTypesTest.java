package io.lakesync.generator.pinot;

import static io.lakesync.pinot.PinotJson.fromJson;
import static io.lakesync.pinot.PinotJson.toJson;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakesync.lake.api.Type;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Tests the JSON of column types in stored plans, across an upgrade from the first release. */
class StoredColumnTypesTest {
  private static final List<Type> TYPES =
      List.of(
          Type.character(4),
          Type.collated("icu.de"),
          Type.of(Type.Kind.STRING),
          Type.unsupported("variant"));

  @Test
  void aReleasedTypeKeepsItsCharLengthAndCollation() {
    assertThat(
            Stream.of(
                released("STRING", "char(4)"),
                released("STRING", "string collate icu.de"),
                released("STRING", ""),
                released("UNSUPPORTED", "variant")))
        .containsExactlyElementsOf(TYPES);
  }

  @Test
  void aStringWithAnUnknownLabelIsNotTakenForAPlainOne() {
    assertThatThrownBy(() -> released("STRING", "other"))
        .hasRootCauseMessage("Unknown type of string: other");
  }

  @Test
  void aTypeIsReadAsItWasWritten() {
    assertThat(TYPES).map(type -> fromJson(toJson(type), Type.class)).isEqualTo(TYPES);
  }

  private static Type released(String kind, String label) {
    String json =
        """
        {"kind":"%s","precision":0,"scale":0,"children":[],"label":"%s"}
        """;
    return fromJson(json.formatted(kind, label), Type.class);
  }
}
